"""How much the dice have favoured a side, so that a play-out can be judged without them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ai.doctrines.bataille.evaluation.outlook import fitted, log_odds, scale
from ai.models.logistic import expected_result
from rules.bataille.charge import SquareTried
from rules.bataille.closing import VolleyFaced
from rules.bataille.fire import Fired
from rules.bataille.mechanics.rolls import chance_of_at_least
from rules.bataille.melee import OUTCOMES, MeleeFought, outcome_chances
from rules.bataille.state import Battle
from rules.bataille.troops.morale import roll_needed
from rules.bataille.troops.piece_events import MoraleChanged, MoraleChecked
from rules.bataille.units import GOOD, ROUTED, UNLIMBERED, Unit
from rules.events import Event
from rules.match import Match, Step
from rules.orders import Modifier

Surprise = tuple[str, str, float]
"""What befell a side, the side, and by how much more often than the odds promised."""


def luck(start: Battle, steps: Iterable[Step], side: str) -> float:
    """What the dice since `start` have added to the log odds that `side` wins."""
    return fitted(start, "luck").log_odds(surprises(start, steps, side)) / scale(start)


def merit(match: Match[Battle], side: str) -> float:
    """The result of a whole game, from -1 to 1, less what the dice did for it."""
    assert match.result is not None
    found = 0.0 if match.result.winner is None else 1.0 if match.result.winner == side else -1.0
    replay = Match.resume(match.scenario, match.dice.copy(), match.steps[:1])
    start, steps = replay.state, list[Step]()
    for step in match.steps[1:]:
        replay.replay(step)
        steps.append(step)
        if replay.result or replay.state.active != start.active:
            if lucky := luck(start, steps, side):
                found -= lucky * (1 - expected_result(log_odds(start, side)) ** 2) / 2
            start, steps = replay.state, []
    return found


def surprises(start: Battle, steps: Iterable[Step], side: str) -> dict[str, float]:
    """By kind of misfortune, how much more of it the enemy met than `side`. Each averages zero."""
    units, found = dict(start.units), defaultdict[str, float](float)
    for event in (event for step in steps for event in step.events):
        if isinstance(event, MoraleChanged):
            units[event.piece] = units[event.piece].but(morale=event.morale)
        for kind, victim, excess in _surprises(start, units, event):
            found[kind] += -excess if victim == side else excess
    return found


def _surprises(state: Battle, units: dict[str, Unit], event: Event[Battle]) -> Iterator[Surprise]:
    if isinstance(event, Fired):
        target = units[event.target]
        yield f"hit_{target.morale}", target.side, event.steps - event.expected
    elif isinstance(event, MoraleChecked):
        unit, terms = units[event.piece], [(m.name, m.value) for m in event.modifiers]
        excess = chance_of_at_least(roll_needed(state, terms)) - event.passed
        yield f"{event.occasion}_{unit.morale}", unit.side, excess
    elif isinstance(event, VolleyFaced):
        yield "halted", units[event.attackers[0]].side, event.steps - event.expected
    elif isinstance(event, SquareTried):
        needed = state.tables.charge.square_at - total_of(event.modifiers)
        yield "caught", units[event.piece].side, chance_of_at_least(needed) - event.formed
    elif isinstance(event, MeleeFought) and units[event.defender].morale is not ROUTED:
        unit, result = units[event.defender], OUTCOMES.index(event.outcome)
        chances = outcome_chances(state, total_of(event.modifiers), unit)
        charged = unit.is_infantry and any(m.name == "charge" for m in event.modifiers)
        brittle = unit.morale is not GOOD or unit.formation is UNLIMBERED or charged
        kinds = "engaged", "routed" if brittle else "thrown", "crushed" if brittle else "broken"
        for least, kind in enumerate(kinds, 1):
            yield kind, unit.side, (result >= least) - sum(chances[least:])


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)
