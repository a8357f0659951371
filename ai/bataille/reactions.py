"""Standing orders: who should stand when attacked, and who should get out of the way."""

from collections.abc import Iterator

from ai.bataille.field import Field
from ai.tools.behaviours import Proposal
from rules.bataille.battle import Battle
from rules.bataille.standing_orders import Occasion, StandingOrder
from rules.bataille.units import GOOD, ROUTED, Reaction
from rules.command.delegation import Task
from rules.view import View


def set_reactions(view: View[Battle], id: str, field: Field) -> Iterator[Proposal]:
    known, unit = view.state, view.state.units.get(id)
    if unit is None or unit.at is None or unit.is_guns or unit.morale is ROUTED:
        return
    threats, at = field.threats, unit.at
    approach = threats.approach(at, known.occupied(unit.side))
    if not approach[0]:
        return
    loss = threats.melee_loss(unit, at, unit.formation, approach)
    limit = field.weights.give_ground + field.stakes.objectives.get(at, 0.0)
    duty = field.errand(unit).duty
    limit += 0.5 * known.in_cover(at) + (at == duty.place and duty.task is Task.HOLD)
    # Between the two limits the order stays as it is, which saves giving it again and again.
    if loss > limit + 0.1 and not unit.gives_ground:
        order = StandingOrder(id, Occasion.MELEE, "give-ground")
        yield Proposal(1, order, "an attack here would come at bad odds")
    elif loss < limit - 0.3 and unit.gives_ground:
        yield Proposal(1, StandingOrder(id, Occasion.MELEE, "stand"), "it can hold its ground")
    if unit.is_cavalry and threats.horse[at]:
        spent = unit.blown or unit.morale is not GOOD
        wanted = Reaction.FALL_BACK if spent else Reaction.COUNTERCHARGE
        if unit.when_charged is not wanted:
            reason = "it is in no state to meet a charge" if spent else "it is fit to meet a charge"
            yield Proposal(1, StandingOrder(id, Occasion.CHARGED, wanted.value), reason)
