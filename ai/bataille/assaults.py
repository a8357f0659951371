"""Choosing whom to attack this turn, and bringing enough troops against each."""

from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from ai.bataille.field import Field
from ai.bataille.positions import Station, formations_at, parting_loss
from ai.bataille.ranges import Region
from rules.bataille.allowance import allowance, half_points_left
from rules.bataille.battle import Battle
from rules.bataille.charge import why_no_charge
from rules.bataille.gaits import POINT
from rules.bataille.melee import melee_terms, odds, strength
from rules.bataille.morale import is_flanked, total
from rules.bataille.movement import change_cost, destinations
from rules.bataille.units import GOOD, LINE, ROUTED, SQUARE, Formation, Unit
from rules.command.delegation import Task
from rules.command.leash import why_no_attack
from rules.grid import Cell
from rules.masks import Layout, Mask

_MOST_ATTACKERS = 4
_CHARGES_WEIGHED, _RUNS_TRIED, _RIVALS_FOR_A_HEX = 3, 6, 3
_RELUCTANCE = {Task.SCREEN: 1.0, Task.MARCH: 1.5, Task.WITHDRAW: 100.0}
"""What an attack must gain besides, for a unit whose task is not to fight."""


@frozen
class Part:
    """One unit's place in an attack, and what being there is worth beside the blow itself."""

    unit: Unit
    station: Station
    risk: float = 0.0
    """What it has to fear there alone, which is part of the station's worth."""
    leading: "Part | None" = None
    """The same in column, which may be worth its weak fire to the unit that leads."""


@frozen
class Assault:
    target: Unit
    parts: tuple[Part, ...]
    """The first leads."""
    worth: float


def plan_assaults(field: Field, units: Sequence[Unit]) -> list[Assault]:
    """The best attack, then the best that the remaining troops can make, and so on."""
    ready = [unit for unit in units if _is_ready(field, unit)]
    parts: dict[Cell, list[Part]] = {}
    charges: list[Assault] = []
    for unit in ready:
        baseline = _baseline(field, unit)
        for target, part in _ways_in(field, unit, baseline):
            parts.setdefault(target, []).append(part)
        if field.character.charges and unit.is_cavalry and not unit.blown:
            charges += _charges(field, unit, baseline)
    best = {at: _best_assault(field, field.foes[at], found) for at, found in parts.items()}
    chosen, busy = list[Assault](), set[str]()

    def is_free(part: Part) -> bool:
        at, unit = part.station.at, part.unit
        return unit.id not in busy and (at == unit.at or at not in field.taken)

    while True:
        offers = [*filter(None, best.values()), *charges]
        assault = max(offers, key=lambda offer: offer.worth, default=None)
        if assault is None or assault.worth <= field.weights.attack_margin:
            return chosen
        chosen.append(assault)
        for part in assault.parts:
            busy.add(part.unit.id)
            field.lift(part.unit)
            field.settle(part.unit, part.station.at)
        charges = [c for c in charges if c.target is not assault.target and is_free(c.parts[0])]
        for at, offer in best.items():
            if offer and offer.target is assault.target:
                best[at] = None
            elif offer and not all(map(is_free, offer.parts)):
                best[at] = _best_assault(field, offer.target, list(filter(is_free, parts[at])))


def _is_ready(field: Field, unit: Unit) -> bool:
    known, standing = field.known, field.known.standing(unit)
    if unit.is_guns or unit.morale is not GOOD or standing.joining or not standing.in_command:
        return False
    at, distance = known.where(unit.id), known.board.grid.distance
    farthest = allowance(known, unit.id) + 4
    return any(distance(at, foe) <= farthest for foe in field.foes)


def _baseline(field: Field, unit: Unit) -> float:
    """What it is worth if it takes no part: where it stands, and at no more than a fair risk."""
    start, errand = field.known.where(unit.id), field.errand(unit)
    worth = field.worth(unit, start, unit.formation, field.ranges.for_subject(unit.id))
    risk = field.risk(unit, start, unit.formation)
    held_back = 0.5 * errand.duty.in_reserve + _RELUCTANCE.get(errand.duty.task, 0.0)
    return worth + risk * (1 - field.weights.exposure) + held_back


def _ways_in(field: Field, unit: Unit, baseline: float) -> Iterator[tuple[Cell, Part]]:
    """Each hex from which it could attack, with the enemy's hex."""
    known = field.known
    start, moves = known.where(unit.id), destinations(known, unit.id)
    layout = Layout.of(known.board)
    cells = {start, *layout.cells(moves.cells.mask & field.contact)}
    spare = half_points_left(known, unit.id) - change_cost(known, unit)
    region, routes = field.ranges.for_subject(unit.id), known.routes(unit.id)
    leaving = parting_loss(field, unit)
    found: dict[Cell, Part | None] = {}
    for there in field.foes:
        beside = [at for at in known.board.neighbours[there] if at in cells]
        if not beside or why_no_attack(known, unit, there):
            continue
        for at in beside:
            if routes.step_cost(at, there) is None or (region and region.gap(at) > 2):
                continue
            if at not in found:
                can_change = at == start or moves.reach.cost_of(at) <= spare
                found[at] = _part(field, unit, at, can_change, baseline + leaving * (at != start))
            if part := found[at]:
                yield there, part


def _part(field: Field, unit: Unit, at: Cell, can_change: bool, baseline: float) -> Part | None:
    region, parts = field.ranges.for_subject(unit.id), []
    for formation in formations_at(field, unit, at, can_change):
        if formation is not SQUARE:
            risk = field.risk(unit, at, formation)
            worth = field.gain(unit, at, formation, region) - risk - baseline
            parts.append(Part(unit, Station(at, formation, "", worth), risk))
    parts.sort(key=lambda part: -part.station.worth)
    if len(parts) > 1 and parts[0].station.formation is LINE:
        return evolve(parts[0], leading=parts[1])
    return parts[0] if parts else None


def _best_assault(field: Field, target: Unit, parts: list[Part]) -> Assault | None:
    """Attackers are added one at a time, each time the one who adds the most."""
    reckoning, parts = _Reckoning(field, target), _likeliest(parts)
    team: tuple[Part, ...] = ()
    best: Assault | None = None
    while parts and len(team) < _MOST_ATTACKERS:
        choices = parts if team else [*parts, *(part.leading for part in parts if part.leading)]
        worth, added = max(((reckoning.worth((*team, p)), p) for p in choices), key=lambda x: x[0])
        team = (*team, added)
        if len(team) > 1:
            worth, team = max(
                ((reckoning.worth(t), t) for t in _with_a_column(team)), key=lambda x: x[0]
            )
        if best is None or worth > best.worth + 0.15:
            best = Assault(target, tuple(sorted(team, key=lambda p: -reckoning.edge(p))), worth)
        elif len(team) > len(best.parts) + 1 or best.worth > 1:
            break
        parts = [p for p in parts if p.unit is not added.unit and p.station.at != added.station.at]
    return best


def _likeliest(parts: list[Part]) -> list[Part]:
    """For each hex, the few units that would serve best there."""
    by_hex: dict[Cell, list[Part]] = {}
    for part in sorted(parts, key=lambda part: -part.station.worth - 0.15 * part.unit.steps):
        by_hex.setdefault(part.station.at, []).append(part)
    return [part for rivals in by_hex.values() for part in rivals[:_RIVALS_FOR_A_HEX]]


def _with_a_column(team: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
    """The team as it is, and with each line in turn kept in column to lead."""
    yield team
    for index, part in enumerate(team):
        if part.leading:
            yield *team[:index], part.leading, *team[index + 1 :]


class _Reckoning:
    """The worth of attacking one target with different teams."""

    def __init__(self, field: Field, target: Unit) -> None:
        self._field, self._target = field, target
        self._flanked = is_flanked(field.known, target)
        self._edges: dict[tuple[str, Cell, Formation], int] = {}
        self._blows: dict[tuple[int, int, bool], float] = {}
        known = field.known
        self._around = known.board.neighbours[known.where(target.id)]
        self._pinning = [at for at in self._around if at in field.taken]

    def edge(self, part: Part) -> int:
        """The modifiers that depend on who leads."""
        key = part.unit.id, part.station.at, part.station.formation
        if key not in self._edges:
            known = self._field.known
            leader = part.unit.but(at=part.station.at, formation=part.station.formation)
            terms = melee_terms(known, [leader], self._target)
            self._edges[key] = total(terms[1:]) - known.tables.melee.flanked * self._flanked
        return self._edges[key]

    def worth(self, team: Sequence[Part]) -> float:
        known = self._field.known
        neighbours, table = known.board.neighbours, known.tables.melee
        cells = [part.station.at for part in team]
        flanks = any(
            a != b and a not in neighbours[b] for a in cells for b in cells + self._pinning
        )
        modifier = max(map(self.edge, team)) + table.flanked * flanks
        trapped = flanks and all(
            at in cells or any(at in neighbours[b] for b in cells) for at in self._around
        )
        key = sum([strength(part.unit) for part in team]), modifier, trapped
        if key not in self._blows:
            modifier += odds(known, key[0], strength(self._target))[1]
            self._blows[key] = self._field.stakes.melee(modifier, self._target, trapped)
        # Each part's worth has the target's whole volley against it, but he fires only once.
        return self._blows[key] + sum([part.station.worth for part in team]) + self._relief(team)

    def _relief(self, team: Sequence[Part]) -> float:
        target = self._target
        fires = target.morale is not ROUTED and not target.is_cavalry
        weights = self._field.weights
        pins = target.is_infantry and any(part.unit.is_cavalry for part in team)
        volley = weights.musketry * (0.35 if target.formation is LINE else 0.23)
        together = (1 - weights.exposure) * min(1.0, 0.4 + 0.3 * (len(team) - 1))
        shared = together * sum([part.risk for part in team])
        return volley * (len(team) - 1) * fires + weights.pinning * pins + shared


def _charges(field: Field, unit: Unit, baseline: float) -> Iterator[Assault]:
    """The likeliest few, each from the hex that gives its target the least warning."""
    known, distance = field.known, field.known.board.grid.distance
    start, region = known.where(unit.id), field.ranges.for_subject(unit.id)
    farthest = known.tables.charge.farthest + allowance(known, unit.id) // 2
    targets = sorted(
        (foe.morale is GOOD, strength(foe) - 12 * (foe.formation is LINE), there)
        for there, foe in field.foes.items()
        if foe.formation is not SQUARE and not known.in_cover(there)
        if distance(start, there) <= farthest
    )
    trot = _within_a_trot(known, unit) if targets else 0
    runs = ((there, _start_of_run(known, unit, field.foes[there], trot)) for *_, there in targets)
    for there, at in islice(((t, at) for t, at in runs if at is not None), _CHARGES_WEIGHED):
        worth, _ = field.stakes.charge(unit.but(at=at), field.foes[there])
        worth += field.gain(unit, at, unit.formation, region) - baseline
        worth -= field.weights.exposure * field.risk(unit, there, unit.formation)
        station = Station(at, unit.formation, "charge")
        yield Assault(field.foes[there], (Part(unit, station),), worth)


def _within_a_trot(known: Battle, unit: Unit) -> Mask:
    """The hexes to which it can move and still charge, its own among them."""
    moves, layout = destinations(known, unit.id), Layout.of(known.board)
    half = allowance(known, unit.id) * POINT // 2
    near = sum(front for cost, front in moves.reach.fronts.items() if cost <= half)
    zones = layout.mask(known.zones(known.scenario.enemy_of(unit.side)))
    return near & (moves.cells.mask | moves.reach.fronts[0]) & ~zones


def _start_of_run(known: Battle, unit: Unit, target: Unit, trot: Mask) -> Cell | None:
    board, there, table = known.board, known.where(target.id), known.tables.charge
    start, distance = known.where(unit.id), board.grid.distance
    near = Layout.of(board).cells(trot & Region.around(there, table.farthest).mask(board))
    ranked = sorted((distance(at, there), distance(at, start), at) for at in near)
    tried = [at for gap, _, at in ranked if gap >= table.nearest][:_RUNS_TRIED]
    return next((at for at in tried if not why_no_charge(known, unit.but(at=at), target)), None)
