"""Today's `steady` against the bataille officer of an earlier commit, under today's rules.

python benchmarks/earlier.py COMMIT --edition 1 --games 200
"""

import importlib
import math
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from ai.doctrine import Character
from ai.game import play_game
from ai.ladder import Steady
from client_protocol.scenarios import load_scenario

PACKAGE, RENAMED = "ai.doctrines.bataille", "earlier_doctrine"


def git(*arguments: str) -> str:
    root = Path(__file__).parents[1]
    return subprocess.check_output(["git", *arguments], cwd=root, encoding="utf-8")


def unpack(commit: str, folder: Path) -> None:
    """The doctrine under another name, so that both can be imported."""
    inside = PACKAGE.replace(".", "/")
    for name in git("ls-tree", "-r", "--name-only", commit, inside).splitlines():
        path = folder / RENAMED / Path(name).relative_to(inside)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(git("show", f"{commit}:{name}").replace(PACKAGE, RENAMED), "utf-8")


def pair(folder: str, edition: int, number: int) -> float:
    """Today's score in one small battle, played from both sides with the same dice."""
    if folder not in sys.path:
        sys.path.append(folder)
    doctrine = importlib.import_module(RENAMED).DOCTRINE
    scenario = load_scenario(f"generated:bataille:{number}:size=small", edition=edition)
    scores = []
    for side in scenario.side_names:
        players = {side: Steady(), scenario.enemy_of(side): doctrine.officer(Character())}
        result = play_game(scenario, players, f"earlier {number}").result
        assert result is not None
        scores.append(0.5 if result.winner is None else result.winner == side)
    return fmean(scores)


def main() -> None:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit")
    parser.add_argument("--edition", type=int, choices=(1, 2), default=2)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=7000, help="of the first battle")
    options = parser.parse_args()
    if options.games < 4:
        parser.error("it needs at least 4 games")
    numbers = range(options.seed, options.seed + options.games // 2)
    with TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        unpack(options.commit, Path(folder))
        pairs = list(pool.map(partial(pair, folder, options.edition), numbers))
    error = 1.96 * stdev(pairs) / math.sqrt(len(pairs))
    print(f"steady scores {fmean(pairs):.1%} ± {error:.1%} in {2 * len(pairs)} games")


if __name__ == "__main__":
    main()
