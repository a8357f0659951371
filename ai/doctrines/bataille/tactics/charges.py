"""Where cavalry could charge from in this turn, and what it would come to."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ai.doctrines.bataille.evaluation.approaches import charging_ground, reached_for
from ai.doctrines.bataille.tactics.appraisal import Appraisal
from rules.bataille.charge_runs import run_up, why_no_charge
from rules.bataille.mechanics.compass import toward
from rules.bataille.mechanics.gaits import POINT
from rules.bataille.movement import destinations
from rules.bataille.state import Battle
from rules.bataille.troops.allowance import allowance
from rules.bataille.units import GOOD, LINE, OPEN, ROUTED, SQUARE, Unit
from rules.map.grid import Cell
from rules.map.masks import Layout, Mask

_CHARGES_WEIGHED, _RUNS_TRIED = 3, 2


class Run(NamedTuple):
    start: Cell
    way: tuple[Cell, ...]
    """The hexes that it gallops over, which must stay empty."""
    target: Unit
    worth: float
    odds: float


def runs(appraisal: Appraisal, unit: Unit) -> Iterator[Run]:
    """The likeliest few, each from the hex that gives its target the least warning."""
    known = appraisal.known
    distance, start = known.board.grid.distance, known.where(unit.id)
    region = appraisal.ranges.for_subject(unit.id)
    farthest = known.tables.charge.farthest + allowance(known, unit.id)
    barred = appraisal.course(unit).remit.barred
    targets = sorted(
        (-_promise(appraisal, foe), there)
        for there, foe in appraisal.foes.items()
        if foe.formation is not SQUARE and not known.in_cover(there)
        if distance(start, there) <= farthest and foe.id not in barred
    )
    if not targets:
        return
    trot, layout = _within_a_trot(appraisal, unit), Layout.of(known.board)
    ground = charging_ground(known) & ~layout.mask(appraisal.foes) & ~layout.mask(appraisal.taken)
    near = layout.grown(trot, known.tables.charge.farthest)
    starts = (
        (there, _start_of_run(known, unit, appraisal.foes[there], trot, ground))
        for _, there in targets
        if layout.holds(near, there)
    )
    for there, at in islice(((t, at) for t, at in starts if at is not None), _CHARGES_WEIGHED):
        target = appraisal.foes[there]
        worth, odds = appraisal.combat.charge([_facing(unit, at, there)], target)
        worth += appraisal.progress(unit, there, region, attacks=True)
        worth -= risk_after_charge(appraisal, unit, target, odds)
        yield Run(at, run_up(known, at, there)[1:], target, worth, odds)


def _facing(unit: Unit, at: Cell, there: Cell) -> Unit:
    return unit.but(at=at, facing=unit.facing and toward(at, there))


def risk_after_charge(appraisal: Appraisal, unit: Unit, target: Unit, odds: float) -> float:
    """It ends blown, in or beside its target's hex."""
    assert target.at is not None
    risk = appraisal.risk(unit.but(blown=True), target.at, unit.formation, odds)
    return appraisal.weights.exposure * appraisal.weights.aftermath * risk


def _promise(appraisal: Appraisal, foe: Unit) -> float:
    """A rough worth of charging it."""
    if foe.morale is ROUTED:
        return 0.0
    easy = foe.morale is not GOOD or foe.is_guns or foe.blown or foe.formation is OPEN
    return (1.0 if easy else 0.5 if foe.formation is LINE else 0.3) * (
        4 + appraisal.combat.panic(foe)
    )


def _within_a_trot(appraisal: Appraisal, unit: Unit) -> Mask:
    """The hexes to which it can move and still charge, its own among them."""
    known = appraisal.known
    moves, layout = destinations(known, unit.id), Layout.of(known.board)
    half = allowance(known, unit.id) * POINT // 2
    near = reached_for(moves.reach, half)
    zones = layout.mask(known.zones(known.scenario.enemy_of(unit.side)))
    free = moves.cells.mask & ~layout.mask(appraisal.taken)
    return near & (free | moves.reach.fronts[0]) & ~zones


def _start_of_run(known: Battle, unit: Unit, target: Unit, trot: Mask, ground: Mask) -> Cell | None:
    """The runs are traced back from the target, shortest first."""
    layout, there, start = Layout.of(known.board), known.where(target.id), known.where(unit.id)
    run, tried = layout.grown(1 << layout.index[there]) & ground, 0
    for _ in range(known.tables.charge.farthest - 1):
        starts = layout.grown(run)
        fresh = list(layout.cells(starts & trot & ~tried))
        fresh.sort(key=lambda at: known.board.grid.distance(at, start))
        for at in fresh[:_RUNS_TRIED]:
            if not why_no_charge(known, _facing(unit, at, there), target):
                return at
        run, tried = starts & ground, starts
    return None
