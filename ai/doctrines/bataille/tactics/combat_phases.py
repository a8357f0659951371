"""The charge, fire and melee phases, each decided by exact odds."""

from collections.abc import Iterator, Sequence

from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.formation.intents import Remit
from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.charges import risk_after_charge
from ai.doctrines.bataille.tactics.courses import Courses
from ai.tools.behaviours import Proposal, best_first
from rules.bataille.charge import Charge, ChargeTogether
from rules.bataille.fire import Fire, expected_hits, in_line_behind
from rules.bataille.gunnery import FireTogether
from rules.bataille.melee import Melee, melee_odds, melee_targets, odds, strength, supporters
from rules.bataille.state import Battle
from rules.bataille.units import GOOD, LINE, Unit
from rules.command.delegation import Task
from rules.view import View

_MASSED = 0.3
"""What each further battery adds to the worth of the others' fire, as a share."""


def pick_charges(view: View[Battle], combat: CombatWorth, appraisal: Appraisal) -> list[Proposal]:
    known, found = view.state, []
    for order in (order for id in view.pieces() for order in view.orders(id)):
        if not isinstance(order, Charge | ChargeTogether):
            continue
        riders, target = [known.unit(id) for id in order.actors()], known.unit(order.target)
        remits = [appraisal.course(unit).remit for unit in riders]
        if any(_forbids(remit, unit, target) for remit, unit in zip(remits, riders, strict=True)):
            continue
        worth, chance = combat.charge(riders, target)
        for unit, remit in zip(riders, remits, strict=True):
            worth += appraisal.risk(unit, known.where(unit.id), unit.formation)
            worth -= _post_left(combat, unit) + risk_after_charge(appraisal, unit, target, chance)
            worth -= min(remit.horse_reluctance, remit.horse_reluctance / 2)
        if worth > combat.weights.charge_margin / 2:
            reason = f"the chance of driving off {target.name} is {chance:.0%}"
            found.append(Proposal(1 + max(0.0, worth), order, reason))
    return best_first(found)


def _forbids(remit: Remit, unit: Unit, foe: Unit) -> bool:
    task = remit.task
    return task.task is Task.WITHDRAW or unit.id in task.withheld or foe.id in remit.barred


def pick_target(view: View[Battle], id: str, combat: CombatWorth) -> Iterator[Proposal]:
    """Fire goes where a hit counts most, and best of all where an attack is about to go in."""
    known = view.state
    friends, neighbours = known.occupied(view.side), known.board.neighbours
    for order in view.orders(id):
        if not isinstance(order, Fire | FireTogether):
            continue
        target, firers = known.unit(order.target), [known.unit(id) for id in order.actors()]
        there, hits = known.where(target.id), expected_hits(known, firers[0], target)
        assailed = sum(at in friends for at in neighbours[there])
        worth = combat.volley(firers[0], target)
        worth += hits * 0.2 * min(2, assailed) * (target.morale is GOOD)
        if behind := in_line_behind(known, firers[0], there):
            carried = expected_hits(known, firers[0], behind, True) * combat.hit(behind)
            worth += carried * (-1 if behind.side == view.side else 1)
        reason = f"{target.name} may expect to lose {hits:.2f} steps"
        if len(firers) > 1:
            worth, reason = worth * (1 + _MASSED * (len(firers) - 1)), "massed fire tells more"
        yield Proposal(worth, order, reason)


def pick_melees(view: View[Battle], combat: CombatWorth, courses: Courses) -> list[Proposal]:
    known, found = view.state, []
    for leader in (known.units[id] for id in view.pieces() if id in known.units):
        for target in melee_targets(known, leader):
            remit = courses(leader).remit
            if _forbids(remit, leader, target):
                continue
            willing = [
                unit
                for unit in supporters(known, leader, target)
                if not _forbids(courses(unit).remit, unit, target)
            ]
            team = _enough(known, leader, willing, target)
            chances = melee_odds(known, team, target)
            chance, pinned = sum(chances.outcomes[2:]), any(unit.is_cavalry for unit in team)
            worth = combat.melee(chances, leader, target, _is_trapped(known, target), pinned)
            if remit.task.task is Task.HOLD and known.in_cover(known.where(leader.id)):
                worth -= 2 * combat.weights.cover
            worth -= _post_left(combat, leader) + chance * 0.1 * _enemies_round(known, target)
            if leader.formation is LINE and target.morale is GOOD:
                # If it fails, it has thrown away the volleys that might have shaken him.
                worth -= (1 - chance) * combat.volley(leader, target)
            rashness = 0.0 if remit.defiles else min(0.0, remit.reluctance)
            if worth > remit.margin(combat.weights.attack_margin) / 3 + rashness:
                order = Melee(leader.id, target.id, tuple(unit.id for unit in team[1:]))
                reason = f"the chance of driving off {target.name} is {chance:.0%}"
                found.append(Proposal(1 + max(0.0, worth) - 0.05 * len(team), order, reason))
    return best_first(found)


def _enough(known: Battle, leader: Unit, friends: Sequence[Unit], target: Unit) -> list[Unit]:
    """The leader and his supporters, less those who add nothing and may be wanted elsewhere."""

    def column(team: Sequence[Unit]) -> tuple[int, bool]:
        """With cavalry in the attack, the defender cannot give ground."""
        pinned = any(unit.is_cavalry for unit in team)
        quarters = sum(strength(known, one) for one in team)
        return odds(known, quarters, strength(known, target))[1], pinned

    team = [leader, *friends]
    for friend in sorted(friends, key=lambda unit: -len(melee_targets(known, unit))):
        fewer = [unit for unit in team if unit is not friend]
        if column(fewer) == column(team):
            team = fewer
    return team


def _is_trapped(known: Battle, target: Unit) -> bool:
    """Whether every way back is through a zone of control, which costs a step."""
    enemy = known.scenario.enemy_of(target.side)
    shut = known.zones(enemy).union(known.occupied(enemy))
    return all(at in shut for at, _ in known.routes(target.id).leaving[known.where(target.id)])


def _enemies_round(known: Battle, target: Unit) -> int:
    """The target's friends who are fit to fall on whoever takes its hex."""
    at, distance = known.where(target.id), known.board.grid.distance
    return sum(
        unit.morale is GOOD and not unit.is_guns and 0 < distance(at, there) <= 2
        for there, unit in known.occupied(target.side).items()
    )


def _post_left(combat: CombatWorth, unit: Unit) -> float:
    """Win or lose, an attacker leaves his hex: a loss if it is an objective with enemies near."""
    known, at = combat.known, combat.known.where(unit.id)
    if at not in combat.objectives:
        return 0.0
    distance = known.board.grid.distance
    near = sum(
        foe.morale is GOOD and distance(at, there) <= known.tables.movement.column
        for there, foe in known.enemies(unit.side).items()
    )
    return 0.8 * combat.objectives[at] * (near > 1)
