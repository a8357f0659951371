"""The way from one place to another, and the enemies and defiles that lie on it."""

from itertools import pairwise

from ai.doctrines.bataille.evaluation.estimate import DEFILES, Estimate, distance
from rules.bataille.mechanics.gaits import Gait
from rules.bataille.units import Unit
from rules.map.grid import Cell

IN_THE_WAY = 4
_LEAVES_THE_ROAD = 13
_FORWARD = 9
"""How far in front of a place a defile may be, and still be the way to hold it."""


def route_to(estimate: Estimate, start: Cell, place: Cell) -> list[Cell]:
    """By road, until the enemy is so near that a road might lead across his front."""
    gait = Gait.FOOT if estimate.gap(start) <= _LEAVES_THE_ROAD else Gait.COLUMN
    return [start, *estimate.known.gait_routes(gait).field(place).path(start)]


def bars_the_way(foe: Unit) -> bool:
    return foe.is_formed and not foe.is_cavalry


def first_in_the_way(estimate: Estimate, route: list[Cell]) -> tuple[int, list[Cell]]:
    """How far along a route it first passes near the enemy, and the enemies there."""
    formed = [at for at, foe in estimate.foes.items() if bars_the_way(foe)]
    for step, at in enumerate(route):
        if near := [there for there in formed if distance(at, there) <= IN_THE_WAY]:
            first = min(near, key=lambda there: (distance(at, there), there))
            return step, [there for there in formed if distance(first, there) <= 5]
    return len(route), []


def is_crossing(estimate: Estimate, at: Cell) -> bool:
    """A bridge, a ford or a gate that there is no walking round."""
    board = estimate.known.board

    def is_barred(near: Cell) -> bool:
        return not board.terrain[near].passable or estimate.known.ground(near).foot > 2

    return board.terrain[at].name in DEFILES and sum(map(is_barred, board.neighbours[at])) >= 2


def narrowest_point(estimate: Estimate, place: Cell) -> Cell:
    """The near end of a defile that the enemy has still to cross, or else the place itself."""
    if not estimate.threats:
        return place
    known, start = estimate.known, estimate.passable(estimate.danger_from(place))
    costs = known.gait_routes(Gait.COLUMN).field(place)
    way = (start, *costs.path(start))[-_FORWARD:]
    foremost = min(costs[threat.at] for threat in estimate.threats)
    for at, behind in reversed(list(pairwise(way))):
        if is_crossing(estimate, at) and costs[at] <= foremost:
            post = at if known.in_cover(at) else behind
            return place if distance(post, place) <= 1 else post
    return place
