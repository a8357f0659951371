"""Batteries stand in the line where they have a field of fire, and stay while they do."""

from collections.abc import Container

from ai.doctrines.bataille.evaluation.approaches import reached_for
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, is_foot, is_fresh_horse
from ai.doctrines.bataille.formation.fronts import Front
from ai.doctrines.bataille.formation.intents import Intent
from rules.bataille.fire import firepower
from rules.bataille.movement import change_cost, destinations
from rules.bataille.troops.allowance import half_points_left
from rules.bataille.units import GOOD, LIMBERED, OPEN, UNLIMBERED, Unit
from rules.map.grid import Cell
from rules.map.sight import Sight

_LEFT = 8
"""Farther than this from its place, a battery limbers up whatever it could fire at."""


def site_battery(
    estimate: Estimate, unit: Unit, front: Front, wanted: Cell, holding: bool, taken: set[Cell]
) -> Intent:
    """`wanted` is its place in the array, and `taken` the hexes of those who may mask it."""
    known, start = estimate.known, estimate.known.where(unit.id)
    here, ahead = fire_from(estimate, unit, start, taken), front.measure(start)[1]
    if unit.formation is UNLIMBERED and start not in taken and distance(start, wanted) <= _LEFT:
        safe = ahead <= 2 or estimate.gap(start) > 5 or estimate.gap(start) == 1
        waits = holding and distance(start, wanted) <= 7 and ahead >= -2 and estimate.gap(start) > 6
        if safe and (waits or here >= 0.9 or (here and (holding or distance(start, wanted) <= 3))):
            return Intent(start, UNLIMBERED, "it has a field of fire")
    if unit.formation is UNLIMBERED:
        return Intent(_in_rear(estimate, front, wanted, taken), LIMBERED, "to find a field of fire")
    found = destinations(known, unit.id)
    spare, layout = (
        half_points_left(known, unit.id) - change_cost(known, unit),
        found.reach.routes.layout,
    )
    near = reached_for(found.reach, spare) & found.cells.mask
    cells = [start, *layout.cells(near & layout.disc(known.board.nearest(wanted), 4))]
    cells = [
        at
        for at in cells
        if at not in taken and front.measure(at)[1] <= 0.6 and estimate.gap(at) > 2
    ]
    cells = [at for at in cells if _is_guarded(estimate, at, taken)]
    batteries = [
        at for at, friend in known.occupied(unit.side).items() if friend.formation is UNLIMBERED
    ]

    def merit(at: Cell) -> float:
        massed = any(distance(at, other) == 1 for other in batteries)
        fire = fire_from(estimate, unit, at, taken)
        return fire + 0.2 * massed + 0.1 * known.board.height[at] - 0.1 * distance(at, wanted)

    best = max(cells, key=merit, default=None)
    if best is not None:
        fire = fire_from(estimate, unit, best, taken)
        if fire >= 0.6 or ((holding or fire) and front.deployed and distance(best, wanted) <= 2):
            return Intent(best, UNLIMBERED, "to open fire" if fire else "to cover the front")
    if holding and distance(start, wanted) <= 2 and start not in taken and estimate.gap(start) > 2:
        return Intent(start, UNLIMBERED, "to cover the front")
    return Intent(_in_rear(estimate, front, wanted, taken), LIMBERED, "to keep up with the line")


def _in_rear(estimate: Estimate, front: Front, wanted: Cell, taken: set[Cell]) -> Cell:
    """Limbered guns keep behind the line while the enemy is near."""
    if estimate.gap(wanted) > 8:
        return wanted
    board, depth = estimate.known.board, front.measure(wanted)[1]
    behind = (at for at in board.neighbours[wanted] if front.measure(at)[1] < depth - 0.4)
    return next((at for at in behind if at not in taken and estimate.known.ground(at).guns), wanted)


def _is_guarded(estimate: Estimate, at: Cell, taken: set[Cell]) -> bool:
    """Guns that stand alone are lost to the first enemy who can reach them."""
    near = estimate.gap(at, is_fresh_horse) <= 10 or estimate.gap(at, is_foot) <= 6
    return not near or sum(beside in taken for beside in estimate.known.board.neighbours[at]) > 0


def fire_from(estimate: Estimate, unit: Unit, at: Cell, taken: Container[Cell]) -> float:
    """Its firepower at the best target, as a share of that at middle range."""
    known, best = estimate.known, 0.0
    sight, ready = Sight.of(known.board), unit.but(formation=UNLIMBERED, morale=GOOD)
    usual = max(1, firepower(known, ready, known.tables.fire.gun_ranges[1]))
    foes = estimate.foes_near(at, known.tables.fire.gun_ranges[-1])
    for foe in sorted(foes, key=lambda foe: distance(at, known.where(foe.id)))[:5]:
        there = known.where(foe.id)
        share = min(1.0, firepower(known, ready, distance(at, there)) / usual)
        share *= 0.5 if foe.formation is OPEN else 0.95 if known.in_cover(there) else 1.0
        if share > best and sight.is_clear(at, there) and not sight.is_screened(at, there, taken):
            best = share
    return best
