"""How the built-in commanders play Aldina."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ai.aldina.goals import Plan, winning_sets
from ai.aldina.officer import Officer
from ai.aldina.rush import Rush
from ai.aldina.weights import WEIGHTS, weights_of
from ai.aldina.worth import army_strength
from ai.commander import Commander
from ai.doctrine import Character, Search
from rules.aldina.victory import points
from rules.state import State
from rules.view import View

_DECIDED = 0.85
"""Past this, no plan would change the result, and none is played out."""


class AldinaDoctrine:
    weights: Mapping[str, float] = WEIGHTS
    search = Search(budget=1800, horizon=3, samples=3, margin=0.03, every=3)

    def rush(self) -> Commander:
        return Rush()

    def officer(self, character: Character, plan: Hashable | None = None) -> Commander:
        return Officer(character, plan if isinstance(plan, Plan) else None)

    def plans(self, view: View[Any], character: Character) -> Sequence[Hashable]:
        own = Plan(words="the easiest objectives that win")
        if abs(self.evaluate(view.state, view.side)) > _DECIDED:
            return [own]
        sets = winning_sets(view.state, view.side, weights_of(character))
        richest = sorted({aim: None for aims in sets for aim in aims}, key=lambda aim: -aim.points)
        return [
            own,
            *(
                Plan((aim,), 0, f"mass the army on {aim.name}")
                for aim in richest[:3]
                if richest[1:]
            ),
            *(
                Plan(aims, 0, f"go for {' and '.join(a.name for a in aims)}")
                for aims in sets[1:2]
                if aims[1:]
            ),
            Plan(None, -1.0, "fight at arm's length, and nurse the units"),
        ]

    def evaluate(self, state: State[Any], side: str) -> float:
        known: Any = state
        enemy = state.scenario.enemy_of(side)
        ours, theirs = army_strength(known, side), army_strength(known, enemy)
        might = (ours - theirs) / max(1.0, ours + theirs)
        if state.result is not None:
            outcome = (state.result.winner == side) - (state.result.winner == enemy)
            return 0.9 * outcome + 0.1 * might
        score = points(known)
        total = sum(objective.points for objective in state.scenario.objectives)
        ground = (score[side] - score[enemy]) / max(1, total)
        # Strength turns into ground only while there are rounds left to take it in.
        time = min(1.0, (state.scenario.turns - state.turn + 1) / 6)
        return 0.9 * math.tanh(3 * might * time + (1.3 - time) * math.tanh(4 * ground))
