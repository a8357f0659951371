"""Playing a match between commanders, with no server."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from ai.commander import Commander, as_decision
from rules.dice import SeededDice
from rules.match import Match
from rules.scenario import Scenario


def play_game(scenario: Scenario, commanders: Mapping[str, Commander], seed: str) -> Match[Any]:
    """A whole game. `commanders` are by side."""
    match = Match.begin(scenario, SeededDice(seed))
    play_on(match, commanders, seed)
    return match


def play_on(
    match: Match[Any],
    commanders: Mapping[str, Commander],
    seed: str,
    until: Callable[[Match[Any]], bool] = lambda match: False,
) -> None:
    """Give orders until the match ends or `until` holds. `commanders` are by seat."""
    chance: dict[str, Random] = defaultdict(lambda: Random(f"{seed}/{len(chance)}"))
    while match.result is None and not until(match):
        seat = match.waiting_for[0]
        decision = as_decision(commanders[seat].decide(match.view(seat), chance[seat]))
        match.submit(seat, decision.order, decision.reason)
