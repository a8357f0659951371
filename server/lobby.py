"""All the matches: making them, bringing them into memory when wanted, and letting them go."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

import orjson
from attrs import evolve, frozen

from rules.dice import SeededDice
from rules.errors import MarechalError
from rules.match import Match
from server import tokens
from server.audience import viewer_in
from server.clocks import DAY, Clocks
from server.computers.staff import Staff
from server.documents import Battle, read_document
from server.errors import BadToken, MatchGone, OverLimit, StorageError
from server.ledger import Ledger
from server.logs import log, log_failure
from server.metrics import Metrics
from server.room import House, Room
from server.settings import Settings
from server.sitting import Sitting, Terms
from server.store import Change, Store, Stored
from server.tokens import Use
from server.webhook import Webhook

_RETRY_SECONDS = 5.0
_KEEP_TIME_SECONDS = 2.0


def secret_seed() -> str:
    return secrets.token_hex(32)


@frozen
class NewMatch:
    id: str
    invites: dict[str, str]
    watch: str


class Lobby:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        metrics: Metrics,
        staff: Staff,
        seeds: Callable[[], str] = secret_seed,
    ) -> None:
        self._house = House(settings, store, self._changed)
        self._settings, self._store, self._metrics = settings, store, metrics
        self._staff, self._seeds = staff, seeds
        self._webhook = Webhook(settings.webhook, settings.public_url)
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._visitors: Counter[str] = Counter()
        self._last_used: dict[str, float] = {}
        self._alarms: dict[str, tuple[float, asyncio.TimerHandle]] = {}
        self._battles: WeakValueDictionary[str, Battle] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._making: Counter[str] = Counter()
        metrics.rooms.set_function(lambda: len(self._rooms))

    async def open(self) -> None:
        for id, wake in await self._store.wakes():
            self._set_alarm(id, wake)
        self._start(self._keep_house())

    async def close(self) -> None:
        for id in list(self._alarms):
            self._set_alarm(id, None)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._webhook.close()
        self._house.large_matches.shutdown(wait=False, cancel_futures=True)

    async def create(self, battle: Battle, terms: Terms, creator: str) -> NewMatch:
        """The match gets a secret seed, whatever `terms` holds."""
        self._making[creator] += 1
        try:
            await self._check_room_for(creator)
            return await self._create(battle, evolve(terms, seed=self._seeds()), creator)
        finally:
            self._making -= Counter([creator])

    async def _check_room_for(self, creator: str) -> None:
        settings = self._settings
        everyone, own = await self._store.count_unfinished(creator, time.time() - DAY)
        if everyone + self._making.total() > settings.matches:
            raise OverLimit(f"the server holds its most unfinished matches, {settings.matches}")
        if own + self._making[creator] > settings.matches_per_client and not settings.trusted:
            raise OverLimit(
                f"one address may leave {settings.matches_per_client} matches unfinished in a day"
            )

    async def _create(self, battle: Battle, terms: Terms, creator: str) -> NewMatch:
        battle = self._battles.setdefault(battle.key, battle)
        viewers, now = _viewers(terms), self._store.now()
        ledger = Ledger(battle.scenario, terms, viewers)
        match = Match.begin(battle.scenario, SeededDice(terms.seed), terms.seats, viewers)
        opening = match.steps[0]
        ledger.enter(match, opening)
        clocks = Clocks.set_to(terms.clock, terms.human_sides()) if terms.clock else None
        sitting = Sitting(clocks=clocks, made=now).following(match, terms, now)
        stored = Stored(tokens.new_match_id(), battle.key, terms, sitting, time.time())
        room = Room(self._house, stored, battle, ledger)
        invites = {seat: tokens.issue(Use.INVITE, seat) for seat in terms.humans}
        watch, watch_pass = tokens.issue(Use.WATCH)
        content = orjson.dumps(room.codec.dump(opening))
        first = Change(room.id, 0, content, sitting, room.wake(match, sitting))
        passes = [watch_pass, *(each for _, each in invites.values())]
        await self._store.add(stored, battle.document, creator, passes, first)
        self._metrics.created.inc()
        log("match_created", match=room.id, title=terms.title, players=terms.players)
        self._install(room)
        return NewMatch(room.id, {seat: token for seat, (token, _) in invites.items()}, watch)

    @asynccontextmanager
    async def visit(self, id: str) -> AsyncIterator[Room]:
        """A match, which stays in memory meanwhile."""
        self._visitors[id] += 1
        try:
            if id not in self._rooms and id not in self._loading:
                self._loading[id] = self._start(self._load(id))
            yield self._rooms.get(id) or await asyncio.shield(self._loading[id])
        finally:
            self._visitors[id] -= 1
            if not self._visitors[id]:
                del self._visitors[id]
            self.touch(id)

    def prepare_for(self, battle: Battle) -> None:
        """Start a worker while the player makes his first moves, so he need not wait for it."""
        self._start(self._staff.prepare_for(battle))

    def present(self, id: str) -> list[str | None]:
        return [guest.seat for guest in self._rooms[id].audience] if id in self._rooms else []

    def touch(self, id: str) -> None:
        """Someone has left a match. One that is over leaves memory with its last guest."""
        if room := self._rooms.get(id):
            self._last_used[id] = time.monotonic()
            if room.sitting.result and not self._in_use(room):
                self._drop(id)

    async def _load(self, id: str) -> Room:
        try:
            stored = await self._store.find(id)
            if stored is None:
                raise BadToken
            battle = await self._battle(stored.scenario)
            ledger = Ledger(battle.scenario, stored.terms, _viewers(stored.terms))
            async with self._house.replays:
                await ledger.replay(await self._store.steps(id))
            if not ledger.steps:
                raise MatchGone
            room = Room(self._house, stored, battle, ledger)
            self._install(room)
            return room
        finally:
            del self._loading[id]

    async def _battle(self, key: str) -> Battle:
        if battle := self._battles.get(key):
            return battle
        document = await self._store.document(key)
        scenario = await asyncio.to_thread(read_document, document)
        return self._battles.setdefault(key, Battle(scenario, document, key))

    def _install(self, room: Room) -> None:
        self._rooms[room.id], self._last_used[room.id] = room, time.monotonic()
        self._changed(room, room.sitting)

    def _drop(self, id: str) -> None:
        del self._rooms[id], self._last_used[id]

    def _in_use(self, room: Room) -> bool:
        busy = room.id in self._visitors or room.lock.locked() or self._staff.works_in(room)
        return busy or bool(room.audience)

    def _changed(self, room: Room, before: Sitting) -> None:
        if room.closed:
            if self._rooms.get(room.id) is room:
                self._drop(room.id)
                self._set_alarm(room.id, None)
            return
        self._set_alarm(room.id, room.alarm(room.sitting))
        self._staff.attend(room)
        self._webhook.tell(room, before)
        if room.sitting.result and not before.result:
            self._metrics.finished.inc()
            log("match_finished", match=room.id, winner=room.sitting.result.winner)

    def _set_alarm(self, id: str, at: float | None) -> None:
        if id in self._alarms:
            if self._alarms[id][0] == at:
                return
            self._alarms.pop(id)[1].cancel()
        if at is not None:
            delay = max(0.001, at - self._store.now())
            self._alarms[id] = at, asyncio.get_running_loop().call_later(delay, self._ring, id)

    def _ring(self, id: str) -> None:
        del self._alarms[id]
        self._start(self._attend(id))

    async def _attend(self, id: str) -> None:
        try:
            async with self.visit(id) as room, room.lock:
                await room.call_time()
                await self._expire(room)
        except StorageError as error:
            log("storage_failed", logging.ERROR, match=id, cause=str(error))
            self._set_alarm(id, self._store.now() + _RETRY_SECONDS)
        except BadToken:
            return  # The host has removed it.
        except Exception:
            log_failure("match_stopped", match=id)

    async def _expire(self, room: Room) -> None:
        now, expiry = self._store.now(), room.expiry(room.sitting)
        if expiry is None or expiry > now:
            self._set_alarm(room.id, room.alarm(room.sitting))
        elif room.audience:
            self._set_alarm(room.id, now + self._settings.lobby_seconds)
        else:
            await self._store.remove(room.id)
            log("lobby_expired", match=room.id)
            room.close(MatchGone())

    async def _keep_house(self) -> None:
        while True:
            await asyncio.sleep(min(_KEEP_TIME_SECONDS, self._settings.idle_seconds))
            self._drop_the_idle()
            if self._alarms:
                await self.keep_time()

    def _drop_the_idle(self) -> None:
        long_ago = time.monotonic() - self._settings.idle_seconds
        for id, room in list(self._rooms.items()):
            idle = self._last_used[id] < long_ago or room.sitting.result
            if idle and not self._in_use(room):
                self._drop(id)

    async def keep_time(self) -> None:
        try:
            await self._store.keep_time()
        except MarechalError as error:
            log("storage_failed", logging.ERROR, cause=str(error))

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _viewers(terms: Terms) -> list[str]:
    humans = terms.humans
    return list(dict.fromkeys(viewer_in(seat) for seat in terms.seats if seat.name in humans))
