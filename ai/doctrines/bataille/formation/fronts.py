"""Where a body's line stands: on the ground that it holds, or a bound nearer the enemy."""

from itertools import pairwise

from attrs import evolve, frozen

from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.evaluation.ways import (
    IN_THE_WAY,
    bars_the_way,
    first_in_the_way,
    is_crossing,
    route_to,
)
from rules.bataille.mechanics.compass import toward, turn_to
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.mechanics.rows import measure, middle, spot
from rules.bataille.units import LINE, SPENT, Facing
from rules.map.grid import Cell

STAND_OFF = 3
"""Beyond canister and the skirmishers' fire, and within a line's move of the enemy."""
_BOUND, _LINE_S_BOUND = 5, 4
_DEPLOYS_AT = 7
_FORMS_UP = 2
"""The hexes before a defile from which a column can rush it."""
_WORTH_A_LINE = 0.3
"""A body brushes aside in its columns an enemy with less than this share of its strength."""


@frozen
class Front:
    centre: Cell
    facing: Facing
    deployed: bool = True
    """In line, and otherwise in columns."""
    forcing: bool = False
    """Whether it is before a defile, where guns and skirmishers fire for the waiting columns."""

    def at(self, across: int, ahead: int = 0) -> Cell:
        return spot(self.centre, self.facing, across, ahead)

    def measure(self, at: Cell) -> tuple[float, float]:
        return measure(self.centre, self.facing, at)


def advancing(estimate: Estimate, body: Body, place: Cell, last: Front | None) -> Front | None:
    """The next bound toward a place. None if it is better to stay in march column."""
    lead = _first_line(estimate, body, place)
    route = route_to(estimate, lead, place)
    step, enemies = first_in_the_way(estimate, route)
    aim = min(enemies, key=lambda at: distance(lead, at)) if enemies else place
    far = step > _BOUND + 3 and not estimate.enemy_near(route[: _BOUND + 4][-1], _BOUND)
    if far:
        return None
    if any(is_crossing(estimate, at) for at in route[1 : step + IN_THE_WAY + 1]):
        return _at_a_defile(estimate, route)
    if not enemies:
        halt = _as_far_as(estimate, route[: _BOUND + 3], _BOUND + 2)
        threatened = estimate.enemy_near(halt, _DEPLOYS_AT) > _WORTH_A_LINE * estimate.strength(
            body
        )
        beyond = route[: _BOUND + 6][-1]
        if halt == place or threatened:
            beyond = estimate.danger_from(halt)
        return Front(halt, _keeping(last, halt, beyond), threatened)
    target = middle([aim, *enemies])
    front = Front(lead, _keeping(last, lead, target))
    across = max(-2, min(2, round(front.measure(target)[0])))
    pace = _LINE_S_BOUND if last and last.deployed else _BOUND + 2
    ahead = min(pace, round(min(front.measure(at)[1] for at in enemies)) - STAND_OFF)
    way = [front.at(across, each) for each in range(min(0, max(-1, ahead)), max(-1, ahead) + 1)]
    centre = estimate.passable(_as_far_as(estimate, way, pace), lead)
    opposed = estimate.enemy_near(centre, _DEPLOYS_AT) > _WORTH_A_LINE * estimate.strength(body)
    return Front(centre, front.facing, opposed and distance(centre, aim) <= _DEPLOYS_AT)


def _at_a_defile(estimate: Estimate, route: list[Cell]) -> Front | None:
    """Columns gather before one that is held. Beyond one that is not, they form a bridgehead."""
    stop = next(
        (n for n, at in enumerate(route) if estimate.gap(at, bars_the_way) <= 1), 2 * _BOUND
    )
    index = max(
        (n for n, at in enumerate(route[: stop + 1]) if is_crossing(estimate, at)), default=0
    )
    if not 0 < index < 2 * _BOUND or not estimate.enemy_near(route[index], _DEPLOYS_AT):
        return None
    if over := route[index + 1 : stop][:_BOUND]:
        centre = next((at for at in over[::-1] if estimate.gap(at) >= STAND_OFF), over[0])
        return Front(centre, toward(centre, estimate.danger_from(centre)))
    if is_crossing(estimate, near := route[max(0, index - _FORMS_UP)]):
        return None
    return Front(near, toward(near, route[: index + 3][-1]), deployed=False, forcing=True)


def _as_far_as(estimate: Estimate, way: list[Cell], points: int) -> Cell:
    """Where a battalion gets to across country, so that guns and horse do not run ahead of it."""
    routes, left = estimate.known.gait_routes(Gait.FOOT), points * POINT
    for number, (at, to) in enumerate(pairwise(way)):
        if at in estimate.known.board:
            left -= routes.step_cost(at, to) or POINT
        if left < 0:
            return way[max(1, number)]
    return way[-1]


def _first_line(estimate: Estimate, body: Body, place: Cell) -> Cell:
    """The middle of the troops that lead the way."""
    way, known = estimate.known.courier_routes().field(place), estimate.known
    steady = [known.where(unit.id) for unit in body.foot if unit.wear is not SPENT]
    cells = sorted(steady, key=way.__getitem__)[: max(1, 2 * len(steady) // 3)] or [body.centre]
    mean = middle(cells)
    return min(cells, key=lambda at: (distance(at, mean), at))


def as_drawn_up(estimate: Estimate, body: Body, most_turned: int) -> Front | None:
    """The front on which it stands, if it is in line."""
    lines = [unit for unit in body.foot if unit.formation is LINE]
    if not lines or 2 * len(lines) < len(body.foot):
        return None
    cells = [estimate.known.where(unit.id) for unit in lines]
    centre, danger = middle(cells), estimate.danger_from(middle(cells))
    facings = [unit.facing for unit in lines if unit.facing]
    way = max(facings, key=facings.count, default=None)
    if way is None or abs(turn_to(way, centre, danger)) > most_turned:
        way = toward(centre, danger)
    # The second line must not drag the first back.
    front = Front(centre, way)
    depths = sorted(front.measure(at)[1] for at in cells)
    return Front(front.at(0, round(depths[2 * len(depths) // 3])), way)


def kept_off(estimate: Estimate, front: Front, hexes: int) -> Front:
    """Drawn back until no formed infantry or battery is so near."""
    for back in range(2 * hexes):
        centre = front.at(0, -back)
        if estimate.gap(centre, bars_the_way) >= hexes:
            break
    return evolve(front, centre=estimate.passable(centre))


def _keeping(last: Front | None, at: Cell, there: Cell) -> Facing:
    """A change of front costs time and order, so it is made only when it must be."""
    if last and (at == there or abs(turn_to(last.facing, at, there)) <= 40):
        return last.facing
    return toward(at, there)


def position_at(estimate: Estimate, place: Cell, width: int, taken: set[Cell]) -> Front:
    """The best line that covers a place: on high ground or in cover, and with no gaps."""
    facing = toward(place, estimate.danger_from(place))
    tried = (Front(spot(place, facing, 0, ahead), facing) for ahead in range(4))
    return max(
        (clear_of(estimate, front, width, taken) for front in tried),
        key=lambda front: (
            _strength_of(estimate, front, width) - 0.15 * distance(front.centre, place)
        ),
    )


def _strength_of(estimate: Estimate, front: Front, width: int) -> float:
    known, board, total = estimate.known, estimate.known.board, 0.0
    for across in range(-(width // 2), width - width // 2):
        at, before = front.at(across), front.at(across, 1)
        if at not in board or not board.terrain[at].passable or before not in board:
            total -= 2
            continue
        ground, glacis = known.ground(at), known.ground(before)
        total += -(ground.melee + ground.fire + glacis.melee_from) / 3 + ground.melee_from / 2
        total += max(-1, min(1, board.height[at] - board.height[before]))
        total -= 2 * (estimate.gap(at) < STAND_OFF - 1) + known.in_cover(before) / 2
    return total / width


def clear_of(
    estimate: Estimate, front: Front, width: int, taken: set[Cell], side: int = 1
) -> Front:
    """Moved along its own line until it overlaps no neighbour, to `side` if either would do."""
    board = estimate.known.board

    def crowding(shift: int) -> float:
        cells = [front.at(shift + across - width // 2) for across in range(width)]
        barred = sum(at not in board or not board.terrain[at].passable for at in cells)
        beside = sum(not taken.isdisjoint(board.neighbours.get(at, ())) for at in cells)
        overlap = 2 * len(taken.intersection(cells)) + beside / 2
        return overlap + barred + 0.3 * abs(shift) - 0.1 * shift * side

    centre = front.at(min(range(-6, 7), key=crowding))
    return evolve(front, centre=estimate.passable(centre, estimate.passable(front.centre)))
