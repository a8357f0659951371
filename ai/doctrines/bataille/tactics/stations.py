"""Choosing a hex and a formation for a unit that is not going in to attack."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from attrs import frozen

from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.drill import limbered
from ai.doctrines.bataille.tactics.ranges import Region
from rules.bataille.fire import parting_shooter
from rules.bataille.movement import change_cost, destinations
from rules.bataille.options import CAVALRY
from rules.bataille.state import Battle
from rules.bataille.troops.allowance import half_points_left
from rules.bataille.units import (
    COLUMN,
    GOOD,
    LIMBERED,
    LINE,
    OPEN,
    SQUARE,
    UNLIMBERED,
    Formation,
    Unit,
)
from rules.command.delegation import Task
from rules.map.grid import Cell
from rules.map.masks import Layout, Mask
from rules.map.sight import Sight

_SHORTLIST = 6
_OUT_OF_REACH, _SIDESTEP = 10, 4
_INERTIA = 0.04
"""What a move or a change must gain, so that nobody shuffles to and fro."""


@frozen
class Station:
    """Where and how a unit is to end the movement phase."""

    at: Cell
    formation: Formation
    reason: str
    worth: float = 0.0
    aim: Cell | None = None
    """A hex that it must face."""


def best_station(appraisal: Appraisal, known: Battle, unit: Unit) -> Station:
    start, region = known.where(unit.id), appraisal.ranges.for_subject(unit.id)
    appraisal.lift(unit)
    if unit.id in appraisal.course(unit).remit.task.in_square:
        return Station(start, SQUARE, _DEPLOYMENTS[SQUARE])
    if station := _as_ordered(appraisal, known, unit):
        return station
    best = (appraisal.worth(unit, start, unit.formation, region), start, unit.formation)
    leaving = parting_loss(appraisal, unit) + _INERTIA
    gains = [
        (appraisal.gain(unit, at, form, region) - (_INERTIA if at == start else leaving), at, form)
        for at, form in _choices(appraisal, known, unit, region)
    ]
    risks: dict[Cell, float] = {}
    for gain, at, formation in sorted(gains, reverse=True):
        # Risk is dear to reckon, never below zero, and seldom halved by a change of formation.
        if gain - risks.get(at, 0.0) / 2 > best[0]:
            risks[at] = appraisal.risk(unit, at, formation)
            best = max(best, (gain - risks[at], at, formation), key=lambda choice: choice[0])
    _, at, formation = best
    moves = at != start or formation is not unit.formation
    return Station(at, formation, _why(appraisal, unit, at, formation) if moves else "")


def _as_ordered(appraisal: Appraisal, known: Battle, unit: Unit) -> Station | None:
    """It goes to its place in the line without more thought, if it has little to fear there."""
    course, start = appraisal.course(unit), known.where(unit.id)
    at, formation = course.costs.goal, course.formation
    if formation is None or at in appraisal.taken or at in appraisal.runs:
        return None
    if at != start and at not in destinations(limbered(known, unit), unit.id).cells:
        return None
    is_far = appraisal.threats.nearest_foe(at)[0] > _OUT_OF_REACH
    if not is_far and appraisal.threats.nearest_foe(start)[0] <= 1:
        return None
    if is_far or appraisal.risk(unit, at, formation) <= appraisal.weights.nerve:
        return Station(at, formation, course.intent.why)
    return None


def parting_loss(appraisal: Appraisal, unit: Unit) -> float:
    """From the shot that leaving an enemy zone of control draws."""
    foe = parting_shooter(appraisal.known, unit)
    return 0.0 if foe is None else 0.7 * appraisal.combat.volley(foe, unit)


def formations_at(
    appraisal: Appraisal, unit: Unit, at: Cell, can_change: bool
) -> Sequence[Formation]:
    """Those worth weighing."""
    if not can_change or unit.is_cavalry:
        return (unit.formation,)
    if unit.is_guns:
        return LIMBERED, UNLIMBERED
    if appraisal.known.plays(CAVALRY):
        beset = bool(appraisal.approaches.to(at).chargers)
    else:
        horse = appraisal.approaches.horse[at]
        beset = horse >= 3 and 2 * horse > appraisal.approaches.attackers[at]
    beset = beset and not appraisal.known.in_cover(at)
    wanted = appraisal.course(unit).formation
    found = (COLUMN, LINE, SQUARE) if beset or wanted is SQUARE else (COLUMN, LINE)
    return (*found, OPEN) if wanted is OPEN else found


def _choices(
    appraisal: Appraisal, known: Battle, unit: Unit, region: Region | None
) -> Iterator[tuple[Cell, Formation]]:
    start = known.where(unit.id)
    for formation in formations_at(appraisal, unit, start, True):
        if formation is not unit.formation:
            yield start, formation
    known, course = limbered(known, unit), appraisal.course(unit)
    moves = destinations(known, unit.id)
    spare = half_points_left(known, unit.id) - change_cost(known, unit)
    layout, near = moves.reach.routes.layout, moves.cells.mask
    if course.formation:
        near &= layout.disc(course.costs.goal, _SIDESTEP) | layout.disc(start, 2)
    cells = _in_range(appraisal, near, region)
    if not appraisal.character.retreats:
        cells = _not_backward(appraisal, start, cells)
    for at in _shortlist(appraisal, unit, [at for at in cells if at not in appraisal.runs]):
        if unit.formation is UNLIMBERED:
            yield at, LIMBERED
        else:
            for formation in formations_at(appraisal, unit, at, moves.reach.cost_of(at) <= spare):
                yield at, formation


def _in_range(appraisal: Appraisal, mask: Mask, region: Region | None) -> list[Cell]:
    """The free hexes in which it would be in command or, if there are none, nearest to that."""
    board = appraisal.known.board
    if region is not None:
        near = Layout.of(board).cells(mask & region.mask(board))
        if inside := [at for at in near if at not in appraisal.taken]:
            return inside
    cells = [at for at in Layout.of(board).cells(mask) if at not in appraisal.taken]
    if region is None or not cells:
        return cells
    nearest = min(map(region.gap, cells))
    return [at for at in cells if region.gap(at) == nearest]


def _not_backward(appraisal: Appraisal, start: Cell, cells: list[Cell]) -> list[Cell]:
    distance = appraisal.known.board.grid.distance
    foe = min(appraisal.foes, key=lambda at: distance(start, at), default=None)
    if foe is None or not appraisal.approaches.attackers[start]:
        return cells
    return [at for at in cells if distance(at, foe) <= distance(start, foe)]


def _shortlist(appraisal: Appraisal, unit: Unit, cells: list[Cell]) -> list[Cell]:
    """The few hexes worth weighing in full, by a rough score and by two unlike tempers."""
    course, weights, known = appraisal.course(unit), appraisal.weights, appraisal.known
    cost, haste, near_enough = course.costs, course.haste, course.near_enough
    start, distance = known.where(unit.id), known.board.grid.distance
    gains = [-haste * max(near_enough, cost[at]) - 0.004 * distance(start, at) for at in cells]
    posts = (*appraisal.prizes, *appraisal.garrisons, *appraisal.bridgeheads, cost.goal)
    prizes = [at for at in posts if at in cells]
    attackers, friends = (
        appraisal.approaches.attackers.values,
        appraisal.approaches.controlled.values,
    )
    heat = [attackers[at] / (attackers[at] + 15 + 12 * friends[at]) for at in cells]
    if unit.is_infantry:
        terrain = known.board.terrain
        for index, at in enumerate(cells):
            if terrain[at].hides:
                gains[index] += weights.cover
                heat[index] *= 0.4
    elif unit.is_guns and appraisal.foes:
        sight = Sight.of(known.board)
        foe = min(appraisal.foes, key=lambda at: distance(start, at))
        for index, at in enumerate(cells):
            gains[index] += 0.4 * (2 <= distance(at, foe) <= 6 and sight.is_clear(at, foe))
    found = dict.fromkeys(prizes)
    fear = course.caution * (0.6 if unit.morale is GOOD and not unit.is_guns else 1.6)
    for temper in (fear / 3, fear * 1.5) if any(heat) else (0.0,):
        scores = [gain - temper * hot for gain, hot in zip(gains, heat, strict=True)]
        best = nlargest(_SHORTLIST // (1 if temper else 2), zip(scores, cells, strict=True))
        found.update((at, None) for _, at in best)
    return list(found)


def _why(appraisal: Appraisal, unit: Unit, at: Cell, formation: Formation) -> str:
    known, course = appraisal.known, appraisal.course(unit)
    start = known.where(unit.id)
    if (at, formation) == (course.costs.goal, course.formation):
        return course.intent.why
    if at != start and at in appraisal.bridgeheads and course.remit.task.task is Task.HOLD:
        return "to bar the enemy's way out of the defile"
    if at != start and (at in appraisal.prizes or at in appraisal.garrisons):
        is_objective = at in appraisal.combat.objectives
        return "to stand on the objective" if is_objective else "to ride down an enemy commander"
    if not known.standing(unit).in_command:
        return "to get back within range of its commander"
    if formation is not unit.formation and formation in _DEPLOYMENTS:
        return _DEPLOYMENTS[formation]
    if course.costs[at] > course.costs[start] and appraisal.approaches.attackers[start]:
        return "to rally" if unit.morale is not GOOD else "to get out of a bad position"
    return course.intent.why


_DEPLOYMENTS = {
    LINE: "the enemy is near",
    SQUARE: "cavalry is near",
    UNLIMBERED: "to come into action",
}
