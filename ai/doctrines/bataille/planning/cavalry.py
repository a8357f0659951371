"""What a general does with a body of horse or guns: a raid, or an escort for his infantry."""

from itertools import takewhile

from attrs import evolve

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, is_foot, is_fresh_horse
from ai.doctrines.bataille.evaluation.ways import route_to
from ai.doctrines.bataille.formation.fronts import STAND_OFF
from ai.doctrines.bataille.planning.situation import MARCH, NEAR, Situation
from rules.command.delegation import Task
from rules.map.grid import Cell

_CLEAR = 4
_RAID = 3
"""The most turns of an infantry march that horse goes for an objective."""


def raid(situation: Situation, body: Body, tasks: dict[str, Assignment]) -> Assignment | None:
    """Horse rides for an objective that nobody guards, or that only a few horsemen do."""
    estimate, aims = situation.estimate, [task.place for task in tasks.values()]
    free = [
        prize
        for prize in situation.prizes
        if not prize.is_ours
        if prize.at not in aims and situation.march(body.centre, prize.at) <= _RAID
        if estimate.enemy_near(prize.at, NEAR) < 0.5 * estimate.strength(body)
        if estimate.gap(prize.at, is_foot) > NEAR
        if not estimate.known.scenario.saddle or _is_clear(estimate, body, prize.at)
    ]
    if not free or not any(map(is_fresh_horse, body.units)):
        return None
    prize = min(free, key=lambda prize: distance(prize.at, body.centre))
    return Assignment(Task.ATTACK, prize.at, f"{prize.name} is unguarded")


def _is_clear(estimate: Estimate, body: Body, place: Cell) -> bool:
    """A raid that cannot be called back must have an open road."""
    return not any(estimate.enemy_near(at, _CLEAR) for at in route_to(estimate, body.centre, place))


def escort(
    situation: Situation, body: Body, foot: list[Body], tasks: dict[str, Assignment]
) -> Assignment:
    """Cavalry and reserve guns go with the nearest infantry that is in the fight."""
    estimate = situation.estimate
    fighting = [other for other in foot if tasks[other.post].task is not Task.RESERVE] or foot

    def remoteness(other: Body) -> float:
        gap = min(20, estimate.gap(other.centre))
        return distance(other.centre, body.centre) + gap / 2 - estimate.strength(other) / 5

    partner = min(fighting, key=remoteness)
    task = tasks[partner.post]
    # In the saddle no order could keep up with the partner, so horse is given his task.
    if any(unit.is_cavalry for unit in body.units) and not estimate.known.scenario.saddle:
        # Where the foot will be, so that an attack does not leave its horse behind.
        route = route_to(estimate, partner.centre, task.place)
        clear = takewhile(lambda at: estimate.gap(at) > STAND_OFF, route[: MARCH + 1])
        place = [partner.centre, *clear][-1] if task.task is Task.ATTACK else partner.centre
        return evolve(task, task=Task.SCREEN, place=place, why="to cover a wing")
    return task
