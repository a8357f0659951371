"""Where cavalry could charge from in this turn, and what it would come to."""

from collections.abc import Iterator
from functools import partial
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
from rules.bataille.troops.fronts import fronts_on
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
    """The likeliest few, each from the hex that gives it the best odds."""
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
    foes = (appraisal.foes[there] for _, there in targets if layout.holds(near, there))
    openings = ((foe, _starts(known, unit, foe, trot, ground)) for foe in foes)
    for target, starts in islice(((foe, at) for foe, at in openings if at), _CHARGES_WEIGHED):
        there = known.where(target.id)
        charges = (
            (appraisal.combat.charge([_facing(unit, at, there)], target), at) for at in starts
        )
        (worth, odds), at = max(charges)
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


def _starts(known: Battle, unit: Unit, target: Unit, trot: Mask, ground: Mask) -> set[Cell]:
    """That of the shortest run, and of the shortest that ends on a flank or in the rear."""
    layout, around = Layout.of(known.board), known.board.neighbours[known.where(target.id)]
    front = layout.mask(at for at in around if fronts_on(known, target, at)) & ground
    ends = layout.mask(around) & ground
    shortest = _first_start(known, unit, target, trot, _traced(known, ends, 0, ground))
    if shortest is None:
        return set()
    # From the next hex it would gather no speed.
    trot &= ~ends
    turning = _first_start(known, unit, target, trot, _traced(known, ends ^ front, front, ground))
    return {shortest} if turning is None else {shortest, turning}


def _traced(known: Battle, ends: Mask, others: Mask, ground: Mask) -> Iterator[Mask]:
    """By length of run, shortest first: the hexes that are nearer to `ends` than to `others`."""
    layout, tried = Layout.of(known.board), 0
    for _ in range(known.tables.charge.farthest - 1 if ends else 0):
        starts, others = layout.grown(ends), layout.grown(others)
        yield starts & ~(tried | others)
        ends, others, tried = starts & ground, others & ground, starts


def _first_start(
    known: Battle, unit: Unit, target: Unit, trot: Mask, starts: Iterator[Mask]
) -> Cell | None:
    layout, there, start = Layout.of(known.board), known.where(target.id), known.where(unit.id)
    for mask in starts:
        near = sorted(layout.cells(mask & trot), key=partial(known.board.grid.distance, start))
        for at in near[:_RUNS_TRIED]:
            if not why_no_charge(known, _facing(unit, at, there), target):
                return at
    return None
