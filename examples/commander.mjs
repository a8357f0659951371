// A commander in JavaScript: it attacks what it can, and otherwise marches on the nearest goal.
//
//     marechal arena "program:node examples/commander.mjs" random
//
// Standard output belongs to the protocol, so debug with console.error.
import { createInterface } from "node:readline";

/** @typedef {[number, number]} Cell */
/** @typedef {{type: string, to?: Cell}} Order */
/** @typedef {{id: string, side: string, at: Cell}} Piece */
/** @typedef {{at: Cell, held_by: string | null}} Objective */
/** @typedef {{turn: number, phase: string, pieces: Piece[], objectives: Objective[]}} View */

const ATTACKS = ["fire", "melee", "attack", "shoot"];
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @returns {Promise<any>} The next message. The game is over when there is none. */
async function receive() {
  const { value, done } = await lines.next();
  return done ? process.exit(0) : JSON.parse(value);
}

/** @param {object} message */
function send(message) {
  console.log(JSON.stringify(message));
}

/**
 * @param {Cell[]} cells
 * @param {Cell} to
 */
function nearest(cells, to) {
  const distance = (/** @type {Cell} */ at) => Math.hypot(at[0] - to[0], at[1] - to[1]);
  return cells.reduce((best, at) => (distance(at) < distance(best) ? at : best));
}

/**
 * @param {View} view
 * @param {Cell} here
 * @param {Order[]} orders
 */
function advance(view, here, orders) {
  const wanted = view.objectives.filter((objective) => objective.held_by !== side);
  const goals = wanted.length ? wanted : view.pieces.filter((piece) => piece.side !== side);
  if (!goals.length) return undefined;
  const goal = nearest(
    goals.map(({ at }) => at),
    here,
  );
  const ends = orders.flatMap(({ type, to }) => (type === "move" && to ? [to] : []));
  const best = nearest([here, ...ends], goal);
  return orders.find(({ to }) => to === best);
}

/** @param {{view: View, pieces: string[], seed: number}} question */
async function decide({ view, pieces, seed }) {
  for (const { id, at } of view.pieces.filter((piece) => pieces.includes(piece.id))) {
    const occasion = `${view.turn} ${view.phase} ${id}`;
    if (ordered.has(occasion)) continue;
    ordered.add(occasion);
    send({ type: "legal", piece: id });
    /** @type {{orders: Order[]}} */
    const { orders } = await receive();
    const attacks = orders.filter(({ type }) => ATTACKS.includes(type));
    // Chance comes from `seed`: Math.random would make the game unrepeatable.
    const order = attacks.length ? attacks[seed % attacks.length] : advance(view, at, orders);
    if (order) return order;
  }
  return { type: "end_phase" };
}

/** @type {Set<string>} */
const ordered = new Set();
/** @type {{side: string}} */
const { side } = await receive();
for (;;) {
  send({ type: "order", order: await decide(await receive()) });
}
