"""Tune a doctrine's weights by SPSA: nudge them all at random, and move toward the winner.

The result is a character file.
"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import tomli_w

from ai.characters import CHARACTER_FORMAT
from ai.commander import Commander
from ai.doctrine import doctrine_for
from ai.game import play_game
from ai.ladder import Rush, Steady, character_from_file
from rules.errors import MarechalError
from rules.scenario import Scenario
from training.games import BATTLES, training_battle
from training.options import add_out, count

NUDGE = 1.6
"""Each weight is multiplied by this for one commander, and divided by it for the other."""
AGAINST_RUSH = 15
"""Every fifteenth pair is against the yardstick, so that it does not learn to beat only itself."""


def outcome(battle: Scenario, side: str, own: Commander, other: Commander, seed: str) -> float:
    """From -1 to 1, by the doctrine's own judgement, which is less noisy than the result."""
    match = play_game(battle, {side: own, battle.enemy_of(side): other}, seed)
    doctrine = doctrine_for(battle.rules.name)
    if hasattr(doctrine, "merit"):
        return float(doctrine.merit(match, side))
    return doctrine.evaluate(match.state, side)


def lead(battle: Scenario, up: Mapping[str, float], down: Mapping[str, float], pair: int) -> float:
    """How much better `up` does than `down`, over two games with the same dice."""
    seed = f"tune/{pair}"
    if pair % AGAINST_RUSH == 0:
        side = battle.side_names[pair % 2]
        better, worse = (outcome(battle, side, Steady(weights=w), Rush(), seed) for w in (up, down))
        return (better - worse) / 2
    sides = battle.side_names
    return (
        sum(outcome(battle, s, Steady(weights=up), Steady(weights=down), seed) for s in sides) / 2
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules")
    parser.add_argument("--pairs", type=count, default=1000)
    parser.add_argument("--battles", type=count, default=60, help=f"at most {BATTLES}")
    parser.add_argument("--size", default="small")
    parser.add_argument("--edition", type=int, choices=(1, 2))
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--start", type=Path, help="a character file to go on from")
    add_out(parser)
    options = parser.parse_args(arguments)

    if options.battles > BATTLES:
        parser.error(f"there are only {BATTLES} battles to train on")
    try:
        weights = dict(doctrine_for(options.rules).weights)
        if options.start:
            weights |= character_from_file(options.start).character.weights
        numbers = range(options.battles)
        battles = [
            training_battle(options.rules, n, options.size, n % 5 == 4, options.edition)
            for n in numbers
        ]
    except MarechalError as error:
        parser.error(str(error))
    chance = Random(str(weights))
    for pair in range(options.pairs):
        signs = {name: chance.choice((-1, 1)) for name in weights}
        up = {name: value * NUDGE ** signs[name] for name, value in weights.items()}
        down = {name: value / NUDGE ** signs[name] for name, value in weights.items()}
        step = 1 + options.rate
        gain = lead(chance.choice(battles), up, down, pair)
        weights = {name: value * step ** (gain * signs[name]) for name, value in weights.items()}
        rounded = {name: round(value, 3) for name, value in weights.items()}
        options.out.write_text(tomli_w.dumps({"format": CHARACTER_FORMAT, "weights": rounded}))
    print(options.out.read_text())


if __name__ == "__main__":
    main()
