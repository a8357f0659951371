"""What each unit makes of its part: where to go, how fast and how carefully."""

from collections.abc import Mapping
from math import exp

from attrs import evolve, frozen

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.approaches import Approaches
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.formation.intents import Duty, Intent, Remit
from ai.doctrines.bataille.tactics.drill import formation_at, halt_for, needs_square
from ai.doctrines.bataille.tactics.firefight import Firefight
from ai.doctrines.bataille.tactics.ranges import Region
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.state import Battle
from rules.bataille.units import GOOD, SQUARE, UNLIMBERED, Formation, Unit
from rules.command.delegation import Task
from rules.map.grid import Cell
from rules.map.routes import Field
from rules.view import View

_CAUTION = {Task.SCREEN: 2.0, Task.WITHDRAW: 0.8}
_HASTE = {Task.HOLD: 1.5, Task.SCREEN: 1.5, Task.RESERVE: 1.5, Task.MARCH: 3.0}
_STANDING = (Task.HOLD, Task.SCREEN, Task.RESERVE)
_FOR_DASH, _WITHHELD = 0.25, 3.0
_SAME_EFFORT, _STEP = 5, 3
_MARCH_FROM = 10 * POINT
"""Farther than this from its place, infantry reckons by the roads."""


@frozen
class _Around:
    """Costs as the crow flies, which serve for the few hexes round a place in the line."""

    goal: Cell

    def __getitem__(self, at: Cell) -> int:
        return POINT * distance(at, self.goal)


@frozen
class Course:
    """A unit's own reading of its `Duty`."""

    intent: Intent
    remit: Remit
    costs: Field | _Around
    near_enough: int
    """The cost from its place within which it has arrived."""
    haste: float
    """The worth of each half point that it gains toward its place."""
    caution: float
    formation: Formation | None = None
    """That in which it is to end this turn, if it has a place in a line."""


class Courses:
    """For one movement phase."""

    def __init__(
        self, view: View[Battle], duties: Mapping[str, Duty], firefight: Firefight
    ) -> None:
        self.known, self.side, self.weights = view.state, view.side, firefight.weights
        self._duties, self._firefight = duties, firefight
        self._estimate = Estimate(view.state, view.side)
        self._found: dict[str, Course] = {}

    def __call__(self, unit: Unit) -> Course:
        if unit.id not in self._found:
            self._found[unit.id] = self._in_mass(unit, self._duty(unit))
        return self._found[unit.id]

    def is_dressed(self, unit: Unit) -> bool:
        return self._duty(unit).intent.formation is not None

    def halt(self, unit: Unit, approaches: Approaches, region: Region | None) -> Cell:
        """Settle how near its place in the line it can get."""
        duty, at, taken = self._duty(unit), self.known.where(unit.id), approaches.friends
        stays = distance(at, duty.intent.to) <= _STEP and not duty.intent.leaves
        if stays and needs_square(self._estimate, unit, approaches.to(at).chargers):
            duty = evolve(duty, intent=Intent(at, SQUARE, "cavalry is near"))
        halt = halt_for(self._estimate, unit, duty.intent, taken, region)
        formation = formation_at(self._estimate, unit, duty.intent, halt)
        haste = self.weights.dressing / POINT
        if unit.morale is not GOOD or unit.blown or unit.id in duty.remit.task.withheld:
            haste /= 2
        caution = self._caution(unit, duty.remit.task)
        self._found[unit.id] = Course(
            duty.intent, duty.remit, _Around(halt), 0, haste, caution, formation
        )
        return halt

    def _duty(self, unit: Unit) -> Duty:
        if unit.id in self._duties:
            return self._duties[unit.id]
        at = self.known.where(unit.id)
        return Duty(Intent(at, None, "it has no orders"), Remit(Assignment(Task.HOLD, at)))

    def _caution(self, unit: Unit, task: Assignment) -> float:
        weights = self.weights
        caution = weights.caution * _CAUTION.get(task.task, 1 - 0.6 * task.urgency)
        if unit.is_cavalry:
            caution = min(caution, weights.caution) * weights.horse_caution
        elif unit.is_guns:
            # No haste is worth a battery, which cannot carry a place in any case.
            caution = max(caution, weights.caution) * weights.gun_caution
        caution *= exp(-_FOR_DASH * (task.horse_dash if unit.is_cavalry else task.dash))
        return caution * _WITHHELD if unit.id in task.withheld else caution

    def _in_mass(self, unit: Unit, duty: Duty) -> Course:
        known, weights, at = self.known, self.weights, self.known.where(unit.id)
        place, task = duty.intent.to, duty.remit.task
        costs = known.routes(unit.id).field(place)
        if unit.is_infantry:
            costs = known.gait_routes(Gait.COLUMN).field(place)
            if costs[at] <= _MARCH_FROM:
                costs = known.gait_routes(Gait.FOOT).field(place)
        near_enough = 3 * POINT if task.task in _STANDING else 0
        haste = weights.progress * _HASTE.get(task.task, 1 + 2 * task.urgency) / POINT
        if not unit.is_infantry:
            near_enough = max(4 * POINT, self._foremost_foot(unit, duty, costs) - 3 * POINT)
        if unit.is_cavalry:
            haste *= weights.horse_haste
        elif unit.formation is UNLIMBERED and self._firefight.cannonade(unit, at):
            haste /= 3
        if unit.morale is not GOOD or unit.blown:
            haste /= 3
        caution = self._caution(unit, task)
        return Course(duty.intent, duty.remit, costs, near_enough, haste, caution)

    def _foremost_foot(self, unit: Unit, duty: Duty, costs: Field) -> int:
        """How far the infantry of an attack has still to go, so that horse and guns keep pace."""
        if duty.remit.task.task is not Task.ATTACK:
            return 0
        friends, place = self.known.occupied(self.side).items(), duty.intent.to
        foot = [(at, u) for at, u in friends if u.is_infantry and u.morale is GOOD]
        same = [at for at, u in foot if distance(self._duty(u).intent.to, place) <= _SAME_EFFORT]
        # Horse may raid a place on its own, but guns wait for whatever infantry there is.
        escort = same or [at for at, _ in foot if unit.is_guns]
        return min((costs[at] for at in escort), default=0)
