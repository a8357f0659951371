// boardgame.io with its memory store and a trivial game.
//   node boardgame.cjs serve
//   node boardgame.cjs play PORT MATCHES SECONDS
const [role, port, matches, seconds] = process.argv.slice(2);

const game = {
  name: "count",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  turn: { minMoves: 1, maxMoves: 1 },
};

async function serve() {
  const { Server } = require("boardgame.io/server");
  // `port` goes straight to Node's listen(), whose default is every interface.
  const { appServer } = await Server({ games: [game], origins: [] }).run({
    port: { port: 0, host: "127.0.0.1" },
  });
  const bound = appServer.address();
  console.log(`listening on http://${bound.address}:${bound.port}/`);
}

// Bare sockets, so that the clients cost as little as ours do.
function sit(match, player) {
  const socket = require("socket.io-client")(`http://127.0.0.1:${port}/${game.name}`, {
    transports: ["websocket"],
    forceNew: true,
  });
  socket.emit("sync", match, player, undefined, 2);
  return new Promise((resolve) => socket.once("sync", () => resolve(socket)));
}

async function play() {
  const tables = [];
  for (let number = 0; number < Number(matches); number++) {
    const match = `match-${number}`;
    tables.push({ match, sockets: [await sit(match, "0"), await sit(match, "1")] });
  }
  console.log("seated");
  let moves = 0;
  for (const { match, sockets } of tables) {
    const move = (stateID) => {
      const playerID = String(stateID % 2);
      const action = { type: "MAKE_MOVE", payload: { type: "add", args: [], playerID } };
      sockets[stateID % 2].emit("update", action, stateID, match, playerID);
    };
    sockets[0].on("update", (_, state) => {
      moves += 1;
      move(state._stateID);
    });
    move(0);
  }
  const began = performance.now();
  await new Promise((resolve) => setTimeout(resolve, Number(seconds) * 1000));
  console.log((1000 * moves) / (performance.now() - began));
  process.exit(0);
}

(role === "serve" ? serve : play)();
