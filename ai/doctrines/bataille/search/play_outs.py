"""Playing a turn through in the imagination: the moves, the fighting and the enemy's answer."""

from collections.abc import Hashable
from math import tanh
from typing import NamedTuple

from attrs import frozen

from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.luck import luck
from ai.doctrines.bataille.evaluation.outlook import log_odds
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.tactics.reactions import guess_reactions
from ai.search.budget import Budget
from ai.search.middling_dice import MiddlingDice
from ai.search.play_out import play_out, turn_of
from ai.tools.guesses import guess_missions
from rules.bataille.state import Battle
from rules.common_orders import END_PHASE
from rules.dice import Dice
from rules.match import Match
from rules.seats import Seat
from rules.view import View

_SURE = 4.0
"""The log odds beyond which more count for little, since a crushing win is only a win."""


def imagine(view: View[Battle], seed: str) -> Match[Battle]:
    """With guesses at the enemy's missions and standing orders, which no view shows."""
    match = view.imagine(seed)
    state, match.dice = match.state, MiddlingDice()
    flags = [objective.at for objective in state.scenario.objectives]
    guess_missions(state, view.enemy, [*flags, *state.occupied(view.side)])
    guess_reactions(state, view.enemy)
    return match


@frozen
class Rehearsal:
    """A turn as far as its last move. The rest is played anew with each set of dice."""

    start: Battle
    match: Match[Battle]
    officer: Officer
    seat: Seat

    @staticmethod
    def of(
        start: Match[Battle], officer: Officer, seat: Seat, budget: Budget
    ) -> "Rehearsal | None":
        """None if the budget ran out on the way."""
        match, name = start.copy(), seat.name
        if play_out(match, {name: officer}, budget, before=lambda _, o: o.ends_phase, seat=name):
            return Rehearsal(start.state, match, officer, seat)
        return None

    def positions(self) -> Hashable:
        """What tells it from another rehearsal of the same turn."""
        units = self.match.state.occupied(self.start.side).items()
        return frozenset((unit.id, at, unit.formation, unit.gives_ground) for at, unit in units)


class PlayOut(NamedTuple):
    """The rest of a rehearsed turn with one set of dice, and then the turns after it."""

    outlook: float
    """The log odds of winning as it ends, less the luck."""
    match: Match[Battle]
    enemy: Officer

    @staticmethod
    def of(
        rehearsal: Rehearsal, enemy: Officer, dice: Dice, turns: int, budget: Budget
    ) -> "PlayOut | None":
        """None if the budget ran out on the way."""
        start, seat, match = rehearsal.start, rehearsal.seat, rehearsal.match.copy()
        match.dice, enemy = dice, enemy.twin()
        if match.result is None:
            match.submit(seat.name, END_PHASE)
        officers = {each.name: Officer(Character()) for each in match.state.seats}
        officers[match.main_seat(match.scenario.enemy_of(start.side)).name] = enemy
        officers[seat.name] = rehearsal.officer.in_mid_turn()
        if not play_out(match, officers, budget, until=turn_of(start.side, start.turn + turns)):
            return None
        odds = log_odds(match.state, start.side) - luck(start, match.steps, start.side)
        return PlayOut(_SURE * tanh(odds / _SURE), match, enemy)
