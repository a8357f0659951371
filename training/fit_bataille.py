"""Play games of Bataille, and fit the danger network or the outlook to them.

A new danger network changes how the games go, so play again before fitting the outlook.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np

from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.luck import surprises
from ai.doctrines.bataille.evaluation.outlook import mover, scale, terms
from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.weights import WEIGHTS, Weights
from rules.bataille.charge import Charge, ChargeTogether
from rules.bataille.state import Battle
from rules.bataille.units import DISORDERED, ROUTED, Unit
from rules.dice import SeededDice
from rules.match import Match, Step
from rules.pieces import Status
from rules.scenario import Scenario
from training.files import by_name, rounded, write_model
from training.fitting import (
    Array,
    Layers,
    falling_rates,
    fit_logistic,
    fresh_layers,
    lambda_returns,
    last_of_each,
    linear,
    rectified,
    train_an_epoch,
)
from training.games import BATTLES, result_for_first, scattered, training_battle
from training.options import add_out, count

SCATTER = 0.4
HIDDEN, EPOCHS, BATCH, RATE, DECAY = 16, 30, 512, 0.005, 4e-4
LEAK = 0.05
"""How hard an output below zero is still drawn toward what happened, so that it never dies."""
KEPT_BACK = 8
"""One game in so many is not learnt from, to say how good the danger network is."""
OUTLOOK_PASSES = 8


class Turn(NamedTuple):
    """One side's turn, as it is being played."""

    start: Battle
    steps: list[Step]
    inputs: dict[str, tuple[float, ...]]
    """What the danger network was told of each unit."""
    moved: list[Battle]


class Game(NamedTuple):
    dangers: list[tuple[float, ...]]
    """The network's inputs, then the loss and the riposte that followed."""
    positions: list[tuple[int, dict[str, float], dict[str, float]]]
    """For each turn, +1 if the first side moves, the outlook's terms, and the mover's luck."""
    score: float
    """Of the first side."""


def play(battle: Scenario, seed: str, characters: Sequence[Character] = ()) -> Game:
    chance, match = Random(seed), Match.begin(battle, SeededDice(seed))
    characters = characters or [_some_character(chance) for _ in battle.side_names]
    officers = dict(zip(battle.side_names, map(Officer, characters), strict=True))
    turns: list[Turn] = []
    while match.result is None:
        state, side = match.state, match.state.side
        if not turns or (turns[-1].start.turn, turns[-1].start.side) != (state.turn, side):
            turns.append(Turn(state, [], {}, [state]))
        view = match.view(side)
        order = officers[side].decide(view, chance).order
        _note(turns[-1], officers[side], state, view.state, order)
        turns[-1].steps.append(match.submit(side, order))
    first, positions = battle.side_names[0], []
    for start, steps, *_ in turns:
        luck = {kind: n / scale(start) for kind, n in surprises(start, steps, start.side).items()}
        positions.append((1 if mover(start) == first else -1, terms(start), luck))
    score = (1 + result_for_first(match)) / 2
    return Game(list(_dangers(turns, match.state)), positions, score)


def _some_character(chance: Random) -> Character:
    weights = scattered(WEIGHTS, SCATTER, chance)
    return Character(aggression=chance.uniform(-0.4, 0.6), weights=weights)


def _note(turn: Turn, officer: Officer, state: Battle, known: Battle, order: Any) -> None:
    appraisal, found = officer.appraisal, {}
    if appraisal and state.phase == "movement" and order.ends_phase:
        turn.moved.append(state)
        for at, unit in state.occupied(appraisal.side).items():
            if unit.morale is not ROUTED:
                odds = appraisal.odds.get(unit.id)
                found[unit.id] = appraisal.threats.inputs(unit, at, unit.formation, odds)
    elif appraisal and isinstance(order, Charge | ChargeTogether):
        # Under fog an enemy whom he has not seen may stand in the way of the run.
        riders, there = [known.units[id] for id in order.actors()], known.where(order.target)
        _, odds = CombatWorth(known, Weights()).charge(riders, known.units[order.target])
        for unit in riders:
            blown = unit.but(blown=True)
            found[unit.id] = appraisal.threats.inputs(blown, there, unit.formation, odds)
    turn.inputs.update({id: inputs for id, inputs in found.items() if inputs})


def _dangers(turns: Sequence[Turn], last: Battle) -> Iterator[tuple[float, ...]]:
    states = [*(turn.start for turn in turns), last, last]
    for index, (turn, reply) in enumerate(pairwise(turns)):
        before, after, later = states[index + 1 : index + 4]
        ripostes = dict.fromkeys(before.units, 0.0)
        for foe, victims in _assailants(reply).items():
            for victim in victims:
                paid = _worth(before.units[foe]) - _worth(later.units[foe])
                ripostes[victim] += paid / len(victims)
        for id, inputs in turn.inputs.items():
            yield *inputs, _worth(before.units[id]) - _worth(after.units[id]), ripostes[id]


def _assailants(turn: Turn) -> dict[str, list[str]]:
    """Each unit that charged or ended its move next to the enemy, with whom it faced."""
    state, side = turn.moved[-1], turn.start.side
    foes, neighbours = state.enemies(side), state.board.neighbours
    found = {
        unit.id: [foes[near].id for near in neighbours[at] if near in foes]
        for at, unit in state.occupied(side).items()
    }
    orders = (step.order for step in turn.steps)
    charges = (order for order in orders if isinstance(order, Charge | ChargeTogether))
    return found | {id: [charge.target] for charge in charges for id in charge.actors()}


def _worth(unit: Unit) -> float:
    if unit.status is Status.LOST:
        return 0.0
    if unit.morale is ROUTED:
        return 0.4 * unit.steps - 0.6
    return unit.steps - 1.2 * (unit.morale is DISORDERED)


def fit_danger(games: Sequence[Game]) -> dict[str, Any]:
    """By least squares."""
    rows = np.array([row for game in games for row in game.dangers], dtype=float)
    kept_back = np.array([n % KEPT_BACK == 0 for n, game in enumerate(games) for _ in game.dangers])
    raw, wanted = rows[:, :-2], rows[:, -2:]
    mean, spread = raw.mean(0), raw.std(0) + 0.05
    given, chance = (raw - mean) / spread, np.random.default_rng(0)

    def outputs(layers: Layers, cases: Array) -> Array:
        return linear(rectified(given[cases], layers["hidden"]), layers["outputs"])

    def loss(layers: Layers, cases: Array) -> Any:
        found = outputs(layers, cases)
        floored, happened = anp.maximum(found, 0), wanted[cases]
        errors = (floored - happened) ** 2 / 2 + LEAK * (floored**2 / 2 - happened * found)
        size = sum(anp.sum(matrix[:-1] ** 2) for matrix in layers.values())
        return anp.sum(errors) / len(cases) + DECAY / 2 * size

    shapes = {"hidden": (raw.shape[1] + 1, HIDDEN), "outputs": (HIDDEN + 1, 2)}
    layers = fresh_layers(shapes, chance)
    for rate in falling_rates(RATE, EPOCHS):
        cases = chance.permutation(np.flatnonzero(~kept_back))
        layers = train_an_epoch(loss, layers, cases, BATCH, rate)
    missed = np.maximum(0, outputs(layers, kept_back)) - wanted[kept_back]
    explained = 1 - (missed**2).mean(0) / wanted[kept_back].var(0)
    print(f"{len(rows)} cases; variance explained of loss and riposte: {explained.round(2)}")
    unscaled = layers["hidden"][:-1] / spread[:, None]
    hidden = np.vstack([unscaled, layers["hidden"][-1] - mean @ unscaled])
    return {"hidden": rounded(hidden), "outputs": rounded(layers["outputs"])}


def fit_outlook(games: Sequence[Game]) -> dict[str, Any]:
    """Logistic regression on TD targets from which the dice's part has been taken."""
    signs, told, lucks = zip(*(each for game in games for each in game.positions), strict=True)
    names, kinds = list(told[0]), sorted({kind for luck in lucks for kind in luck})
    sign = np.array(signs)[:, None]
    given = sign * np.array([[each[name] for name in names] for each in told])
    dice = sign * np.array([[luck.get(kind, 0.0) for kind in kinds] for luck in lucks])
    lengths = [len(game.positions) for game in games]
    scores = np.repeat([game.score for game in games], lengths)
    is_last, targets = last_of_each(lengths), scores
    for _ in range(OUTLOOK_PASSES):
        worth = fit_logistic(given, targets, ridge=1.0)
        chance = 1 / (1 + np.exp(-given @ worth))
        following = np.where(is_last, scores, np.roll(chance, -1))
        swing = dice * (chance * (1 - chance))[:, None]
        ridge = swing.T @ swing + 1e-4 * np.eye(len(kinds))
        luck = np.linalg.solve(ridge, swing.T @ (following - chance))
        targets = lambda_returns(following, is_last, swing @ luck)
    print(f"{len(scores)} positions; mean squared error: {((chance - scores) ** 2).mean():.3f}")
    return {"terms": by_name(names, worth), "luck": by_name(kinds, luck)}


def play_battles(numbers: range, each: int, edition: int) -> Iterator[Game]:
    for n in numbers:
        size = "medium" if n % 12 == 0 else "small"
        battle = training_battle("bataille", n, size, n % 10 == 9, edition)
        yield from (play(battle, f"fit/{n}/{game}") for game in range(each))


def _games_in(path: str) -> list[Game]:
    try:
        return [Game(*game) for game in json.loads(Path(path).read_bytes())]
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from error
    except (TypeError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{path} was not written by `play`") from error


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    playing = steps.add_parser("play", help="play the battles from FIRST up to STOP")
    playing.add_argument("first", type=int, metavar="FIRST")
    playing.add_argument("stop", type=int, metavar="STOP")
    playing.add_argument("--games", type=count, default=5, help="of each battle")
    playing.add_argument("--edition", type=int, choices=(1, 2), default=2)
    add_out(playing)
    fits = {"danger": fit_danger, "outlook": fit_outlook}
    for name in fits:
        fitting = steps.add_parser(name, help=f"fit the {name} to files that `play` wrote")
        fitting.add_argument("files", type=_games_in, nargs="+")
        add_out(fitting)
    options = parser.parse_args(arguments)

    if options.step == "play":
        if not 0 <= options.first < options.stop <= BATTLES:
            parser.error(f"FIRST must be below STOP, and both from 0 to {BATTLES}")
        played = play_battles(range(options.first, options.stop), options.games, options.edition)
        options.out.write_text(json.dumps(list(played)), encoding="utf-8")
        return
    games = [game for some in options.files for game in some]
    if len(games) < 2:
        parser.error("a fit needs at least two games")
    write_model(options.out, fits[options.step](games))


if __name__ == "__main__":
    main()
