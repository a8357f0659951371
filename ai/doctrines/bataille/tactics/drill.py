"""How near its place in the line a unit can get in this turn, and in what formation."""

from collections.abc import Mapping
from itertools import islice

from ai.doctrines.bataille.evaluation.approaches import reached_for
from ai.doctrines.bataille.evaluation.estimate import (
    DEFILES,
    Estimate,
    distance,
    is_foot,
    is_fresh_horse,
)
from ai.doctrines.bataille.evaluation.ways import bars_the_way
from ai.doctrines.bataille.formation.intents import Intent
from ai.doctrines.bataille.formation.lines import crowding
from ai.doctrines.bataille.tactics.ranges import Region
from rules.bataille.movement import change_cost, destinations
from rules.bataille.state import Battle
from rules.bataille.troops.allowance import half_points_left
from rules.bataille.troops.piece_events import Formed
from rules.bataille.units import (
    COLUMN,
    LIMBERED,
    LINE,
    OPEN,
    SQUARE,
    UNLIMBERED,
    Formation,
    Unit,
)
from rules.map.grid import Cell

_IN_DANGER, _SAFE, _HORSE_IS_NEAR = 4, 6, 9
_HALTS = 12
"""How many of the hexes nearest its place a unit considers halting in."""
_LINE_WALKS = 6
"""Farther than this, a line does better to go in column."""


def limbered(known: Battle, unit: Unit) -> Battle:
    """The position as it would be once the unit was ready to move."""
    if unit.formation is not UNLIMBERED:
        return known
    trial = known.copy()
    Formed(unit.id, LIMBERED, change_cost(known, unit)).apply(trial)
    return trial


def halt_for(
    estimate: Estimate,
    unit: Unit,
    intent: Intent,
    taken: Mapping[Cell, Unit],
    region: Region | None,
) -> Cell:
    """`taken` are the hexes that friends will stand in. Any other friend is taken to move on."""
    start = estimate.known.where(unit.id)
    if intent.to == start and start not in taken:
        return start
    known = limbered(estimate.known, unit)
    moves, routes = destinations(known, unit.id), known.routes(unit.id)
    layout, reach = routes.layout, moves.reach
    mask = moves.cells.mask | (reach.mask & layout.mask(known.occupied(unit.side)))
    mask &= ~layout.grown(layout.mask(known.enemies(unit.side)))
    if _must_change(estimate, unit, intent):
        spare = half_points_left(known, unit.id) - change_cost(known, unit)
        mask &= reached_for(reach, spare)
    if region is not None:
        mask = (mask & region.mask(known.board)) or mask

    def may_halt(at: Cell) -> bool:
        exposed = unit.is_guns and not intent.leaves and not _is_escorted(estimate, unit, at, taken)
        return at not in taken and not exposed

    if layout.holds(mask, intent.to) and may_halt(intent.to):
        return intent.to
    field = routes.field(intent.to)
    way = field.within(start)
    if start not in taken:
        mask &= field.nearer_than(start)
    cells = sorted(layout.cells(mask), key=lambda at: (way[at], distance(at, intent.to)))
    near = islice(filter(may_halt, cells), _HALTS)
    best = min(near, key=lambda at: way[at] + _jostle(known, at, taken), default=start)
    return best if way[best] < way[start] or start in taken else start


def needs_square(estimate: Estimate, unit: Unit, chargers: float) -> bool:
    """So many steps of horse could charge it, and no infantry is at hand to punish a square."""
    known, at = estimate.known, estimate.known.where(unit.id)
    if not unit.is_infantry or not chargers or known.in_cover(at) or not known.ground(at).horse:
        return False
    own = known.occupied(unit.side)

    def is_first_in_its_way(foe: Unit) -> bool:
        there = known.where(foe.id)
        nearer = known.within(unit.side, there, distance(at, there) - 1)
        return sum(own[each].is_infantry for each in nearer) < 2

    def is_this_side_of_the_river(foe: Unit) -> bool:
        # Along the edge of the map a straight line may leave it.
        line = known.board.grid.line(known.where(foe.id), at)
        between = map(known.board.terrain.get, line[1:-1])
        return all(each.passable and each.name not in DEFILES for each in between if each)

    near = filter(is_fresh_horse, estimate.foes_near(at, _HORSE_IS_NEAR))
    horse = sum(f.steps for f in near if is_first_in_its_way(f) and is_this_side_of_the_river(f))
    beside = (own[there] for there in known.within(unit.side, at, 3))
    cover = sum(friend.steps for friend in beside if is_fresh_horse(friend))
    foot = any(map(bars_the_way, estimate.foes_near(at, _IN_DANGER)))
    return 2 * horse - cover >= unit.steps and not foot


def _must_change(estimate: Estimate, unit: Unit, intent: Intent) -> bool:
    """Whether it must keep a point in hand, to deploy or to get out of a slow formation."""
    far = distance(estimate.known.where(unit.id), intent.to)
    if unit.formation is SQUARE or (unit.formation is LINE and far > _LINE_WALKS):
        return unit.formation is SQUARE or estimate.gap(intent.to) > _IN_DANGER
    deploys = intent.formation is LINE and unit.formation is not LINE
    return deploys and far <= _LINE_WALKS + 1 and estimate.gap(intent.to) <= _IN_DANGER


def formation_at(estimate: Estimate, unit: Unit, intent: Intent, halt: Cell) -> Formation:
    """Short of its place it keeps to a column, unless the enemy is near."""
    wanted, far = intent.formation or unit.formation, distance(halt, intent.to)
    if unit.is_guns:
        limbers = far > 1 or (unit.formation is UNLIMBERED and halt != unit.at)
        return LIMBERED if limbers else wanted
    if not unit.is_infantry or intent.leaves:
        return wanted
    gap = estimate.gap(halt, is_foot)
    walks_on = unit.formation in (LINE, OPEN) and unit.formation is wanted and far <= _LINE_WALKS
    if far > 1 and not walks_on and (gap > _IN_DANGER or wanted is SQUARE):
        wanted = COLUMN
    # A column is the better target, so it keeps its line until it is out of the muskets' reach.
    return LINE if wanted is COLUMN and unit.formation is LINE and gap <= 2 else wanted


def _is_escorted(estimate: Estimate, guns: Unit, at: Cell, taken: Mapping[Cell, Unit]) -> bool:
    """Guns do not drive toward an enemy who is near, unless other troops are as far forward."""
    known = estimate.known
    if not estimate.foes_near(at, _SAFE):
        return True
    gap = estimate.gap(at)
    return gap >= estimate.gap(known.where(guns.id)) or any(
        not friend.is_guns and distance(at, there) <= 3 and estimate.gap(there) <= gap
        for there, friend in taken.items()
    )


def _jostle(known: Battle, at: Cell, taken: Mapping[Cell, Unit]) -> int:
    """The way that is worth giving up, so as not to halt in a crowd."""
    extra, hemmed = crowding(known, at, taken)
    return known.point * (3 * extra + 2 * hemmed)
