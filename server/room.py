"""One match in memory. Nothing in it changes until the store has the change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import orjson
from attrs import evolve, field, frozen

from client_protocol.codec import codec_for
from client_protocol.replies import TableChanged
from client_protocol.table import HUMAN, Line, Table, TimeLeft
from rules.errors import MarechalError
from rules.match import Match, Step
from rules.seats import REFEREE, Seat
from server.audience import EVERYONE, Audience, Guest
from server.documents import Battle
from server.errors import Internal, MatchGone
from server.ledger import Ledger
from server.logs import log_failure
from server.settings import Settings
from server.sitting import Sitting
from server.store import Change, Store, Stored
from server.tokens import Pass

T = TypeVar("T")

LARGE = 500
"""With more units than this, the rules run off the event loop."""


@frozen
class House:
    """What all the rooms share."""

    settings: Settings
    store: Store
    on_change: Callable[["Room", Sitting], None]
    """Called with the sitting as it was, when it has changed or the room has closed."""
    replays: asyncio.Semaphore = field(factory=lambda: asyncio.Semaphore(2))
    large_matches: ThreadPoolExecutor = field(factory=lambda: ThreadPoolExecutor(1, "rules"))


class Room:
    """Whoever changes it holds `lock`. A reader needs none, and sees only what is stored."""

    def __init__(self, house: House, stored: Stored, battle: Battle, ledger: Ledger) -> None:
        self.house, self.battle, self.ledger = house, battle, ledger
        self.id, self.terms, self.sitting = stored.id, stored.terms, stored.sitting
        self.codec = codec_for(battle.scenario.rules)
        self.audience = Audience()
        self.lock = asyncio.Lock()
        self.closed: MarechalError | None = None
        self._large = len(battle.scenario.start.units) > LARGE

    @property
    def match(self) -> Match[Any]:
        return self.ledger.match

    def clocks(self) -> dict[str, TimeLeft]:
        clocks = self.sitting.clocks
        return clocks.read(self.house.store.now()) if clocks else {}

    def table(self) -> Table:
        present = [guest.seat for guest in self.audience]
        return Table(
            seats=self.sitting.chairs(self.terms, present),
            spectators=present.count(None),
            clock=self.terms.clock,
            started=self.sitting.started(self.terms),
            draw_offer=self.sitting.draw_offer,
            rematch=self.sitting.rematch is not None,
        )

    def show_table(self, but: Guest | None = None) -> None:
        if self.audience:
            self.audience.tell_all(TableChanged(table=self.table(), clocks=self.clocks()), but)

    def commander_of(self, seat: Seat, sitting: Sitting) -> str | None:
        """The name of the computer commander who plays a seat, if one does."""
        if seat.brief:
            return seat.brief.commander
        player = self.terms.players[seat.name]
        if player == HUMAN and self.terms.clock and sitting.stood_in_for(seat.side):
            return self.terms.clock.stand_in
        return None if player in (HUMAN, REFEREE) else player

    def awaited_computer(self, match: Match[Any], sitting: Sitting) -> Seat | None:
        """No computer moves in a match to which nobody has come."""
        if sitting.taken or not self.terms.humans:
            for seat in map(match.seat, match.waiting_for):
                if self.commander_of(seat, sitting):
                    return seat
        return None

    def expiry(self, sitting: Sitting) -> float | None:
        """When a lobby that nobody has filled or played in is thrown away."""
        if sitting.played or sitting.result or sitting.started(self.terms):
            return None
        return sitting.made + self.house.settings.lobby_seconds

    def alarm(self, sitting: Sitting) -> float | None:
        times = (self.expiry(sitting), sitting.clocks.deadline() if sitting.clocks else None)
        return min((time for time in times if time is not None), default=None)

    def wake(self, match: Match[Any], sitting: Sitting) -> float | None:
        return 0.0 if self.awaited_computer(match, sitting) else self.alarm(sitting)

    async def consult(self, question: Callable[[Match[Any]], T]) -> T:
        if not self._large:
            return question(self.match)
        async with self.lock:
            return await self._aside(question, self.match)

    async def _aside(self, work: Callable[[Match[Any]], T], match: Match[Any]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.house.large_matches, work, match)

    async def play(
        self, act: Callable[[Match[Any]], Step], acknowledge: Callable[[], None] | None = None
    ) -> None:
        """Make a step, store it, and only then acknowledge it and tell the audience.

        Only a person's order is acknowledged.
        """
        # The original has the views worked out, so it makes the step and a copy stands for it.
        ledger = self.ledger
        trial, ledger.match = ledger.match, ledger.match.copy()
        step = await self._aside(act, trial) if self._large else act(trial)
        before = self.sitting
        sitting = before.following(trial, self.terms, self.house.store.now())
        if acknowledge and not sitting.played:
            sitting = evolve(sitting, played=True)
        content = orjson.dumps(self.codec.dump(step))
        if sitting is before:
            await self._store(Change(self.id, ledger.steps, content))
        else:
            wake = self.wake(trial, sitting)
            await self._store(Change(self.id, ledger.steps, content, sitting, wake))
        side = ledger.match.seat(step.seat).side if step.seat else None
        ledger.enter(trial, step)
        self.sitting = sitting
        if acknowledge:
            acknowledge()
        try:
            self.audience.update(ledger, step, side, self.clocks())
        except Exception:
            log_failure("match_stopped", match=self.id)
            self.close(Internal("the match has stopped on a fault in the server"))
        if sitting is not before:
            self._changed(before)

    async def arrange(self, sitting: Sitting, key: Pass | None = None) -> None:
        """Store a change that is no step of the match. The caller shows the table."""
        before = self.sitting
        sitting = sitting.following(self.match, self.terms, self.house.store.now())
        wake = self.wake(self.match, sitting)
        await self._store(Change(self.id, sitting=sitting, wake=wake, key=key))
        self.sitting = sitting
        self.house.on_change(self, before)

    async def say(self, line: Line, audience: str = EVERYONE) -> None:
        """Store a line of the server's own if there is room for it, and tell it in any case."""
        try:
            most = self.house.settings.lines_per_match
            await self.house.store.add_line(self.id, audience, line, most)
        except MarechalError:
            log_failure("notice_not_stored", match=self.id)
        self.audience.say(line, audience)

    async def call_time(self) -> list[str]:
        """Deal with the sides whose time has run out, and return them."""
        clocks, clock, now = self.sitting.clocks, self.terms.clock, self.house.store.now()
        late = clocks.expired(now) if clocks else []
        if not late or not clocks or not clock:
            return []
        scenario = self.battle.scenario
        text = f"{' and '.join(scenario.side(side).title for side in late)} ran out of time."
        if clock.on_timeout == "forfeit":
            winner = scenario.enemy_of(late[0]) if len(late) == 1 else None
            await self.play(lambda match: match.adjudicate(winner, text))
        else:
            await self.arrange(evolve(self.sitting, clocks=clocks.with_stand_in(late, now)))
            self.show_table()
            text += " A computer stands in for the rest of the turn."
            await self.say(Line(kind="notice", text=text, turn=self.sitting.turn))
        return late

    @asynccontextmanager
    async def replayed(
        self, viewers: Sequence[str], after_each: Callable[[Match[Any]], None] | None = None
    ) -> AsyncIterator[Ledger]:
        """The match played again for other viewers. Play is held only for the last steps."""
        store, ledger = self.house.store, Ledger(self.battle.scenario, self.terms, viewers)
        async with self.house.replays:
            await ledger.replay(await store.steps(self.id), after_each)
        async with self.lock:
            if ledger.steps < self.ledger.steps:
                await ledger.replay(await store.steps(self.id, ledger.steps), after_each)
            if ledger.steps != self.ledger.steps:
                raise MatchGone
            yield ledger

    async def admit(self, viewer: str) -> None:
        """Telling events is costly, so a viewer is told them only once someone has come for it."""
        while viewer not in self.ledger.cursors:
            async with self.replayed((*self.ledger.cursors, viewer)) as ledger:
                if ledger.cursors.keys() > self.ledger.cursors.keys():
                    self.ledger = ledger

    def leave(self, guest: Guest) -> None:
        if guest.inside:
            self.audience.remove(guest)
            self.show_table()

    def close(self, cause: MarechalError) -> None:
        self.closed = cause
        for guest in list(self.audience):
            self.audience.show_out(guest, cause.code, str(cause))
        self.house.on_change(self, self.sitting)

    async def _store(self, change: Change) -> None:
        if self.closed:
            raise self.closed
        try:
            await self.house.store.change(change)
        except MatchGone as gone:
            self.close(gone)
            raise

    def _changed(self, before: Sitting) -> None:
        then, now = (
            (sitting.draw_offer, sitting.clocks and sitting.clocks.standing_in)
            for sitting in (before, self.sitting)
        )
        if then != now:
            self.show_table()
        self.house.on_change(self, before)
