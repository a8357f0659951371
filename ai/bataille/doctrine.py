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
from rules.command.delegation import Task
from rules.match import Match
from rules.state import State
from rules.view import View

_IN_TOUCH = 14
_PIPS = {"melee": 0.9, "fire": 0.3, "shock": 0.2, "rally": 0.2, "square": 0.5}
"""What a pip of each kind of roll adds to `evaluate`, times the steps in the battle."""
_SPENT = {GOOD: 0.0, DISORDERED: 0.18, ROUTED: 0.7}
"""The share of a unit's steps that is as good as lost."""


class BatailleDoctrine:
    weights: Mapping[str, float] = WEIGHTS
    search = Search(budget=900, horizon=2, samples=6, margin=0.02, loyal=False)

    def rush(self) -> Commander:
        return Rush()

    def officer(self, character: Character, plan: Hashable | None = None) -> Commander:
        return Officer(character, plan if isinstance(plan, Effort) else None)

    def plans(self, view: View[Any], character: Character) -> Sequence[Hashable]:
        """Each holds for one turn. With the enemy far off there is nothing to play out."""
        forces = Forces(view.state, view.side)
        planner = Planner(forces, character, weights_of(character))
        own = planner.main_effort()
        if not any(
            forces.enemy_near(body.at, _IN_TOUCH) for body in forces.bodies if not body.wait
        ):
            return [own]
        bolder = evolve(own, daring=1.0, words=f"{own}, and take risks")
        warier = evolve(own, daring=-1.0, words=f"{own}, and take no risks")
        other = planner.stands()[:1] if own.task is Task.ATTACK else planner.attacks()[:1]
        return [evolve(plan, turn=view.state.turn) for plan in (own, bolder, warier, *other)]

    def evaluate(self, state: State[Any], side: str) -> float:
        """The margin of points, and how much nearer the enemy is to breaking."""
        assert isinstance(state, Battle)
        enemy = state.scenario.enemy_of(side)
        lead = margin(state) if side == state.scenario.side_names[0] else -margin(state)
        scale = sum(unit.full_steps for unit in state.units.values()) / 4
        standing = (lead / (abs(lead) + scale) + _wear(state, enemy) - _wear(state, side)) / 2
        if state.result is None:
            return standing
        won = 0 if state.result.winner is None else 1 if state.result.winner == side else -1
        return 0.4 * won + 0.6 * standing

    def luck(self, match: Match[Battle], side: str) -> float:
        """Each pip above or below the mean of a d20, at its usual worth."""
        state, luck = match.state, 0.0
        for roll in (roll for step in match.steps for roll in step.rolls):
            purpose, _, id = roll.stream.partition("/")
            if purpose in _PIPS and id in state.units:
                pips = _PIPS[purpose] * (roll.value - (roll.faces + 1) / 2)
                luck += pips if state.units[id].side == side else -pips
        return luck / sum(unit.full_steps for unit in state.units.values())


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
