"""Whom a formation may fight under its task, and how good the odds must be."""

from collections.abc import Callable

from attrs import evolve

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, power
from ai.doctrines.bataille.evaluation.ways import is_crossing, route_to
from ai.doctrines.bataille.formation.intents import Remit
from ai.doctrines.bataille.weights import Weights
from rules.bataille.options import FACING
from rules.bataille.units import GOOD, OPEN, Unit
from rules.command.delegation import Task
from rules.map.grid import Cell
from rules.map.routes import FAR

_LOOKS_AHEAD, _IN_THE_WAY = 8, 2
_CLOSE, _KEEPS_TO = 2, 6
_SOFTENS_FOR = 3
"""The turns after which the guns have had their chance."""
_RELUCTANCE = {Task.SCREEN: 1.0, Task.MARCH: 1.0, Task.RESERVE: 0.5}
_FOR_DASH = 0.35
_MOST_IMPATIENT = 0.35


def remit_for(
    estimate: Estimate, body: Body, task: Assignment, weights: Weights, holds: bool, waited: int
) -> Remit:
    """`holds` is whether it is at its place, and `waited` the turns it has stood before the foe."""
    foes = estimate.known.occupied(estimate.enemy).values()
    concerns = _concern(estimate, body, task, holds)
    barred = task.avoided.union(foe.id for foe in foes if not concerns(foe))
    goes_on = task.task is Task.ATTACK or (task.task in (Task.HOLD, Task.MARCH) and not holds)
    defiles = _defiles(estimate, body, task.place) if goes_on else frozenset()
    foot = _RELUCTANCE.get(task.task, 0.0)
    # Horse that covers a wing is there to take its chances.
    horse = 0.0 if task.task is Task.SCREEN else foot
    if goes_on:
        impatience = weights.impatience * max(0, waited - estimate.known.plays(FACING))
        task = evolve(task, urgency=min(1.0, task.urgency + min(_MOST_IMPATIENT, impatience)))
    if defiles:
        # The whole body waits behind the leading column, and the enemy only grows stronger.
        foot -= weights.forcing * min(2.0, 0.5 + waited / 2)
    elif goes_on and _is_softening(estimate, body):
        left = min(1.0, 1 - (waited - 1) / _SOFTENS_FOR)
        foot += weights.patience * max(0.0, left) * (1 - task.urgency**2)
    # A line that goes out after a steady enemy has given up its ground and its guns.
    stays = (
        task.task is not Task.ATTACK and holds and estimate.known.plays(FACING) and task.dash <= 0
    )
    left_alone = frozenset(
        foe.id for foe in foes if stays and not _presses(estimate, body, task, foe)
    )
    foot, horse = foot - _FOR_DASH * task.dash, horse - 2 * _FOR_DASH * task.horse_dash
    return Remit(task, foot, horse, barred, left_alone, defiles)


def _concern(
    estimate: Estimate, body: Body, task: Assignment, holds: bool
) -> Callable[[Unit], bool]:
    """On the march or in reserve, it goes only for an enemy who is in its way."""
    known = estimate.known
    if task.task is Task.WITHDRAW:
        return lambda foe: False
    if task.task in (Task.HOLD, Task.SCREEN) and holds and known.scenario.saddle:
        # Nobody is at hand to call it back from a chase.
        return lambda foe: distance(known.where(foe.id), task.place) <= _KEEPS_TO
    if task.task in (Task.ATTACK, Task.SCREEN) or (task.task is Task.HOLD and holds):
        return lambda foe: True
    way = [*route_to(estimate, body.centre, task.place)[1:_LOOKS_AHEAD], task.place]
    beside = {at for unit in body.foot for at in known.board.neighbours[known.where(unit.id)]}
    return lambda foe: (
        foe.at in beside or any(distance(known.where(foe.id), at) <= _IN_THE_WAY for at in way)
    )


def _presses(estimate: Estimate, body: Body, task: Assignment, foe: Unit) -> bool:
    """He is at close quarters, or at the place that is to be held, or near and wavering."""
    known, there = estimate.known, estimate.known.where(foe.id)
    gap = min((distance(known.where(unit.id), there) for unit in body.foot), default=FAR)
    return gap <= _CLOSE + (foe.morale is not GOOD) or distance(there, task.place) <= 1


def _defiles(estimate: Estimate, body: Body, place: Cell) -> frozenset[Cell]:
    """Each crossing ahead that the enemy holds, and the hexes beside it."""
    ahead = route_to(estimate, body.centre, place)[: 2 * _LOOKS_AHEAD]
    crossings = [at for at in ahead if is_crossing(estimate, at) and estimate.gap(at) <= 2]
    neighbours = estimate.known.board.neighbours
    return frozenset(near for at in crossings for near in (at, *neighbours[at]))


def _is_softening(estimate: Estimate, body: Body) -> bool:
    """Waiting pays only if it has guns or skirmishers, and the enemy is worth the time."""
    if not any(unit.is_guns or unit.formation is OPEN for unit in body.units):
        return False
    foes = estimate.foes_near(body.centre, _LOOKS_AHEAD)
    return sum(power(estimate.known, foe) for foe in foes) > 0.3 * estimate.strength(body)
