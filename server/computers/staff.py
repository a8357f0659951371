"""Playing the seats that computer commanders hold."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from attrs import define, field

from client_protocol.contents import Proposal
from client_protocol.table import Line
from rules.common_orders import END_PHASE
from rules.errors import MarechalError
from rules.match import Match, Step
from rules.orders import Order
from rules.seats import Brief, Seat
from rules.state import ALL
from server.audience import EVERYONE
from server.computers import thinking
from server.computers.roster import Roster
from server.computers.thinking import Question
from server.computers.workers import Crash, Overrun, Worker, Workers
from server.documents import Battle
from server.errors import Internal, MatchGone, StorageError
from server.logs import log, log_failure
from server.metrics import Metrics
from server.room import Room
from server.settings import Settings

FAULTS_ALLOWED = 3
"""After so many faults in a row, a commander is asked no more: his seat only ends phases."""
_ORDERS_A_TURN = 10_000
_PREPARE_SECONDS = 120.0
_RETRY_SECONDS = 2.0
_SHARE_TO_PLAN_FOR = 0.5
"""A commander is told of less time than he has, since he is killed at the cap."""


@define
class _Appointment:
    """One commander in one seat, and what he has spent in this turn."""

    name: str = field(factory=secrets.token_hex)
    turn: int = 0
    seconds: float = 0.0
    orders: int = 0
    faults: int = 0
    failed_in_turn: bool = False

    def begin(self, turn: int) -> None:
        if turn != self.turn:
            if not self.failed_in_turn:
                self.faults = 0
            self.turn, self.seconds, self.orders = turn, 0.0, 0
            self.failed_in_turn = self.faults >= FAULTS_ALLOWED


@define
class _Office:
    """What is remembered about a room's computers between their turns."""

    worker: Worker | None = None
    appointments: dict[str, tuple[Brief | None, _Appointment]] = field(factory=dict)

    def appointment(self, seat: Seat) -> _Appointment:
        brief, held = self.appointments.setdefault(seat.name, (seat.brief, _Appointment()))
        if brief != seat.brief:
            held.name = secrets.token_hex()
            self.appointments[seat.name] = seat.brief, held
        return held

    def move_to(self, worker: Worker) -> None:
        """A commander left in another worker has missed turns, so he is never called again."""
        if worker is not self.worker:
            self.worker = worker
            for _, held in self.appointments.values():
                held.name = secrets.token_hex()


class Staff:
    def __init__(
        self, settings: Settings, workers: Workers, roster: Roster, metrics: Metrics
    ) -> None:
        self._cap, self._workers = settings.think_seconds, workers
        self._roster, self._metrics = roster, metrics
        self._tasks: dict[Room, asyncio.Task[None]] = {}
        self._offices: WeakKeyDictionary[Room, _Office] = WeakKeyDictionary()
        self._closed = False

    def works_in(self, room: Room) -> bool:
        return room in self._tasks

    def attend(self, room: Room) -> None:
        """Have computers play whatever seats of theirs the match waits for."""
        if room not in self._tasks and not self._closed and _awaited(room):
            self._tasks[room] = asyncio.create_task(self._serve(room))

    async def prepare_for(self, battle: Battle) -> None:
        with suppress(MarechalError):
            await self._workers.call(_PREPARE_SECONDS, thinking.prepare, battle.document)

    async def advise(self, room: Room, seat: str, commander: str) -> tuple[Proposal, ...]:
        spec = self._roster.spec(commander)
        question = await room.consult(lambda match: self._question(spec, room, match, seat))
        return await self._workers.call(self._cap, thinking.advise, question)

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _question(self, spec: str, room: Room, match: Match[Any], seat: str) -> Question:
        return Question.of(spec, room.battle, match.view(seat), self._cap * _SHARE_TO_PLAN_FOR)

    async def _serve(self, room: Room) -> None:
        office = self._offices.setdefault(room, _Office())
        try:
            while _awaited(room):
                try:
                    await self._play_turn(room, office)
                except StorageError as error:
                    log("storage_failed", logging.ERROR, match=room.id, cause=str(error))
                    office.worker = None  # Its commander believes that his order was given.
                    await asyncio.sleep(_RETRY_SECONDS)
        except MatchGone:
            return
        except Exception:
            log_failure("match_stopped", match=room.id)
            room.close(Internal("the match has stopped on a fault in the server"))
        finally:
            del self._tasks[room]

    async def _play_turn(self, room: Room, office: _Office) -> None:
        """A worker is held for one turn at most, so that every match gets its share."""
        async with self._workers.lease(office.worker) as worker:
            office.move_to(worker)
            turn = room.match.state.turn
            await worker.call(_PREPARE_SECONDS, thinking.prepare, room.battle.document)
            while (seat := _awaited(room)) and room.match.state.turn == turn:
                held = office.appointment(seat)
                held.begin(turn)
                if held.failed_in_turn:
                    await _give(room, seat, room.ledger.steps, END_PHASE, "")
                else:
                    await self._play_order(room, seat, held, worker)

    async def _play_order(self, room: Room, seat: Seat, held: _Appointment, worker: Worker) -> None:
        name, steps = room.commander_of(seat, room.sitting) or "", room.ledger.steps
        try:
            spec = self._roster.spec(name)
            question = await room.consult(lambda m: self._question(spec, room, m, seat.name))
            await worker.warm()
            if held.seconds >= self._cap or held.orders >= _ORDERS_A_TURN:
                raise Overrun
            began = time.monotonic()
            try:
                order, reason = await worker.call(
                    self._cap - held.seconds, thinking.decide, held.name, question
                )
            finally:
                held.seconds += time.monotonic() - began
            held.orders += 1
            await _give(room, seat, steps, room.codec.order(order), reason)
        except (StorageError, MatchGone):
            raise
        except MarechalError as error:
            if _still_plays(room, seat):
                await self._fault(room, seat, name, held, error)

    async def _fault(
        self, room: Room, seat: Seat, name: str, held: _Appointment, error: MarechalError
    ) -> None:
        held.faults, held.failed_in_turn, held.name = held.faults + 1, True, secrets.token_hex()
        cause = error.details if isinstance(error, Crash) else str(error)
        self._metrics.faults.inc()
        log("commander_fault", logging.WARNING, match=room.id, seat=seat.name, cause=cause)
        # The cause may name what only his side can see, so the players are not told it.
        what = f"thought for more than {self._cap:g} s" if isinstance(error, Overrun) else "failed"
        when = "this turn" if held.faults < FAULTS_ALLOWED else "the match"
        text = f"The computer commander `{name}` {what}, and gives no more orders in {when}."
        private = seat.delegated_by is not None
        line = Line(
            kind="fault", seat=seat.name, to="side" if private else "all", text=text, turn=held.turn
        )
        async with room.lock:
            await room.say(line, (seat.side or ALL) if private else EVERYONE)


def _awaited(room: Room) -> Seat | None:
    return None if room.closed else room.awaited_computer(room.match, room.sitting)


def _still_plays(room: Room, seat: Seat) -> bool:
    state = room.match.state
    awaited = seat.name in state.waiting and seat in state.seats
    return awaited and not room.closed and room.commander_of(seat, room.sitting) is not None


async def _give(room: Room, seat: Seat, steps: int, order: Order[Any], reason: str) -> None:
    """Give an order that was decided after `steps` steps, unless later ones have spoiled it."""

    def act(match: Match[Any]) -> Step:
        return match.submit(seat.name, order, reason)

    async with room.lock:
        overtaken = room.ledger.steps != steps
        if _still_plays(room, seat) and (not overtaken or room.match.view(seat.name).allows(order)):
            await room.play(act)
