"""How often the first side wins a generated battle, with the same commander on both sides.

python benchmarks/balance.py [--rules bataille] [--size small] [--games 20] [--first-seed 100]
"""

import argparse

from ai.game import play_game
from ai.registry import named_commander
from client_protocol.scenarios import load_scenario
from rules.generator.request import Kind


def outcome(spec: str, commander: str) -> str:
    scenario = load_scenario(spec)
    first, second = sides = scenario.side_names
    result = play_game(scenario, {side: named_commander(commander) for side in sides}, spec).result
    assert result is not None
    return {first: "won", second: "lost", None: "drawn"}[result.winner]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rules", default="bataille")
    parser.add_argument("--size", default="small")
    parser.add_argument("--commander", default="steady")
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=100)
    options = parser.parse_args()
    for kind in Kind:
        seeds = range(options.first_seed, options.first_seed + options.games)
        specs = (f"generated:{options.rules}:{s}:size={options.size}:kind={kind}" for s in seeds)
        found = [outcome(spec, options.commander) for spec in specs]
        counts = ", ".join(f"{word} {found.count(word)}" for word in ("won", "drawn", "lost"))
        print(f"{kind:10} {counts}", flush=True)


if __name__ == "__main__":
    main()
