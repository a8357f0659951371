"""The field as it stands in one movement phase, and what each hex of it is worth to a unit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.estimate import DEFILES
from ai.doctrines.bataille.evaluation.threats import Threats
from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.formation.intents import Duty
from ai.doctrines.bataille.formation.lines import crowding
from ai.doctrines.bataille.tactics.courses import Courses
from ai.doctrines.bataille.tactics.firefight import Firefight
from ai.doctrines.bataille.tactics.prizes import bridgeheads, captures, garrisons, lines_of_fire
from ai.doctrines.bataille.tactics.ranges import Ranges, Region
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.state import Battle
from rules.bataille.units import COLUMN, GOOD, LINE, OPEN, SQUARE, UNLIMBERED, Formation, Unit
from rules.command.delegation import Task
from rules.map.grid import Cell
from rules.map.masks import Layout
from rules.view import View

_IN_LINE_WITHIN = 7
_SHUNNED = 20.0
_CRAMPED = 0.6
"""What horse and guns lose among houses or trees."""


class Appraisal:
    def __init__(
        self,
        view: View[Battle],
        duties: Mapping[str, Duty],
        character: Character,
        combat: CombatWorth,
    ) -> None:
        self.known = known = view.state
        self.side, self.character, self.combat = view.side, character, combat
        self.weights = weights = combat.weights
        self.threats = Threats(known, view.side, self.combat)
        self.ranges = Ranges(view)
        self.foes = known.enemies(view.side)
        self.approaches = self.threats.approaches
        self.taken = self.approaches.friends
        """The hexes that friends stand in or are going to."""
        self.spots = {unit.id: at for at, unit in self.taken.items()}
        """The same, by unit."""
        layout = Layout.of(known.board)
        self.contact = layout.grown(layout.mask(self.foes))
        self._firefight = Firefight(view.side, self.threats)
        self.course = Courses(view, duties, self._firefight)
        self.prizes = captures(known, view.side, self.combat)
        self.garrisons = garrisons(known, view.side, self.combat, self.approaches)
        self._lines_of_fire = lines_of_fire(known, view.side, self.combat)
        self.bridgeheads: dict[Cell, tuple[tuple[Cell, ...], float]] = {}
        """For a hex that bars a defile, all those that do, and the worth of barring it."""
        self._defiles: dict[Cell, float] = {}
        if any(duty.remit.task.task is not Task.ATTACK for duty in duties.values()):
            for defile, mouth, host in bridgeheads(known, view.side):
                self._defiles[defile] = weights.bridgehead * host
                self.bridgeheads |= dict.fromkeys(mouth, (mouth, weights.bridgehead * host))
        self.runs: set[Cell] = set()
        """The hexes that must stay empty for this turn's charges."""
        self.odds: dict[str, float] = {}
        """For each unit that goes in to attack, the chance that its target is driven off."""

    def dress(self, units: Sequence[Unit]) -> None:
        """Reckon with a line as it is to stand, so that the first to move is not thought alone."""
        dressed = [unit for unit in units if self.course.is_dressed(unit)]
        for unit in dressed:
            self.lift(unit)
        # Guns go no farther forward than the troops that guard them.
        for unit in sorted(dressed, key=lambda unit: unit.is_guns):
            halt = self.course.halt(unit, self.approaches, self.ranges.for_subject(unit.id))
            intent = self.course(unit).intent
            if halt not in self.taken and not (intent.leaves and halt == intent.to):
                self._post(unit, halt)

    def margin(self, leader: Unit) -> float:
        """What an attack that it leads must be expected to gain."""
        return self.course(leader).remit.margin(self.weights.attack_margin)

    def worth(
        self,
        unit: Unit,
        at: Cell,
        formation: Formation,
        region: Region | None,
    ) -> float:
        """Of ending the turn at `at`."""
        return self.gain(unit, at, formation, region) - self.risk(unit, at, formation)

    def progress(self, unit: Unit, at: Cell, region: Region | None, attacks: bool = False) -> float:
        """Zero or less, for being short of its place or beyond its commander's range."""
        course = self.course(unit)
        worth = -course.haste * max(0, course.costs[at] - course.near_enough)
        if attacks and course.formation:
            worth *= self.weights.straying
        if region is not None:
            worth -= self.weights.out_of_range * max(0.0, region.gap(at) + 0.15)
        return worth

    def gain(
        self,
        unit: Unit,
        at: Cell,
        formation: Formation,
        region: Region | None,
        attacks: bool = False,
    ) -> float:
        """All but the risk."""
        known, weights, course = self.known, self.weights, self.course(unit)
        to_go, task = max(0, course.costs[at] - course.near_enough), course.remit.task
        worth = self._prize(unit, at, formation) + self.progress(unit, at, region, attacks)
        worth += self._firefight.worth(unit, at, formation)
        if known.in_cover(at):
            worth += weights.cover * (to_go < 4 * POINT) if unit.is_infantry else -_CRAMPED
        if at == task.place and task.task is Task.HOLD and unit.is_infantry:
            worth += weights.cover * 3
        if course.formation:
            worth += weights.drill * (formation is course.formation or attacks)
            worth += self._cohesion(unit, at, formation)
        elif formation is LINE:
            pressed = self.approaches.attackers[at] > self.approaches.horse[at]
            slowed = course.haste * min(3 * POINT, to_go / 2)
            worth -= weights.mobility + slowed * (0.4 if pressed else 1.0)
        elif formation is SQUARE:
            worth -= 2 * weights.mobility + course.haste * min(6 * POINT, to_go)
        elif formation is UNLIMBERED:
            worth += 0.1 - course.haste * min(4 * POINT, to_go / 2)
        if unit.blown and at == unit.at:
            worth += self.combat.blown / 3
        if known.board.terrain[at].name in DEFILES and not (
            unit.is_infantry and unit.morale is GOOD
        ):
            worth -= 0.5  # It would stand in the way of those who can force or hold it.
        return worth

    def _cohesion(self, unit: Unit, at: Cell, formation: Formation) -> float:
        """A friend on each flank steadies it, but with three it cannot fall back in order."""
        if self.threats.nearest_foe(at)[0] > _IN_LINE_WITHIN:
            return 0.0
        worth = -self.weights.crowding * sum(crowding(self.known, at, self.taken))
        if unit.morale is GOOD and formation in (LINE, COLUMN, UNLIMBERED):
            worth += self.weights.support * self.threats.abreast(at)
        return worth

    def _prize(self, unit: Unit, at: Cell, formation: Formation) -> float:
        worth = -self._lines_of_fire.get(at, 0.0) * (formation is not OPEN)
        if at in self.prizes:
            there = unit.but(formation=formation)
            takes = self.known.takes_in_passing(there) or self.known.holds_ground(there)
            worth += self.prizes[at] * (1.0 if takes and not unit.is_guns else 0.1)
        if at in self.garrisons:
            worth += self.garrisons[at] * (1.0 if unit.is_infantry else 0.5 * unit.is_cavalry)
        holds = self.course(unit).remit.task.task in (Task.HOLD, Task.SCREEN)
        if at in self.bridgeheads and holds and unit.is_infantry and unit.morale is GOOD:
            mouth, barring = self.bridgeheads[at]
            barred = any(self.taken.get(other, unit).id != unit.id for other in mouth)
            worth += barring * (0.3 if barred else 1.0)
        if holds and self._defiles:
            worth -= self._sally(unit, at)
        return worth

    def _sally(self, unit: Unit, at: Cell) -> float:
        """What a defender throws away by crossing a defile that the enemy has still to force."""
        routes, start = self.known.gait_routes(Gait.COLUMN), self.known.where(unit.id)
        home = routes.field(self.course(unit).remit.task.place)
        for defile, barring in self._defiles.items():
            across = routes.field(defile)
            if across[at] + home[defile] <= home[at] and across[start] + home[defile] > home[start]:
                return barring
        return 0.0

    def risk(self, unit: Unit, at: Cell, formation: Formation, odds: float | None = None) -> float:
        """What the enemy's turn may cost it there, less what it may cost him.

        `odds` is the chance that an attack in which it takes part drives its target off.
        """
        if at in self.course(unit).remit.task.shunned:
            return _SHUNNED
        weights, approach = self.weights, self.approaches.to(at)
        loss, riposte = self.threats.danger(unit, at, formation, odds)
        if not loss:
            return 0.0
        if formation is COLUMN and not self.known.in_cover(at):
            loss *= 1 + weights.deployed * (approach.pool > approach.horse)
        if unit.morale is not GOOD or unit.is_guns:
            # If it runs, each friend beside it must check morale.
            beside = sum([near in self.taken for near in self.known.board.neighbours[at]])
            loss *= 1 + weights.contagion * beside
        loss *= self.combat.stake(unit)
        # Nobody stands in harm's way only for the sake of hitting back.
        return max(0.0, self.course(unit).caution * loss - weights.riposte * riposte)

    def lift(self, unit: Unit) -> None:
        """Take a unit off the field while its place is chosen."""
        if unit.id in self.spots:
            self.threats.vacate(self.spots.pop(unit.id))

    def settle(self, unit: Unit, at: Cell) -> None:
        """Note where a lifted unit is to end the phase. Whoever meant to go there must not."""
        if at in self.taken:
            self.lift(self.taken[at])
        self._post(unit, at)
        self.ranges.place(unit.id, at)

    def _post(self, unit: Unit, at: Cell) -> None:
        self.threats.post(unit, at)
        self.spots[unit.id] = at

    @contextmanager
    def supposing(self, moves: Sequence[tuple[Unit, Cell | None]]) -> Iterator[None]:
        """With some units that have yet to move in other hexes, or in none."""
        starts = {self.spots[unit.id]: unit for unit, _ in moves if unit.id in self.spots}
        ends = [(unit, at) for unit, at in moves if at is not None]
        starts |= {at: self.taken[at] for _, at in ends if at in self.taken}
        old, spots = [(unit, at) for at, unit in starts.items()], self.spots
        self.spots = {id: at for id, at in spots.items() if at not in starts}
        self.spots |= {unit.id: at for unit, at in ends}
        self.threats.shift(old, ends)
        yield
        self.threats.shift(ends, old)
        self.spots = spots
