"""Troops that have no facing have no flanks to guard, and fight in a mass of columns."""

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.evaluation.ways import narrowest_point
from ai.doctrines.bataille.formation.fronts import Front
from ai.doctrines.bataille.formation.intents import Intent
from rules.bataille.mechanics.compass import toward
from rules.bataille.mechanics.rows import middle
from rules.command.delegation import Task
from rules.map.grid import Cell

_WIDEST = 14
_VERBS = {
    Task.ATTACK: "to advance on",
    Task.HOLD: "to hold",
    Task.SCREEN: "to screen",
    Task.MARCH: "to march on",
    Task.RESERVE: "to wait in reserve at",
}


def in_mass(estimate: Estimate, body: Body, task: Assignment, frontage: float) -> dict[str, Intent]:
    """Its brigades go side by side, with so many hexes of front for a battalion."""
    holds = task.task is Task.HOLD
    place = narrowest_point(estimate, task.place) if holds else task.place
    ahead = toward(place, estimate.danger_from(place)) if holds else toward(body.centre, place)
    sectors = _sectors(estimate, body, Front(place, ahead), frontage)
    why = f"{_VERBS[task.task]} {estimate.known.board.describe(task.place)}"
    return {
        unit.id: Intent(sectors.get(post, place), None, why)
        for post, units in body.brigades.items()
        for unit in units
    }


def _sectors(estimate: Estimate, body: Body, front: Front, frontage: float) -> dict[str, Cell]:
    """A hex for each brigade of foot, in the order in which they stand. One has the place."""
    foot = {
        post: cells
        for post, units in body.brigades.items()
        if (cells := [estimate.known.where(unit.id) for unit in units if unit in body.foot])
    }
    if len(foot) < 2:
        return {}
    each = min(frontage, _WIDEST / len(body.foot))
    found, left = {}, -each * len(body.foot) / 2
    for post in sorted(foot, key=lambda post: front.measure(middle(foot[post]))[0]):
        width = each * len(foot[post])
        found[post] = estimate.passable(front.at(round(left + width / 2)), front.centre)
        left += width
    del found[min(found, key=lambda post: distance(found[post], front.centre))]
    return found
