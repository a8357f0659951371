"""Playing a turn through in the imagination: the moves, the fighting and the enemy's answer."""

from collections.abc import Callable, Hashable
from copy import copy
from random import Random

from attrs import frozen

from ai.bataille.luck import luck
from ai.bataille.officer import Officer
from ai.bataille.outlook import log_odds
from ai.bataille.reactions import guess_reactions
from ai.doctrine import Character
from ai.game import play_on
from ai.tools.guesses import guess_missions
from rules.bataille.battle import Battle
from rules.common_orders import END_PHASE
from rules.dice import Dice
from rules.match import Match
from rules.seats import Seat
from rules.view import View

Spend = Callable[[], bool]
"""Counts one order as work, and says whether the budget is spent."""


def imagine(view: View[Battle], seed: str) -> Match[Battle]:
    """With guesses at the enemy's missions and standing orders, which no view shows."""
    match = view.imagine(seed)
    state, enemy = match.state, view.state.scenario.enemy_of(view.side)
    guess_missions(state, enemy, list(state.occupied(view.side)))
    guess_reactions(state, enemy)
    return match


@frozen
class Rehearsal:
    """A turn as far as its last move. The rest is played anew with each set of dice."""

    start: Battle
    match: Match[Battle]
    officer: Officer
    seat: Seat

    @staticmethod
    def of(start: Match[Battle], officer: Officer, seat: Seat, spend: Spend) -> "Rehearsal | None":
        """None if the budget ran out on the way."""
        match, chance = start.copy(), Random(0)
        while not spend():
            order = officer.decide(match.view(seat.name), chance).order
            if order.ends_phase:
                return Rehearsal(start.state, match, officer, seat)
            match.submit(seat.name, order)
        return None

    def positions(self) -> Hashable:
        """What tells it from another rehearsal of the same turn."""
        return tuple((unit.at, unit.formation) for unit in self.match.state.units.values())

    def play_out(self, dice: Dice, horizon: int, spend: Spend) -> tuple[float, float] | None:
        """The log odds of winning after its own turn and at the horizon, less the luck."""
        match, start, side = self.match.copy(), self.start, self.start.side
        match.dice = dice
        match.submit(self.seat.name, END_PHASE)
        officers = {seat.name: Officer(Character()) for seat in match.state.seats}
        officers[self.seat.name] = copy(self.officer)

        def worth_at(has_arrived: Callable[[Battle], bool]) -> float | None:
            play_on(match, officers, "play-out", lambda match: has_arrived(match.state) or spend())
            if match.result is None and not has_arrived(match.state):
                return None
            return log_odds(match.state, side) - luck(start, match.steps, side)

        last = start.turn + horizon
        soon = worth_at(lambda state: state.side != side)
        late = worth_at(lambda state: state.turn > last or (state.turn, state.side) == (last, side))
        return None if soon is None or late is None else (soon, late)
