"""Choosing whom to attack this turn, and bringing enough troops against each."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ai.doctrines.bataille.evaluation.estimate import is_fresh_horse
from ai.doctrines.bataille.tactics.allotment import Allotment
from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.assault_worth import Assault, Part
from ai.doctrines.bataille.tactics.charges import Run, runs
from ai.doctrines.bataille.tactics.stations import Station, formations_at, parting_loss
from rules.bataille.melee import is_only_charged
from rules.bataille.movement import change_cost, destinations
from rules.bataille.options import CLOSING_VOLLEY
from rules.bataille.troops.allowance import allowance, half_points_left
from rules.bataille.units import GOOD, LINE, OPEN, SPENT, SQUARE, Unit
from rules.command.leash import why_no_attack
from rules.map.grid import Cell
from rules.map.masks import Layout

_FAIR_RISK = 0.4
"""A unit that stands in greater danger than this could as well fall back as attack."""
_USUAL_ODDS = 0.6


_Risks = dict[tuple[Cell, bool], float]
"""What foot, and horse, have to fear in a hex. It is only for ranking, so any one unit will do."""


def plan_assaults(appraisal: Appraisal, units: Sequence[Unit]) -> list[Assault]:
    """The best attack, then the best that the remaining troops can make, and so on."""
    known, ready = appraisal.known, [unit for unit in units if _is_ready(appraisal, unit)]
    parts: dict[Cell, list[Part]] = {}
    charges: list[Assault] = []
    risks: _Risks = {}
    for unit in ready:
        baseline = _baseline(appraisal, unit)
        with appraisal.supposing([(unit, None)]):
            for target, part in _ways_in(appraisal, unit, baseline, risks):
                parts.setdefault(target, []).append(part)
            if appraisal.character.charges and is_fresh_horse(unit):
                cost = baseline + parting_loss(appraisal, unit)
                charges += (_charge(unit, run, cost) for run in runs(appraisal, unit))
    ratings = known.tables.morale.ratings
    for found in parts.values():
        found.sort(
            key=lambda p: -p.station.worth - 0.15 * (p.unit.steps + ratings[p.unit.rating] / 2)
        )
    chosen = Allotment(appraisal, parts).best(charges)
    for assault in chosen:
        appraisal.runs.update(assault.run)
        for part in assault.parts:
            appraisal.lift(part.unit)
            appraisal.settle(part.unit, part.station.at)
            appraisal.odds[part.unit.id] = assault.odds
    return chosen


def _charge(unit: Unit, run: Run, baseline: float) -> Assault:
    part = Part(unit, Station(run.start, unit.formation, ""))
    return Assault(run.target, (part,), run.worth - baseline, run.odds, run.way)


def _is_ready(appraisal: Appraisal, unit: Unit) -> bool:
    known, standing = appraisal.known, appraisal.known.standing(unit)
    if unit.is_guns or unit.morale is not GOOD or standing.joining or not standing.in_command:
        return False
    task = appraisal.course(unit).remit.task
    if unit.wear is SPENT or unit.id in task.withheld or unit.id in task.in_square:
        return False
    at, distance = known.where(unit.id), known.board.grid.distance
    farthest = allowance(known, unit.id) + 6
    if unit.is_infantry and known.plays(CLOSING_VOLLEY):
        farthest = known.tables.closing.approach + 1
    return any(distance(at, foe) <= farthest for foe in appraisal.foes)


def _baseline(appraisal: Appraisal, unit: Unit) -> float:
    """What it is worth if it takes no part: where it stands, and at no more than a fair risk."""
    course, region = appraisal.course(unit), appraisal.ranges.for_subject(unit.id)
    at, formation = (
        appraisal.spots.get(unit.id, course.costs.goal),
        course.formation or unit.formation,
    )
    worth = appraisal.gain(unit, at, formation, region, attacks=True)
    risk = min(appraisal.risk(unit, at, formation), _FAIR_RISK)
    held_back = course.remit.horse_reluctance if unit.is_cavalry else course.remit.reluctance
    return worth - risk * appraisal.weights.exposure + held_back


def _ways_in(
    appraisal: Appraisal, unit: Unit, baseline: float, risks: _Risks
) -> Iterator[tuple[Cell, Part]]:
    """Each hex from which it could attack, with the enemy's hex."""
    known = appraisal.known
    start, moves = known.where(unit.id), destinations(known, unit.id)
    layout = Layout.of(known.board)
    cells = {start, *layout.cells(moves.cells.mask & appraisal.contact)}
    spare = half_points_left(known, unit.id) - change_cost(known, unit)
    region, routes = appraisal.ranges.for_subject(unit.id), known.routes(unit.id)
    leaving = parting_loss(appraisal, unit)
    found: dict[Cell, Part | None] = {}
    remit = appraisal.course(unit).remit
    barred = remit.barred if unit.is_cavalry else remit.barred | remit.left_to_the_horse
    for there, foe in appraisal.foes.items():
        beside = [at for at in known.board.neighbours[there] if at in cells]
        if not beside or foe.id in barred or why_no_attack(known, unit, there):
            continue
        if unit.is_cavalry and is_only_charged(known, foe):
            continue
        for at in beside:
            if routes.step_cost(at, there) is None or (region and region.gap(at) > 2):
                continue
            if at not in found:
                can_change = at == start or moves.reach.cost_of(at) <= spare
                if (at, unit.is_cavalry) not in risks:
                    risks[at, unit.is_cavalry] = appraisal.risk(
                        unit, at, unit.formation, _USUAL_ODDS
                    )
                cost, risk = baseline + leaving * (at != start), risks[at, unit.is_cavalry]
                found[at] = _part(appraisal, unit, at, can_change, cost, risk)
            if part := found[at]:
                yield there, part


def _part(
    appraisal: Appraisal, unit: Unit, at: Cell, can_change: bool, baseline: float, risk: float
) -> Part | None:
    region, parts = appraisal.ranges.for_subject(unit.id), []
    for formation in formations_at(appraisal, unit, at, can_change):
        if formation not in (SQUARE, OPEN):
            worth = appraisal.gain(unit, at, formation, region, attacks=True) - baseline
            parts.append(Part(unit, Station(at, formation, "", worth), risk))
    parts.sort(key=lambda part: -part.station.worth)
    if len(parts) > 1 and parts[0].station.formation is LINE:
        return evolve(parts[0], leading=parts[1])
    return parts[0] if parts else None
