"""Who is winning: the log odds of a logistic model that `training/fit_bataille.py` fits."""

from collections.abc import Iterator
from functools import cache
from math import log, sqrt, tanh

from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, power
from ai.doctrines.bataille.evaluation.threats import Threats, model_name
from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.weights import Weights
from ai.models.files import read_model
from ai.models.logistic import Logistic
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.options import WEAR
from rules.bataille.state import Battle
from rules.bataille.troops.wear import brigades, share_gone
from rules.bataille.units import DISORDERED, GOOD, ROUTED, UNLIMBERED, Unit
from rules.bataille.victory import margin, whole_strength
from rules.map.grid import Cell
from rules.pieces import Status
from rules.state import ALL

_DECIDED = 2.5
"""What a result is worth at least, so that one lucky play-out does not outweigh the rest."""
_UNDER_FIRE = 5


def fitted(state: Battle, part: str) -> Logistic:
    """The model of a position's `terms`, or that of the `luck` in a turn."""
    return _read(model_name(state, "outlook"), part)


@cache
def _read(name: str, part: str) -> Logistic:
    return Logistic(read_model(__package__, name)[part])


def log_odds(state: Battle, side: str) -> float:
    """That `side` wins from here. An enemy who is not seen counts for nothing."""
    found = fitted(state, "terms").log_odds(terms(state)) * (1 if side == mover(state) else -1)
    if state.result is None or state.result.winner is None:
        return found * (state.result is None)
    won = 1 if state.result.winner == side else -1
    return won * max(_DECIDED, won * found)


def mover(state: Battle) -> str:
    return state.active[0] if state.active and not state.result else state.scenario.side_names[0]


def scale(state: Battle) -> float:
    """The steps that an army of this battle can lose before it breaks."""
    steps = sum(unit.full_steps for unit in state.units.values())
    return max(1.0, steps * state.tables.victory.breaks_at_percent / 200)


def terms(state: Battle) -> dict[str, float]:
    """What the model is told, as the side whose turn it is sees it."""
    own = mover(state)
    other, first = state.scenario.enemy_of(own), own == state.scenario.side_names[0]
    left = max(0, state.scenario.turns - state.turn) + (1.0 if first else 0.5)
    time, late = min(1.0, left / 6), 1 / (1 + left * left / 4)
    found = {"move": 1.0, "first": 1.0 if first else -1.0}
    ours, theirs = (dict(_condition(state, side)) for side in (own, other))
    found |= {name: ours[name] - theirs[name] for name in ours}
    # Whoever moves next can punish these, or put them right.
    found |= {f"other {name}": theirs[name] for name in ("disordered", "danger", "riposte")}
    found["might"] = log((1 + _might(state, own)) / (1 + _might(state, other)))
    found["might in time"] = found["might"] * time
    # A defender is ahead and outnumbered, and without this the fit would blame being ahead.
    found["defends in time"] = _began_ahead(state, own) * time
    lead = margin(state) * found["first"] / scale(state)
    for name, value in (("lead", lead), *_objectives(state, own, other)):
        found |= {f"{name} early": value / sqrt(1 + left), f"{name} late": value * late}
    found["ahead late"] = tanh(6 * lead) * late
    return found


def _began_ahead(state: Battle, side: str) -> int:
    held = [(o.points, o.held_by) for o in state.scenario.objectives if o.held_by]
    lead = sum(points if holder == side else -points for points, holder in held)
    return (lead > 0) - (lead < 0)


def _condition(state: Battle, side: str) -> Iterator[tuple[str, float]]:
    """Each as a share of what would break it."""
    units, own, estimate = state.units_of(side), state.occupied(side), Estimate(state, side)
    whole = sum(unit.full_steps for unit in units)
    limit = max(1.0, whole * state.tables.victory.breaks_at_percent / 100)
    lost = sum(unit.full_steps - unit.steps for unit in units) / limit
    routed = sum(unit.steps for unit in own.values() if unit.morale is ROUTED) / limit
    yield "lost", lost
    yield "routed", routed
    yield "breaking", min(0.5, max(0.0, lost + routed - 0.7))
    yield "disordered", sum(u.steps for u in own.values() if u.morale is DISORDERED) / limit
    worn = _worn(state, side) if state.plays(WEAR) else 0.0
    yield "worn", worn
    yield "giving up", max(0.0, worn - 0.6)
    fit = {at: unit for at, unit in own.items() if unit.morale is not ROUTED}
    threats = Threats(state, side, CombatWorth(state, Weights()))
    dangers = [threats.danger(unit, at, unit.formation) for at, unit in fit.items()]
    yield "danger", sum(loss for loss, _ in dangers) / limit
    yield "riposte", sum(riposte for _, riposte in dangers) / limit
    yield "adrift", sum(u.steps for at, u in fit.items() if _is_adrift(state, u, at)) / limit
    near = [unit for at, unit in fit.items() if estimate.foes_near(at, _UNDER_FIRE)]
    yield "at hand", sum(power(state, unit) for unit in near if unit.is_infantry) / limit
    posted = (u for at, u in fit.items() if u.is_infantry and state.in_cover(at))
    yield "in cover", sum(unit.steps for unit in posted) / limit
    yield "unlimbered", sum(u.steps for u in fit.values() if u.formation is UNLIMBERED) / limit


def _is_adrift(state: Battle, unit: Unit, at: Cell) -> bool:
    superior = state.superior(unit.id)
    if superior is None or superior.at is None:
        return True
    return distance(at, superior.at) > state.range_of(superior)


def _worn(state: Battle, side: str) -> float:
    """Toward giving up the field, with a brigade that is nearly spent counted in part."""
    limits = state.limits_of(side)
    spent = sum(
        sum(unit.full_steps for unit in units) * min(1.0, share_gone(units) / limits.spent) ** 3
        for units in brigades(state, side).values()
    )
    return min(1.3, 100 * spent / max(1, whole_strength(state, side)) / limits.gives_up)


def _might(state: Battle, side: str) -> float:
    """Those still to come count for less."""
    return sum(
        power(state, unit) * (1.0 if unit.at is not None else 0.6 * (unit.status is Status.WAITING))
        for unit in state.units_of(side)
    )


def _objectives(state: Battle, own: str, other: str) -> Iterator[tuple[str, float]]:
    """The points with a garrison, about to change hands, and within the stronger side's reach."""
    held = falling = within_reach = 0.0
    march = POINT * max(1, state.tables.movement.column)
    for objective, holder in zip(state.scenario.objectives, state.holders[ALL], strict=True):
        worth = (objective.worth_to(own) + objective.worth_to(other)) / 2 / scale(state)
        costs = state.gait_routes(Gait.FOOT).field(objective.at)
        ours, theirs = (
            sum(
                power(state, unit) / (1 + (costs[at] / march) ** 2)
                for at, unit in state.occupied(side).items()
                if distance(at, objective.at) <= 3 * state.tables.movement.column
            )
            for side in (own, other)
        )
        within_reach += worth * (ours - theirs) / (ours + theirs + 3)
        if (guard := state.unit_at(objective.at)) and state.holds_ground(guard):
            worth *= 1 if guard.side == own else -1
            held += worth * (guard.morale is GOOD and guard.is_infantry)
            falling += worth * (guard.side != holder)
    yield "held", held
    yield "falling", falling
    yield "within reach", within_reach
