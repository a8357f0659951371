"""Clients that play games which were recorded beforehand."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import orjson
from attrs import define, field
from servers import seed_of
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from ai.game import play_on
from ai.registry import named_commander
from client_protocol.codec import codec_for
from client_protocol.scenarios import load_scenario
from rules.dice import SeededDice
from rules.match import Match

SCENARIO = "halle"
Script = list[tuple[str, bytes]]
"""Each order's seat and frame."""


def script(game: int, commander: str) -> Script:
    scenario = load_scenario(SCENARIO)
    match = Match.begin(scenario, SeededDice(seed_of(game)))
    play_on(match, {side: named_commander(commander) for side in scenario.side_names}, str(game))
    codec, frames = codec_for(scenario.rules), []
    given: Counter[str] = Counter()
    for step in match.steps[1:]:
        seat = step.seat or ""
        request = {"id": 0, "type": "order", "seq": given[seat], "order": codec.dump(step.order)}
        frames.append((seat, orjson.dumps(request)))
        given[seat] += 1
    return frames


class Player:
    """It reads every frame, and parses only the replies."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._reply: asyncio.Future[bytes] = asyncio.Future()
        self._reader = asyncio.create_task(self._read())

    @staticmethod
    async def at(address: str, path: str = "ws") -> "Player":
        uri = "ws" + address.removeprefix("http") + path
        return Player(await connect(uri, compression=None, proxy=None, ping_interval=None))

    async def ask(self, frame: bytes) -> Any:
        self._reply = asyncio.Future()
        await self._socket.send(frame, text=True)
        return orjson.loads(await self._reply)

    async def request(self, **fields: Any) -> Any:
        reply = await self.ask(orjson.dumps({"id": 0, **fields}))
        if reply["type"] == "error":
            raise SystemExit(f"the server refused `{fields['type']}`: {reply['message']}")
        return reply

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                frame = await self._socket.recv(decode=False)
                if frame.startswith(b'{"id"'):
                    self._reply.set_result(frame)
        if not self._reply.done():
            self._reply.set_result(b'{"type": "error", "message": "the connection closed"}')


@define
class Table:
    players: dict[str, Player]
    orders: Iterator[tuple[str, bytes]]


@define
class Tally:
    replies: list[float] = field(factory=list)
    """The seconds that each took."""
    errors: int = 0
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return len(self.replies) / self.seconds

    def percentile(self, share: float) -> float:
        return sorted(self.replies)[int(share * (len(self.replies) - 1))]


async def bare_tables(address: str, count: int, orders: Script) -> list[Table]:
    seats = {seat for seat, _ in orders}
    return [
        Table({seat: await Player.at(address, str(number)) for seat in seats}, iter(orders * 50))
        for number in range(count)
    ]


async def marechal_tables(address: str, count: int, scripts: Sequence[Script]) -> list[Table]:
    """Made one after another, so that each match gets the seed of its script."""
    host = await Player.at(address)
    made = [await host.request(type="create", scenario=SCENARIO) for _ in range(count)]
    doors = asyncio.Semaphore(16)

    async def sit(created: Any, orders: Script) -> Table:
        players = {}
        async with doors:
            for seat, token in created["invites"].items():
                players[seat] = await Player.at(address)
                await players[seat].request(type="join", match=created["match"], token=token)
        return Table(players, iter(orders))

    return await asyncio.gather(*(sit(m, scripts[n % len(scripts)]) for n, m in enumerate(made)))


async def play(tables: Sequence[Table], seconds: float, pause: float = 0.0) -> Tally:
    """Flat out; or an order each `pause` seconds, whose reply is timed from when it was due."""
    tally, began, chance = Tally(), time.perf_counter(), Random(0)

    async def play_at(table: Table) -> None:
        due = began + chance.random() * pause
        while due < began + seconds and (order := next(table.orders, None)):
            if pause:
                await asyncio.sleep(due - time.perf_counter())
            reply = await table.players[order[0]].ask(order[1])
            now = time.perf_counter()
            if reply["type"] != "accepted":
                tally.errors += 1
                return
            tally.replies.append(now - due)
            due = due + pause if pause else now

    await asyncio.gather(*map(play_at, tables))
    tally.seconds = time.perf_counter() - began
    return tally
