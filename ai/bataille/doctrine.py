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
from rules.bataille.units import DISORDERED, ROUTED
from rules.bataille.victory import margin
from rules.state import State
from rules.view import View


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
        assert isinstance(state, Battle)
        lead = float(margin(state) if side == state.scenario.side_names[0] else -margin(state))
        scale = sum(unit.full_steps for unit in state.units.values()) / 8
        if state.result is not None:
            won = 0 if state.result.winner is None else 1 if state.result.winner == side else -1
            return 0.8 * won + 0.2 * lead / (abs(lead) + scale)
        for unit in state.units.values():
            if unit.at is not None:
                harm = 2.0 if unit.morale is ROUTED else 0.6 * (unit.morale is DISORDERED)
                lead += (harm + 0.3 * unit.blown) * (-1 if unit.side == side else 1)
        return lead / (abs(lead) + scale)
