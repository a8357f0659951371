"""Standing orders: who should stand when attacked, and who should get out of the way."""

from collections.abc import Iterator

from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.estimate import is_fresh_horse
from ai.doctrines.bataille.evaluation.threats import Threats
from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.weights import weights_of
from ai.tools.behaviours import Proposal
from rules.bataille.options import FACING
from rules.bataille.standing_orders import Occasion, StandingOrder
from rules.bataille.state import Battle
from rules.bataille.units import GOOD, LINE, ROUTED, Reaction, Unit
from rules.command.delegation import Task
from rules.view import View

_UNREADY = 1.5
"""In steps: what it costs to await an attack, for any but a steady line with its flanks safe."""


def set_reactions(view: View[Battle], id: str, appraisal: Appraisal) -> Iterator[Proposal]:
    unit = view.state.units.get(id)
    if unit is None or unit.at is None or not _has_a_choice(appraisal.threats, unit):
        return
    task = appraisal.course(unit).remit.task
    urge = _urge_to_give_ground(appraisal.threats, unit)
    urge -= unit.at == task.place and task.task is Task.HOLD
    if id in task.yielding:
        urge = 1.0
    # Between the two limits the order stays as it is, which saves giving it again and again.
    if urge > 0.1 and not unit.gives_ground:
        order = StandingOrder(id, Occasion.MELEE, "give-ground")
        yield Proposal(1, order, "an attack here would come at bad odds")
    elif urge < -0.3 and unit.gives_ground:
        yield Proposal(1, StandingOrder(id, Occasion.MELEE, "stand"), "it can hold its ground")
    wanted = _answer_to_a_charge(unit)
    if unit.when_charged is not wanted and appraisal.approaches.to(unit.at).chargers:
        spent = wanted is Reaction.FALL_BACK
        reason = "it is in no state to meet a charge" if spent else "it is fit to meet a charge"
        yield Proposal(1, StandingOrder(id, Occasion.CHARGED, wanted.value), reason)


def guess_reactions(state: Battle, enemy: str) -> None:
    """Give his units, in an imagined match, the standing orders that a sound player would have."""
    threats = Threats(
        state, enemy, CombatWorth(state, weights_of(Character(), state.plays(FACING)))
    )
    units = [unit for unit in state.occupied(enemy).values() if _has_a_choice(threats, unit)]
    for unit, urge in [(unit, _urge_to_give_ground(threats, unit)) for unit in units]:
        state.change(unit.id, gives_ground=urge > 0, when_charged=_answer_to_a_charge(unit))


def _has_a_choice(threats: Threats, unit: Unit) -> bool:
    if unit.at is None or unit.is_guns or unit.morale is ROUTED:
        return False
    approach = threats.approaches.to(unit.at)
    return bool(approach.pool or approach.chargers)


def _urge_to_give_ground(threats: Threats, unit: Unit) -> float:
    """How much more a melee would cost it than a morale check and its hex."""
    assert unit.at is not None
    combat, approach = threats.combat, threats.approaches.to(unit.at)
    leaving = combat.shock(unit) + 0.4 * max(0.0, approach.sides - 3) + combat.weights.give_ground
    leaving += combat.objectives.get(unit.at, 0.0) + 0.5 * threats.known.in_cover(unit.at)
    flank = 0.0
    if threats.known.plays(FACING):
        flank = threats.open_flank(unit, unit.at, unit.formation, approach)
        is_a_steady_line = unit.formation is LINE and unit.morale is GOOD
        leaving -= _UNREADY * (flank if is_a_steady_line else 1.0)
    return threats.melee_loss(unit, unit.at, unit.formation, flank) - leaving


def _answer_to_a_charge(unit: Unit) -> Reaction:
    if not unit.is_cavalry:
        return unit.when_charged
    return Reaction.COUNTERCHARGE if is_fresh_horse(unit) else Reaction.FALL_BACK
