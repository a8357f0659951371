"""What each square and each attack is worth to one troop."""

from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from ai.riksvergen.survey import Duty, Survey
from ai.riksvergen.worth import key_of, softness, wound_worth
from ai.tools.coverage import dependants, tether_of
from rules.command.delegation import Task
from rules.grid import Cell, coordinates
from rules.masks import Cells
from rules.riksvergen.attacks import why_no_strike
from rules.riksvergen.ground import FORTIFICATION
from rules.riksvergen.state import Battle
from rules.riksvergen.strike import Strike, opposite
from rules.riksvergen.troop import Stage, Troop
from rules.routes import Field

_POST = 1
"""Squares from the ground to be held within which any place is as good as another."""
_BEST_GROUND = 3
_STRAYING = 0.02
"""Many squares are equally far from a place; this prefers the straight way."""
_CAUTION = {Task.SCREEN: 3.0, Task.WITHDRAW: 2.0}


@frozen
class Tie:
    """A piece at `at` that must stay within `reach`, and how many troops hang on it."""

    at: Cell
    reach: int
    troops: float


class Appraisal:
    def __init__(self, known: Battle, survey: Survey, troop: Troop) -> None:
        self.known, self.survey, self.troop = known, survey, troop
        self.weights = survey.weights
        self.start = known.where(troop.id)
        self._squares: dict[Cell, float] = {}
        self._expected: dict[tuple[object, ...], float] = {}

    @cached_property
    def duty(self) -> Duty:
        return self.survey.duty_of(self.troop)

    @cached_property
    def baseline(self) -> float:
        """What it is worth to stay, with the best attack from here."""
        return self.square(self.start) + max((worth for worth, _, _ in self.from_here), default=0.0)

    @cached_property
    def from_here(self) -> list[tuple[float, float, Troop]]:
        """The attacks that it can make without moving: worth, expected wounds and target."""
        known, troop, start = self.known, self.troop, self.start
        return [
            (*self.attack(start, target), target)
            for target in self.targets(0)
            if not why_no_strike(known, troop, start, target)
        ]

    def targets(self, after: int) -> Iterator[Troop]:
        """The enemies within its weapon's reach once it has moved `after` squares."""
        distance, span = self.known.board.grid.distance, after + max(1, self.troop.range)
        enemies = self.known.enemies_of(self.troop).items()
        return (target for at, target in enemies if distance(self.start, at) <= span)

    def attack(self, at: Cell, target: Troop, charging: bool = False) -> tuple[float, float]:
        """An attack's worth and its expected wounds, allowing for what friends mean to do."""
        known, weights, board = self.known, self.weights, self.known.board
        there = known.where(target.id)
        adjacent = board.grid.distance(at, there) == 1
        friend = known.occupied(self.troop.side).get(opposite(at, there)) if adjacent else None
        flanks = friend is not None and friend.id != self.troop.id
        case = target.id, adjacent, flanks, charging, board.height[at], board.terrain[at].name
        if case not in self._expected:
            self._expected[case] = Strike.planned(known, self.troop, at, target, charging).expected
        expected = self._expected[case]
        left = max(0.0, target.wounds - self._promised.get(target.id, 0.0))
        dealt = min(expected, left + 0.15 * expected)
        spent = 1 - left / target.full_wounds
        worth = dealt * wound_worth(target) * (1 + weights.finish * spent)
        prize = weights.kill + weights.leader * len(known.riders(target.id))
        if left > 0:
            worth += prize * min(1.0, expected / left) ** 2
        return worth + weights.flank * flanks, expected

    @cached_property
    def _promised(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for id, (target, wounds) in self.survey.aims.items():
            if id != self.troop.id and self.known.units[id].stage is not Stage.DONE:
                found[target] = found.get(target, 0.0) + wounds
        return found

    def square(self, at: Cell) -> float:
        """What it is worth to end the turn on a square."""
        worth = self._squares.get(at)
        if worth is None:
            worth = self._squares[at] = (
                self.progress(at)
                + self.survey.stakes.get(at, 0.0)
                - self.risk(at)
                - self.strain(at)
                + self._ground(at)
                - _STRAYING * self._off_line(at)
            )
        return worth

    def best_of(self, cells: Cells) -> Cell | None:
        """The best square. Those nearest the goal are tried first, until no other can be better."""
        best = max((at for at in self.survey.stakes if at in cells), key=self.square, default=None)
        worth = self.baseline if best is None else max(self.baseline, self.square(best))
        for at in sorted(cells, key=self._field.__getitem__):
            if self.progress(at) + _BEST_GROUND * self.weights.ground <= worth:
                break
            if self.square(at) > worth:
                best, worth = at, self.square(at)
        return best

    def progress(self, at: Cell) -> float:
        way = self._field[at]
        if self.duty.task in (Task.HOLD, Task.SCREEN):
            return -self.weights.station * max(way, _POST)
        # Bows have no need to come closer than their range.
        stand_off = self.troop.range if self.duty.place in self.survey.foes else 0
        return -self._haste * max(way, stand_off)

    def risk(self, at: Cell) -> float:
        taken = self.survey.danger[at] * self._softness
        if not taken:
            return 0.0
        share = min(1.0, taken / self.troop.wounds)
        return self._caution * (share * self._all_wounds + share * share * self._price)

    def strain(self, at: Cell) -> float:
        """The cost of the links of command that would break."""
        distance, cost = self.known.board.grid.distance, 0.0
        for tie in self._ties:
            beyond = distance(at, tie.at) - tie.reach
            if beyond > 0:
                cost += tie.troops * (0.7 + 0.3 * beyond)
        return cost * self.weights.command

    def _off_line(self, at: Cell) -> int:
        (column, row), (to_column, to_row) = coordinates(at), coordinates(self.duty.place)
        return min(abs(column - to_column), abs(row - to_row))

    def _ground(self, at: Cell) -> float:
        if not self.survey.danger[at]:
            return 0.0
        board = self.known.board
        cover = board.height[at] + 2 * (board.terrain[at] is FORTIFICATION)
        return self.weights.ground * min(_BEST_GROUND, cover)

    @cached_property
    def _field(self) -> Field:
        return self.known.paths.field(self.duty.place)

    @cached_property
    def _haste(self) -> float:
        """Progress counts for more as the rounds to spare run out."""
        known = self.known
        spare = known.scenario.turns - known.turn - self._field[self.start] / (2 * self.troop.speed)
        return self.weights.advance * (1 + 3 / max(1.0, spare - 2))

    @cached_property
    def _softness(self) -> float:
        return softness(key_of(self.troop))

    @cached_property
    def _caution(self) -> float:
        known = self.known
        if known.turn == known.scenario.turns and self.troop.side != known.first:
            return 0.0
        # With few troops nobody answers the blow that one takes, so a side that can wait does.
        alone = 1 + 2 * self.survey.can_wait / len(known.occupied(self.troop.side)) ** 2
        return self.weights.caution * alone * _CAUTION.get(self.duty.task, 1.0)

    @cached_property
    def _all_wounds(self) -> float:
        return self.troop.wounds * wound_worth(self.troop)

    @cached_property
    def _price(self) -> float:
        return self.weights.kill + self.weights.leader * len(self.known.riders(self.troop.id))

    @cached_property
    def _ties(self) -> list[Tie]:
        known, troop = self.known, self.troop
        if not known.command or known.turn == known.scenario.turns:
            return []
        ties = []
        for piece in (troop, *known.riders(troop.id)):
            tether, superior = tether_of(known, piece.id), known.superior(piece.id)
            joining = known.subject(piece.id) in known.staffs[troop.side].joining
            if tether and superior and superior.rides_with != troop.id and not joining:
                ties.append(Tie(tether.at, tether.reach + self._slack(superior.rides_with), 1.0))
        for leader in known.riders(troop.id):
            for piece in dependants(known, leader.post) if leader.post else ():
                host = (
                    known.commanders[piece.id].rides_with
                    if piece.id in known.commanders
                    else piece.id
                )
                if host != troop.id and not known.standing(piece).heads_for:
                    reach = known.range_of(leader) + self._slack(host)
                    ties.append(Tie(known.where(piece.id), reach, 0.7))
        return ties

    def _slack(self, id: str | None) -> int:
        """How far another troop can still be counted on to come in this turn."""
        other = self.known.units.get(id or "")
        if other is None or other.at is None or other.stage is not Stage.READY:
            return 0
        if other.id in self.survey.settled or self.known.is_engaged(other):
            return 0
        return other.pace if self.survey.danger[other.at] else 2 * other.pace - 1
