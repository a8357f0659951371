"""A body on the road: marching toward the enemy, or withdrawing from him."""

from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.evaluation.ways import bars_the_way, route_to
from ai.doctrines.bataille.formation.fronts import STAND_OFF, Front
from ai.doctrines.bataille.formation.intents import Intent
from ai.doctrines.bataille.formation.lines import Array
from rules.bataille.brigades.array import march_column
from rules.bataille.mechanics.compass import toward
from rules.bataille.units import FORMATIONS, GOOD, LINE, ROUTED, SPENT
from rules.map.grid import Cell

_DAY_S_MARCH = 11
"""The hexes that the head of a column makes, so that the tail can keep up."""
_REARGUARD_S_PACE, _ALONE, _FOLLOWS_AT = 4, 8, 7


def march(
    estimate: Estimate, body: Body, place: Cell, taken: set[Cell], busy: dict[str, Intent]
) -> Array:
    """In column, halting short of the enemy, while its guns fire on whoever bars the way."""
    known = estimate.known
    units = [unit for unit in body.units if unit.morale is not ROUTED] or body.units
    way = known.courier_routes().field(place)
    first = min((known.where(unit.id) for unit in body.foot or units), key=way.__getitem__)
    route = route_to(estimate, first, place)
    barred = (n for n, at in enumerate(route) if estimate.gap(at, bars_the_way) < STAND_OFF)
    head = route[max(0, min(_DAY_S_MARCH, next(barred, len(route)) - 1))]
    beyond = route[min(len(route) - 1, _DAY_S_MARCH + 3)]
    facing = toward(head, beyond if head != place else estimate.danger_from(head))
    array = Array(estimate, Front(head, facing, False), False, taken)
    array.intents = dict(busy)
    if estimate.gap(head) <= STAND_OFF + 2:
        for unit in units:
            if unit.is_guns and distance(known.where(unit.id), head) <= 7:
                array.battery(unit, array.front.at(2, -1))
    brigades = {
        post: [unit for unit in part if unit.morale is not ROUTED and unit.id not in array.intents]
        for post, part in body.brigades.items()
    }
    # Horse and spent troops would only block the head of the column.
    if body.foot and estimate.gap(head) <= _DAY_S_MARCH:
        last = [u for part in brigades.values() for u in part if u.is_cavalry or u.wear is SPENT]
        brigades = {post: [u for u in part if u not in last] for post, part in brigades.items()}
    else:
        last = []
    if any(brigades.values()):
        why = f"it is marching to {known.board.describe(place)}"
        for id, station in march_column(known, brigades, head).items():
            unit, at = known.unit(id), known.where(id)
            # Nobody marches back to meet a column that is coming his way, unless he is left alone.
            is_safe = estimate.enemy_near(at, _ALONE) < estimate.own_near(at, _ALONE // 2)
            if way[at] + 2 * known.point < way[station.at] and is_safe:
                array.stand(unit, at, unit.formation, "to wait for the column")
            array.stand(unit, station.at, station.formation, why)
    for unit in last:
        at = known.where(unit.id)
        behind = route_to(estimate, at, head)
        to = behind[max(0, len(behind) - _FOLLOWS_AT)]
        array.stand(unit, to, FORMATIONS[unit.arm][0], "to follow the column")
    return array


def withdraw(estimate: Estimate, body: Body, place: Cell) -> dict[str, Intent]:
    """Horse, and the steady troops nearest the enemy, go last and at half the pace."""
    known = estimate.known
    units = [unit for unit in body.units if unit.morale is not ROUTED]
    steady = [u for u in units if u.morale is GOOD and u.wear is not SPENT and not u.is_guns]
    steady.sort(key=lambda unit: estimate.gap(known.where(unit.id)) - 2 * unit.is_cavalry)
    rearguard = steady[: (len(units) + 1) // 4]
    exits, intents = known.scenario.side(estimate.side).exits, {}
    doors = [at for at in exits if distance(at, place) <= 4] if place in exits else []
    for unit in units:
        at = known.where(unit.id)
        if unit in rearguard and 2 < estimate.gap(at) <= 6 and distance(at, place) > 6:
            to = route_to(estimate, at, place)[: _REARGUARD_S_PACE + 1][-1]
            formation = LINE if unit.formation is LINE else FORMATIONS[unit.arm][0]
            intents[unit.id] = Intent(to, formation, "it is the rearguard")
        else:
            to = min(doors, key=lambda door: distance(at, door), default=place)
            why = "to leave the field" if doors else "to break off"
            intents[unit.id] = Intent(to, FORMATIONS[unit.arm][0], why, leaves=bool(doors))
    return intents
