"""Bataille's doctrine, as the ladder and the strategist use it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from attrs import evolve

from ai.bataille.forces import Forces
from ai.bataille.officer import Officer
from ai.bataille.plan import Effort, Planner
from ai.bataille.rush import Rush
from ai.bataille.weights import WEIGHTS, weights_of
from ai.commander import Commander
from ai.doctrine import Character, Search
from rules.bataille.battle import Battle
from rules.bataille.units import DISORDERED, GOOD, ROUTED
from rules.bataille.victory import margin
from rules.state import State
from rules.view import View

_SPENT = {GOOD: 0.0, DISORDERED: 0.18, ROUTED: 0.7}
"""The share of a unit's steps that is as good as lost."""


class BatailleDoctrine:
    weights: Mapping[str, float] = WEIGHTS
    search = Search(budget=2000, horizon=2, samples=4, margin=0.01, every=1)

    def rush(self) -> Commander:
        return Rush()

    def officer(self, character: Character, plan: Hashable | None = None) -> Commander:
        return Officer(character, plan if isinstance(plan, Effort) else None)

    def plans(self, view: View[Any], character: Character) -> Sequence[Hashable]:
        planner = Planner(Forces(view.state, view.side), character, weights_of(character))
        own = planner.main_effort()
        bolder = evolve(own, daring=1.0, words=f"{own}, and take risks")
        warier = evolve(own, daring=-1.0, words=f"{own}, and take no risks")
        others = (*planner.attacks()[:2], *planner.stands()[:1], planner.withdrawal())
        return list(dict.fromkeys((own, bolder, warier, *others)))

    def evaluate(self, state: State[Any], side: str) -> float:
        """The margin of points, and how much nearer the enemy is to breaking."""
        assert isinstance(state, Battle)
        enemy = state.scenario.enemy_of(side)
        lead = margin(state) if side == state.scenario.side_names[0] else -margin(state)
        scale = sum(unit.full_steps for unit in state.units.values()) / 10
        standing = (lead / (abs(lead) + scale) + _wear(state, enemy) - _wear(state, side)) / 2
        if state.result is None:
            return standing
        won = 0 if state.result.winner is None else 1 if state.result.winner == side else -1
        return 0.4 * won + 0.6 * standing


def _wear(state: Battle, side: str) -> float:
    """From 0 when it is fresh to 1 when it is well past breaking."""
    units = state.units_of(side)
    worn = sum(
        unit.full_steps
        - unit.steps
        + unit.steps * (_SPENT[unit.morale] + 0.08 * unit.blown) * (unit.at is not None)
        for unit in units
    )
    limit = sum(unit.full_steps for unit in units) * state.tables.victory.breaks_at_percent / 100
    return min(1.0, worn / (1.25 * max(1.0, limit)))
