"""The ladder's figures for bataille, as benchmarks/README.md gives them.

    python benchmarks/ladder.py                 every match
    python benchmarks/ladder.py rush couriers   some of them
    python benchmarks/ladder.py time            thinking time alone

The arena draws its battles from hashed seeds, and so not from those that training uses.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from ai.arena import run_arena
from ai.arena.outcome import Game
from ai.game import play_on
from ai.registry import load_commander
from client_protocol.scenarios import load_scenario
from rules.dice import SeededDice
from rules.match import Match

SMALL = "generated:bataille:size=small"
EXPLOITS = Path(__file__).parents[1] / "examples" / "exploits"
SCRIPTS = ("ball_of_columns", "ride_round", "grand_battery", "flag_run", "commander_hunt")
MEDIUM, LARGE = "generated:bataille", ("halle", "quatre-bras")
MATCHES = {
    "rush": ("steady", "rush", SMALL, None),
    "rush-fog": ("steady", "rush", SMALL, True),
    "random": ("steady", "random", "halle", None),
    **{
        name + suffix: ("steady", f"steady:{name}=false", battles, None)
        for name in ("couriers", "charges", "retreats")
        for suffix, battles in (("", LARGE), ("-small", SMALL))
    },
    "bold": ("steady", "bold", SMALL, None),
    "wary": ("steady", "wary", SMALL, None),
    "cadet": ("cadet", "rush", SMALL, None),
    "captain": ("captain", "cadet", SMALL, None),
    "steady": ("steady", "captain", SMALL, None),
    **{
        "strategist" + f"-{name}" * (name != "steady") + suffix: ("strategist", name, battles, None)
        for name in ("steady", "bold", "wary")
        for suffix, battles in (("", SMALL), ("-medium", MEDIUM))
    },
    **{
        name + suffix: (str(EXPLOITS / f"{name}.py"), victim, SMALL, None)
        for name in SCRIPTS
        for suffix, victim in (("", "strategist"), ("-steady", "steady"))
    },
}
DEGREES = {"narrow": 2 / 3, "clear": 5 / 6, "decisive": 1.0}
"""What the winner scores when the degree of his victory is counted. The loser has the rest."""


def by_degree(game: Game, commander: str) -> float:
    if game.winner is None:
        return 0.5
    share = DEGREES[game.degree or "decisive"]
    return share if game.winner.commander == commander else 1 - share


def measure(name: str, games: int, seed: int, workers: int | None, edition: int) -> None:
    first, second, scenario, fog = MATCHES[name]
    results = run_arena(
        [first, second], scenario, games=games, seed=seed, fog=fog, workers=workers, edition=edition
    )
    low, high = results.pairs.score_interval
    print(
        f"{first} against {second}, {scenario}{' under fog' if fog else ''}: {results.score:.1%} "
        f"({low:.1%} to {high:.1%}) in {results.games} games, {results.faults} faults"
    )
    if edition == 2:
        counted = fmean(by_degree(game, results.names[0]) for game in results.each_game())
        print(f"  {counted:.1%} with the degree of victory counted", flush=True)
    for commander in results.names:
        tally: Counter[str] = Counter()
        for game in results.each_game():
            tally.update(next(side.tally for side in game.sides if side.commander == commander))
        in_command = tally.pop("in_command", 0) / max(1, tally.pop("units", 0))
        means = ", ".join(f"{key} {total / results.games:.1f}" for key, total in tally.items())
        print(f"  {commander}: {in_command:.1%} in command; a game: {means}", flush=True)


def thinking(commander: str, battle: str, turns: int, edition: int) -> None:
    """The processor time of the first side's whole turn, orders included, against `steady`."""
    scenario = load_scenario(battle, edition=edition)
    side, enemy = scenario.side_names
    players = {side: load_commander(commander), enemy: load_commander("steady")}
    match, seconds = Match.begin(scenario, SeededDice("time")), list[float]()
    while match.result is None and len(seconds) < turns:
        start = time.process_time()
        play_on(match, players, f"time {len(seconds)}", lambda match: enemy in match.state.active)
        seconds.append(time.process_time() - start)
        play_on(match, players, "time", lambda match: side in match.state.active)
    print(
        f"{commander} at {battle}, {len(seconds)} turns: "
        f"mean {fmean(seconds):.2f} s, longest {max(seconds):.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MATCH", default=[*MATCHES, "time"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1225)
    parser.add_argument("--edition", type=int, choices=(1, 2), default=2)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if strays := set(options.names) - {*MATCHES, "time"}:
        parser.error(
            f"no match named {', '.join(sorted(strays))}; try {', '.join(MATCHES)} or time"
        )
    for name in options.names:
        if name != "time":
            measure(name, options.games, options.seed, options.workers, options.edition)
            continue
        for commander in ("steady", "strategist"):
            for battle in ("halle", "auerstedt"):
                thinking(commander, battle, 8, options.edition)


if __name__ == "__main__":
    main()
