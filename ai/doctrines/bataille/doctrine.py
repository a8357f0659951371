"""Bataille's doctrine, as the ladder and the strategist use it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ai.army.lapses import with_lapses
from ai.army.tasks import General
from ai.commander import Commander
from ai.doctrine import Character, Search
from ai.doctrines.bataille.evaluation.luck import merit
from ai.doctrines.bataille.evaluation.outlook import log_odds
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.planning.general import FieldGeneral
from ai.doctrines.bataille.planning.schemes import Scheme, schemes_for
from ai.doctrines.bataille.rush import Rush
from ai.doctrines.bataille.strategist import Strategist
from ai.doctrines.bataille.weights import WEIGHTS
from ai.models.logistic import expected_result
from rules.bataille.state import Battle
from rules.match import Match
from rules.state import State
from rules.view import View


class BatailleDoctrine:
    weights: Mapping[str, float] = WEIGHTS
    search = Search(budget=1600, horizon=1, samples=3, margin=0.05)

    def rush(self) -> Commander:
        return Rush()

    def officer(self, character: Character, plan: Hashable | None = None) -> Commander:
        return Officer(character, plan if isinstance(plan, Scheme) else None)

    def general(self, character: Character) -> General:
        return with_lapses(FieldGeneral(character), character.lapses)

    def plans(self, view: View[Any], character: Character) -> Sequence[Hashable]:
        return schemes_for(view, character)

    def strategist(self, character: Character, search: Search, seconds: float | None) -> Commander:
        return Strategist(character, search, seconds)

    def evaluate(self, state: State[Any], side: str) -> float:
        assert isinstance(state, Battle)
        return expected_result(log_odds(state, side))

    def merit(self, match: Match[Battle], side: str) -> float:
        return merit(match, side)
