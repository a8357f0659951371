"""The commander who looks ahead: he plays out a few plans for the army, and follows the best."""

from functools import partial
from random import Random
from typing import Any

from attrs import evolve

from ai.army.saddle.seat import is_a_general
from ai.commander import Commander, Decision, as_decision
from ai.doctrine import Search, doctrine_for
from ai.ladder import Steady, tempered
from ai.search.plan_search import PlanSearch
from rules.errors import MarechalError
from rules.view import View

_LIMITS = {"budget": 10_000_000, "horizon": 1000, "samples": 1000, "every": 1000}
_SHARE_OF_TIME = 0.7
"""The rest of a time limit is left for giving the turn's orders."""


class Strategist:
    """Looks ahead: he plays out several plans before he follows one.

    His parameters are `budget`, `horizon`, `samples`, `every`, and those of `steady`.
    """

    version = 6

    def __init__(self, time_limit: float | None = None, **parameters: Any) -> None:
        self._search = {n: _count(n, parameters.pop(n)) for n in _LIMITS if n in parameters}
        self._steady = Steady(**parameters)
        self.character = self._steady.character
        self.time_limit = _seconds(time_limit)
        self._player: Commander | None = None

    def decide(self, view: View[Any], random: Random) -> Decision:
        if self._player is None and is_a_general(view):
            self._player = self._steady
        if self._player is None:
            doctrine = doctrine_for(view.state.scenario.rules.name)
            search = evolve(getattr(doctrine, "search", Search()), **self._search)
            seconds = None if self.time_limit is None else self.time_limit * _SHARE_OF_TIME
            make = getattr(doctrine, "strategist", partial(PlanSearch, doctrine))
            self._player = make(tempered(view, self.character).within(doctrine), search, seconds)
        return as_decision(self._player.decide(view, random))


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
