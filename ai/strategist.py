"""The commander who looks ahead: he plays out a few plans for the army, and follows the best."""

import time
from collections.abc import Hashable, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from attrs import evolve

from ai.commander import Commander, Decision, as_decision
from ai.doctrine import Character, Doctrine, Search, doctrine_for
from ai.game import play_on
from ai.ladder import character
from rules.errors import MarechalError
from rules.match import Match
from rules.view import View

_LIMITS = {"budget": 10_000_000, "horizon": 1000, "samples": 1000, "every": 1000}
_SHARE_OF_TIME = 0.7
"""The rest of a time limit is left for giving the turn's orders."""


class Strategist:
    """Looks ahead: he plays out several plans before he follows one.

    His parameters are `budget`, `horizon`, `samples`, `every`, and those of `steady`.
    """

    version = 2

    def __init__(self, time_limit: float | None = None, **parameters: Any) -> None:
        self._search = {n: _count(n, parameters.pop(n)) for n in _LIMITS if n in parameters}
        self.character = character(parameters)
        self.time_limit = _seconds(time_limit)
        self._player: Commander | None = None

    def decide(self, view: View[Any], random: Random) -> Decision:
        if self._player is None:
            doctrine = doctrine_for(view.state.scenario.rules.name)
            search = evolve(getattr(doctrine, "search", Search()), **self._search)
            seconds = None if self.time_limit is None else self.time_limit * _SHARE_OF_TIME
            make = getattr(doctrine, "strategist", partial(PlanSearch, doctrine))
            self._player = make(self.character.within(doctrine), search, seconds)
        return as_decision(self._player.decide(view, random))


class PlanSearch:
    """For a doctrine with no search of its own: an officer follows the best of its plans."""

    def __init__(
        self, doctrine: Doctrine, nature: Character, search: Search, seconds: float | None
    ) -> None:
        self._doctrine, self._nature = doctrine, nature
        self._search, self._seconds = search, seconds
        self._plan: Hashable | None = None
        self._officer: Commander | None = None
        self._next_search = 0

    def decide(self, view: View[Any], random: Random) -> Decision:
        news = ""
        if self._officer is None or view.state.turn >= self._next_search:
            news = self._think(view, random)
        assert self._officer is not None
        decision = as_decision(self._officer.decide(view, random))
        return Decision(decision.order, "; ".join(filter(None, (news, decision.reason))))

    def _think(self, view: View[Any], random: Random) -> str:
        """Choose the plan to follow, and say so if it is a new one."""
        doctrine, nature, search = self._doctrine, self._nature, self._search
        self._next_search = view.state.turn + search.every
        # None stands for the officer's own choice, which he may revise as the battle goes on.
        others = () if view.seat.brief else doctrine.plans(view, nature)[1:]
        plans = list(dict.fromkeys((self._plan, None, *others)))
        trial = Trial(view, doctrine, nature, search, self._seconds)
        best = trial.best_of(plans, random.getrandbits(32))
        if self._officer is not None and best == self._plan:
            return ""
        self._plan, self._officer = best, doctrine.officer(nature, best)
        return "" if best is None else f"play-outs favour the plan: {best}"


class Trial:
    """One search. Every plan meets the same guesses and dice, so that luck mostly cancels."""

    def __init__(
        self,
        view: View[Any],
        doctrine: Doctrine,
        nature: Character,
        search: Search,
        seconds: float | None = None,
    ) -> None:
        self._view, self._doctrine, self._nature, self._search = view, doctrine, nature, search
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self.work = 0
        """The orders played out so far."""

    def best_of(self, plans: Sequence[Hashable | None], seed: int) -> Hashable | None:
        """By successive halving. The first plan is never dropped, and stands unless beaten."""
        standing, *rivals = plans
        leads: dict[Hashable | None, list[float]] = {plan: [] for plan in rivals}
        for sample in range(self._search.samples if rivals else 0):
            start = self._view.imagine(f"{seed}/{sample}")
            base = self._play_out(start, standing)
            for plan in rivals:
                worth = None if base is None else self._play_out(start, plan)
                if base is not None and worth is not None:
                    leads[plan].append(worth - base)
            rivals = sorted((p for p in rivals if leads[p]), key=lambda p: -fmean(leads[p]))
            if self._is_spent() or not any(any(leads[plan]) for plan in rivals):
                break
            rivals = rivals[: max(1, (len(rivals) + 1) // 2)]
        if rivals and fmean(leads[rivals[0]]) > self._search.margin:
            return rivals[0]
        return standing

    def _is_spent(self) -> bool:
        late = self._deadline is not None and time.monotonic() >= self._deadline
        return late or self.work >= self._search.budget

    def _play_out(self, start: Match[Any], plan: Hashable | None) -> float | None:
        """How the side stands at the horizon; None if the budget ran out on the way."""
        view, doctrine, match = self._view, self._doctrine, start.copy()
        commanders = {
            seat.name: doctrine.officer(self._nature, plan)
            if seat.name == view.seat.name
            else doctrine.officer(Character())
            for seat in match.state.seats
        }
        last = view.state.turn + self._search.horizon

        def has_arrived(match: Match[Any]) -> bool:
            turn = match.state.turn
            return turn > last or (turn == last and view.side in match.state.active)

        def should_stop(match: Match[Any]) -> bool:
            self.work += 1
            return has_arrived(match) or self._is_spent()

        play_on(match, commanders, "play-out", should_stop)
        if match.result is None and not has_arrived(match):
            return None
        return doctrine.evaluate(match.state, view.side)


def _count(name: str, value: object) -> int:
    if type(value) is not int or not 1 <= value <= _LIMITS[name]:
        raise MarechalError(f"`{name}` must be a whole number from 1 to {_LIMITS[name]}")
    return value


def _seconds(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise MarechalError("`time_limit` must be a number of seconds above 0")
    return float(value)
