"""The hexes that are worth standing in, or keeping out of, for their own sake."""

from collections import defaultdict
from collections.abc import Iterator

from ai.doctrines.bataille.evaluation.approaches import Approaches
from ai.doctrines.bataille.evaluation.estimate import DEFILES
from ai.doctrines.bataille.evaluation.worth import CombatWorth, bulk, lead_of
from rules.bataille.fire import fire_range, in_reach
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.state import Battle
from rules.bataille.units import UNLIMBERED
from rules.map.grid import Cell
from rules.map.sight import Sight

_DECIDING = 1.6
"""How much more an objective is worth guarding when the lead would go with it."""
_AT_HAND = 9
_A_HOST = 15.0
"""The steps that it is worth everything to keep beyond a bridge."""


def captures(known: Battle, side: str, combat: CombatWorth) -> dict[Cell, float]:
    """What entering a hex wins: an objective, or the chance of catching a commander."""
    objectives = zip(known.scenario.objectives, known.holders[side], strict=True)
    found = {o.at: combat.objectives[o.at] for o, holder in objectives if holder != side}
    caught = known.tables.danger.captured_on / 6 * (known.tables.victory.commander + 1)
    for man in known.commanders.values():
        if man.side != side and man.at is not None and known.unit_at(man.at) is None:
            found[man.at] = found.get(man.at, 0.0) + caught
    return found


def garrisons(known: Battle, side: str, combat: CombatWorth, ways: Approaches) -> dict[Cell, float]:
    """What standing on an objective of its own saves, by how well the enemy could reach it."""
    found, lead = {}, lead_of(known, side)
    for objective, holder in zip(known.scenario.objectives, known.holders[side], strict=True):
        around = (objective.at, *known.board.neighbours[objective.at])
        threat = min(1.0, max(ways.attackers[at] for at in around) / ways.usual)
        if holder == side and threat:
            guard = combat.weights.guard * (_DECIDING if 0 < lead <= 2 * objective.points else 1)
            found[objective.at] = guard * threat * combat.objectives[objective.at]
    return found


def lines_of_fire(known: Battle, side: str, combat: CombatWorth) -> dict[Cell, float]:
    """What a friend would spoil by standing between a battery and its best target."""
    sight, found = Sight.of(known.board), defaultdict[Cell, float](float)
    for at, battery in known.occupied(side).items():
        if battery.formation is UNLIMBERED:
            targets = in_reach(known, battery, fire_range(known, battery))
            shots = [(combat.volley(battery, foe), known.where(foe.id)) for foe in targets]
            if shots:
                worth, there = max(shots)
                for between in sight.between(at, there):
                    found[between] += worth
    return dict(found)


def bridgeheads(known: Battle, side: str) -> Iterator[tuple[Cell, tuple[Cell, ...], float]]:
    """Each defile that the enemy is near, the hexes that stop him in it, and how strong he is."""
    routes, neighbours = known.gait_routes(Gait.COLUMN), known.board.neighbours
    march = 2 * POINT * known.tables.movement.column
    for defile in known.board.derived(bridgeheads, lambda: _defiles(known)):
        if not known.within(side, defile, _AT_HAND):
            continue
        costs, ends = routes.field(defile), [at for at, _ in routes.leaving[defile]]
        coming = dict.fromkeys(ends, 0.0)
        for at, foe in known.enemies(side).items():
            if at != defile and costs[at] <= march:
                coming[min(ends, key=lambda end: routes.field(end)[at])] += bulk(foe)
        far = max(ends, key=coming.__getitem__)
        mouth = tuple(at for at in ends if at != far and at not in neighbours[far])
        beyond = sum(-steps if at in mouth else steps for at, steps in coming.items())
        if beyond > 0:
            yield defile, mouth, min(1.0, beyond / _A_HOST)


def _defiles(known: Battle) -> list[Cell]:
    """Those with no way round, unlike a bridge over a stream."""
    leaving = known.gait_routes(Gait.COLUMN).leaving
    named = (at for at, terrain in known.board.terrain.items() if terrain.name in DEFILES)
    return [at for at in named if 2 <= len(leaving[at]) <= 4]
