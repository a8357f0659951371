"""A body drawn up on a front: a hex and a formation for each of its units."""

from collections.abc import Container
from functools import partial
from itertools import islice

from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, is_fresh_horse
from ai.doctrines.bataille.formation.fronts import Front
from ai.doctrines.bataille.formation.guns import fire_from, site_battery
from ai.doctrines.bataille.formation.intents import Intent
from ai.doctrines.bataille.formation.roles import Brigade, Roles
from rules.bataille.mechanics.gaits import POINT
from rules.bataille.state import Battle
from rules.bataille.units import (
    COLUMN,
    GOOD,
    LINE,
    OPEN,
    SQUARE,
    UNLIMBERED,
    Formation,
    Unit,
)
from rules.map.grid import Cell

_SECOND_LINE, _RESERVE, _REAR = 2, 5, 8
_HORSE_IS_NEAR, _OVERLAPS_WITHIN = 9, 7


def _behind_the_wings(left: int, width: int, number: int) -> int:
    """The second line stands first behind the outer end of its brigade, where a flank is open."""
    ends = [left, left + width - 1]
    ends.sort(key=lambda across: -abs(across))
    return (*ends, left + width // 2)[number % 3]


def _roughness(known: Battle, unit: Unit, at: Cell) -> int:
    """Foot keeps out of marsh, and horse out of woods and villages too."""
    ground = known.ground(at)
    return max(0, (ground.horse if unit.is_cavalry else ground.foot) - 2)


def crowding(known: Battle, at: Cell, taken: Container[Cell]) -> tuple[int, int]:
    """The neighbours beyond two that a unit would have there, and the friends it would hem in.

    Troops with three neighbours can neither turn nor fall back without a jostle.
    """
    neighbours = known.board.neighbours
    beside = [each for each in neighbours[at] if each in taken]
    hemmed = sum(sum([n in taken and n != at for n in neighbours[b]]) >= 2 for b in beside)
    return max(0, len(beside) - 2), hemmed


class Array:
    """Gives each unit of a body its hex. `taken` holds those given out to the whole army."""

    def __init__(
        self,
        estimate: Estimate,
        front: Front,
        holding: bool,
        taken: set[Cell],
        relieves: bool = True,
    ) -> None:
        self.estimate, self.known, self.front = estimate, estimate.known, front
        self.holding, self.taken, self._relieves = holding, taken, relieves
        self._way = self.known.courier_routes().field(estimate.passable(front.centre))
        self.intents: dict[str, Intent] = {}

    def draw_up(self, roles: Roles, busy: dict[str, Intent]) -> None:
        self.intents, left = dict(busy), -(roles.width // 2)
        later: list[tuple[Brigade, int]] = []
        troops = [unit for brigade in roles.line for unit in (*brigade.first, *brigade.second)]
        for unit in troops:
            if self._stands_fast(unit, roles.width):
                self.stand(unit, self.known.where(unit.id), LINE, "to keep its place")
        for unit in (battery for brigade in roles.line for battery in brigade.guns):
            if self._is_sited(unit, roles.width):
                self.intents[unit.id] = Intent(self.known.where(unit.id), UNLIMBERED, "it is sited")
                self.taken.add(self.known.where(unit.id))
        for brigade in roles.line:
            places = [
                self.front.at(left + n + len(brigade.guns) * (n >= brigade.middle))
                for n in range(len(brigade.first))
            ]
            moving = [unit for unit in brigade.first if unit.id not in self.intents]
            for unit in brigade.first:
                # One who is not to move still fills the place that is nearest to him.
                if unit not in moving:
                    places.remove(min(places, key=partial(distance, self.intents[unit.id].to)))
            for unit, at in zip(moving, places, strict=True):
                self._in_line(unit, at)
            later.append((brigade, left))
            left += brigade.width
        self._refuse_flanks(roles)
        for brigade, left in later:
            width = max(1, brigade.width)
            for number, unit in enumerate(brigade.guns):
                self.battery(unit, self.front.at(left + brigade.middle + number))
            for number, unit in enumerate(brigade.second):
                across = _behind_the_wings(left, width, number)
                self.stand(
                    unit, self.front.at(across, -_SECOND_LINE), COLUMN, "to form the second line"
                )
            for unit in brigade.skirmishers:
                self._skirmish(unit, left + width // 2)
        depth = _SECOND_LINE + 1 if all(not b.second for b in roles.line) else _RESERVE
        for units, back, why in (
            (roles.reserve, depth, "to stand in reserve"),
            (roles.spent, _REAR, "it is spent"),
        ):
            units = sorted(units, key=lambda unit: self.front.measure(self.known.where(unit.id))[0])
            step = 2 if len(units) <= 3 else 1
            for number, unit in enumerate(units):
                self.stand(
                    unit,
                    self.front.at(step * number - step * (len(units) - 1) // 2, -back),
                    COLUMN,
                    why,
                )

    def _refuse_flanks(self, roles: Roles) -> None:
        """Where the enemy overlaps a line that holds, a battalion is drawn up behind its end."""
        if not self.holding or not self.front.deployed:
            return
        foes = self.estimate.foes_near(self.front.centre, roles.width // 2 + _OVERLAPS_WITHIN)
        across = [self.front.measure(self.known.where(f.id))[0] for f in foes if f.is_infantry]
        spare = [*(unit for brigade in roles.line for unit in brigade.second), *roles.reserve]
        for hand, end in ((-1, roles.width // 2), (1, (roles.width - 1) // 2)):
            corner = self.front.at(hand * (end + 1), -1)
            free = [u for u in spare if u.id not in self.intents and u.morale is GOOD]
            is_open = corner in self.known.board and corner not in self.taken
            if free and is_open and any(hand * each > end + 1.5 for each in across):
                unit = min(free, key=lambda unit: distance(self.known.where(unit.id), corner))
                self.stand(unit, corner, LINE, "to refuse the flank")

    def _stands_fast(self, unit: Unit, width: int) -> bool:
        """A steady battalion does not turn its back, or leave good ground, to dress the line."""
        known, at = self.known, self.known.where(unit.id)
        across, ahead = self.front.measure(at)
        if at in self.taken or abs(across) > width / 2 + 3:
            return False
        if self.estimate.gap(at, lambda foe: foe.is_formed) == 1:
            return (unit.morale is GOOD and ahead <= 3) or known.in_cover(at)
        if self._relieves and unit.morale is not GOOD and not known.in_cover(at):
            return False
        posted = unit.formation in (LINE, SQUARE) or known.in_cover(at)
        return (
            self.holding
            and self.front.deployed
            and posted
            and -1 <= ahead <= 1 + 2 * known.in_cover(at)
        )

    def _is_sited(self, battery: Unit, width: int) -> bool:
        """Guns that are in a position stay, though friends mask them for a time."""
        at = self.known.where(battery.id)
        across, ahead = self.front.measure(at)
        if not self.holding or battery.formation is not UNLIMBERED or at in self.taken:
            return False
        in_line = abs(across) <= width / 2 + 2 and -2 <= ahead <= 1.5
        return in_line and (
            self.estimate.gap(at) > 6 or fire_from(self.estimate, battery, at, ()) > 0
        )

    def _in_line(self, unit: Unit, at: Cell) -> None:
        start = self.known.where(unit.id)
        if self._relieves and unit.morale is not GOOD and self.estimate.gap(start) <= 4:
            at = self.front.at(round(self.front.measure(start)[0]), -_SECOND_LINE - 1)
        elif self.holding and at in self.known.board and not self.known.in_cover(at):
            shelter = (
                near for near in self.known.board.neighbours[at] if self.known.in_cover(near)
            )
            at = next((near for near in shelter if near not in self.taken), at)
        self.stand(unit, at, LINE if self.front.deployed else COLUMN, "to form the first line")

    def stand(self, unit: Unit, near: Cell, formation: Formation, why: str) -> None:
        if unit.id not in self.intents:
            at = self.free(unit, near)
            self.intents[unit.id] = Intent(at, formation, why)
            self.taken.add(at)

    def free(self, unit: Unit, near: Cell) -> Cell:
        known, start = self.known, self.known.where(unit.id)
        entering, zones = known.routes(unit.id).entering, known.zones(self.estimate.enemy)
        near = known.board.nearest(near)

        def is_free(at: Cell) -> bool:
            open_ground = at == start or (at not in zones and at not in self.estimate.foes)
            # A hex across a river or behind a wall is no part of this front.
            this_side = self._way[at] <= POINT * (2.5 * distance(at, self.front.centre) + 3)
            return at not in self.taken and bool(entering[at]) and open_ground and this_side

        def crowd(at: Cell) -> int:
            return sum(crowding(known, at, self.taken))

        def strain(at: Cell) -> tuple[float, int]:
            rough = _roughness(known, unit, at)
            return distance(at, near) + 2.2 * crowd(at) + 2 * rough, distance(at, start)

        if is_free(near) and (near == start or not (crowd(near) or _roughness(known, unit, near))):
            return near
        around = (at for ring in islice(known.board.rings(near), 4) for at in ring)
        return min(filter(is_free, around), key=strain, default=start)

    def battery(self, unit: Unit, wanted: Cell) -> None:
        if unit.id in self.intents:
            return
        wanted = self.free(unit, wanted)
        self.intents[unit.id] = intent = site_battery(
            self.estimate, unit, self.front, wanted, self.holding, self.taken
        )
        self.taken.add(intent.to)

    def _skirmish(self, unit: Unit, across: int) -> None:
        """Before the line, two hexes from the enemy; or behind it, if he is too near."""
        estimate, front = self.estimate, self.front
        start = self.known.where(unit.id)
        if self.holding and self.known.in_cover(start) and distance(start, front.centre) <= 3:
            self.stand(unit, start, unit.formation, "to keep under cover")
        before = [front.at(across, ahead) for ahead in (3, 2, 1)[self.holding :]]
        before = [at for at in before if at in self.known.board and self.known.ground(at).foot]
        clear = [at for at in before if estimate.gap(at) >= 2]
        ridden_down = clear and estimate.gap(clear[0], is_fresh_horse) <= _HORSE_IS_NEAR
        if (
            (front.deployed or front.forcing)
            and clear
            and (not ridden_down or self.known.in_cover(clear[0]))
        ):
            self.stand(unit, clear[0], OPEN, "to screen the line")
        else:
            self.stand(unit, front.at(across, -_SECOND_LINE), COLUMN, "to form behind the line")
