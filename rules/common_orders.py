"""Orders that are the same in every rule set."""

from typing import Any, ClassVar, Literal

from attrs import frozen

from rules import limits
from rules.errors import Illegal
from rules.events import MatchEnded
from rules.orders import Label, Order
from rules.play import Play
from rules.state import Result, State


@frozen
class EndPhase(Order[State[Any]]):
    type: Literal["end_phase"] = "end_phase"
    ends_phase: ClassVar = True
    given_by: ClassVar = "any_seat"

    def label(self, known: State[Any]) -> Label:
        return Label(f"End the {known.phase} phase")


@frozen
class Undo(Order[State[Any]]):
    """Takes back the seat's last order. The match carries it out itself."""

    type: Literal["undo"] = "undo"
    given_by: ClassVar = "any_seat"


@frozen
class Concede(Order[State[Any]]):
    type: Literal["concede"] = "concede"
    any_time: ClassVar = True

    def execute(self, play: Play[State[Any]], side: str) -> None:
        scenario = play.state.scenario
        reason = f"{scenario.side(side).title} conceded."
        play.emit(MatchEnded(Result(scenario.enemy_of(side), reason)))


@frozen
class Adjudicate(Order[State[Any]]):
    """The host or the arena ends a match: a forfeit, a clock, an agreed draw."""

    winner: str | None
    reason: str
    type: Literal["adjudicate"] = "adjudicate"
    given_by: ClassVar = "host"
    any_time: ClassVar = True

    def check(self, known: State[Any], side: str) -> None:
        if self.winner not in (None, *known.scenario.side_names):
            raise Illegal(f"there is no side `{self.winner}`")

    def execute(self, play: Play[State[Any]], side: str) -> None:
        play.emit(MatchEnded(Result(self.winner, self.reason[: limits.NOTE])))


END_PHASE = EndPhase()
