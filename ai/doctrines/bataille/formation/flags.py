"""Sending a unit to an objective that is not yet its side's, or is threatened."""

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.formation.intents import Intent
from rules.bataille.units import GOOD, LINE, MOUNTED, Unit
from rules.command.delegation import Task
from rules.map.grid import Cell

_ERRAND = 6
_UNDER_THEIR_MUSKETS = 2


def take_flags(
    estimate: Estimate, body: Body, task: Assignment, taken: set[Cell]
) -> dict[str, Intent]:
    known, intents = estimate.known, dict[str, Intent]()
    if task.task not in (Task.ATTACK, Task.HOLD):
        return intents
    free = [unit for unit in body.units if not unit.is_guns and known.holds_ground(unit)]
    holders = zip(known.scenario.objectives, known.holders[estimate.side], strict=True)
    for objective, holder in holders:
        at, is_ours = objective.at, holder == estimate.side
        threatened = estimate.gap(at) <= 8 and distance(at, task.place) <= 4
        if at in taken or at in estimate.foes or (is_ours and not threatened):
            continue
        walk = estimate.walk_from(at)
        near = [
            unit
            for unit in free
            if unit.id not in intents and (unit.morale is GOOD or unit.at == at)
            if unit.at in walk and distance(known.where(unit.id), at) <= _ERRAND
        ]

        def unfitness(unit: Unit, at: Cell = at) -> tuple[int, int]:
            needed = 2 * unit.is_cavalry + (unit.formation is LINE and unit.at != at)
            return distance(known.where(unit.id), at) + needed, -unit.steps

        unit = min(near, key=unfitness, default=None)
        # One that lies in the enemy's line is won by beating him.
        if unit and (is_ours or unit.at == at or estimate.gap(at) > _UNDER_THEIR_MUSKETS):
            formation = MOUNTED if unit.is_cavalry else LINE
            intents[unit.id] = Intent(at, formation, f"to hold {objective.name}")
            taken.add(at)
    return intents
