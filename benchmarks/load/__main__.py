"""The server under load, against a bare websockets server and boardgame.io in the same run.

    python benchmarks/load [--only throughput | pace] [--seconds 10]

Each server has a process of its own, on loopback, and this one holds the clients. boardgame.io is
installed with npm into a temporary folder, and is left out where Node is absent.
"""

import argparse
import asyncio
import gc
import os
import platform
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import players
import psutil
import uvloop
from attrs import frozen
from players import Player, Script, Tally

from client_protocol.scenarios import load_scenario

HERE = Path(__file__).parent
BOARDGAME = "boardgame.io@0.50.2"
PAUSE = 5.0
THINKERS = 4


@frozen
class Served:
    address: str
    process: psutil.Process

    def kibibytes(self) -> float:
        return float(self.process.memory_info().rss) / 1024

    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def served(*command: str | Path, folder: str | None = None) -> Iterator[Served]:
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment
    ) as process:
        try:
            assert process.stdout is not None
            line = next(line for line in process.stdout if line.startswith("listening on"))
            yield Served(line.split()[-1], psutil.Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def marechal(games: int) -> Iterator[Served]:
    # Not in the temporary folder, which may be in memory, where a commit costs nothing.
    with (
        TemporaryDirectory(prefix=".load-", dir=".") as data,
        served(sys.executable, HERE / "servers.py", "marechal", data, str(games)) as server,
    ):
        yield server


async def ceiling(matches: int, seconds: float, orders: Script) -> float:
    with served(sys.executable, HERE / "servers.py", "bare") as server:
        tables = await players.bare_tables(server.address, matches, orders)
        cpu = server.cpu()
        tally = await players.play(tables, seconds)
        each = 1e6 * (server.cpu() - cpu) / len(tally.replies)
    print(f"bare websockets   {tally.rate:7,.0f} messages a second; {each:,.0f} µs of CPU each")
    return tally.rate


def boardgame(matches: int, seconds: float) -> float | None:
    if not (shutil.which("node") and shutil.which("npm")):
        print("boardgame.io      left out: Node is not installed")
        return None
    with TemporaryDirectory() as folder:
        install = ("npm", "install", "--silent", "--no-audit", "--ignore-scripts", "--prefix", ".")
        if subprocess.run((*install, BOARDGAME), cwd=folder, check=False).returncode:
            print("boardgame.io      left out: npm could not install it")
            return None
        script = shutil.copy(HERE / "boardgame.cjs", folder)
        with served("node", script, "serve", folder=folder) as server:
            idle, port = server.kibibytes(), server.address.strip("/").rpartition(":")[2]
            play = ("node", script, "play", port, str(matches), str(seconds))
            with subprocess.Popen(play, stdout=subprocess.PIPE) as clients:
                assert clients.stdout is not None
                clients.stdout.readline()  # All are seated.
                cpu, rate = server.cpu(), float(clients.stdout.readline())
                each = 1e6 * (server.cpu() - cpu) / (rate * seconds)
                memory = (server.kibibytes() - idle) / matches
    print(
        f"boardgame.io      {rate:7,.0f} moves a second, in memory; {memory:,.0f} KiB a match;"
        f" {each:,.0f} µs of CPU a move"
    )
    return rate


async def throughput(matches: int, seconds: float, scripts: Sequence[Script]) -> float:
    with marechal(len(scripts)) as server:
        idle = server.kibibytes()
        tables = await players.marechal_tables(server.address, matches, scripts)
        cpu = server.cpu()
        tally = await players.play(tables, seconds)
        each = 1e6 * (server.cpu() - cpu) / len(tally.replies)
        memory = (server.kibibytes() - idle) / matches
    print(
        f"marechal          {tally.rate:7,.0f} durable orders a second; {memory:,.0f} KiB a match;"
        f" {each:,.0f} µs of CPU an order; {tally.errors} errors;"
        f" {len(tally.replies) // matches} of about {len(scripts[0])} orders in each match"
    )
    return tally.rate


async def pace(matches: int, seconds: float, scripts: Sequence[Script]) -> None:
    with marechal(len(scripts)) as server:
        idle = server.kibibytes()
        tables = await players.marechal_tables(server.address, matches, scripts)
        gc.disable()  # A pause in this process would be charged to the server.
        alone = await players.play(tables, seconds, PAUSE)
        show(f"{matches:,} matches", alone)
        print(f"{'':18}{(server.kibibytes() - idle) / matches:,.0f} KiB a match")
        thinkers = [asyncio.create_task(think(server.address)) for _ in range(THINKERS)]
        while len(server.process.children()) < THINKERS:
            await asyncio.sleep(0.1)
        beside = await players.play(tables, seconds, PAUSE)
        for thinker in thinkers:
            thinker.cancel()
        show(f"+ {THINKERS} strategists", beside)
    ratio = beside.percentile(0.99) / alone.percentile(0.99)
    print(f"{'':18}99th percentile × {ratio:.1f}")


async def think(address: str) -> None:
    """Keep one strategist thinking: in a match between two, one always is."""
    host = await Player.at(address)
    seats = dict.fromkeys(load_scenario(players.SCENARIO).side_names, "strategist")
    while True:
        made = await host.request(type="create", scenario=players.SCENARIO, seats=seats)
        key = {"match": made["match"], "token": made["watch"]}
        while not (await host.request(type="status", matches=[key]))["matches"][0]["result"]:
            await asyncio.sleep(0.5)


def show(name: str, tally: Tally) -> None:
    median, tail = (1000 * tally.percentile(share) for share in (0.5, 0.99))
    print(
        f"{name:18}{len(tally.replies):,} replies, {tally.errors} errors;"
        f" median {median:.1f} ms, 99% within {tail:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("throughput", "pace"))
    parser.add_argument("--seconds", type=float, default=10.0)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--paced-matches", type=int, default=2000)
    parser.add_argument("--games", type=int, default=8, help="different games among the matches")
    parser.add_argument("--commander", default="steady", help="who played them")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}")
    with ProcessPoolExecutor() as pool:
        scripts = list(
            pool.map(players.script, range(options.games), [options.commander] * options.games)
        )
    matches, seconds = options.matches, options.seconds
    if options.only in (None, "throughput"):
        top = uvloop.run(ceiling(matches, seconds / 2, scripts[0]))
        peer = boardgame(matches, seconds)
        ours = uvloop.run(throughput(matches, seconds, scripts))
        against = f", {ours / peer:.2f} × boardgame.io" if peer else ""
        print(f"{'':18}{ours / top:.2f} × the ceiling{against}")
    if options.only in (None, "pace"):
        uvloop.run(pace(options.paced_matches, seconds, scripts))


if __name__ == "__main__":
    main()
