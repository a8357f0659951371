"""The process in which commanders run. It answers its supervisor, and dies with him."""

import faulthandler
import gc
import os
import pickle
import shutil
import signal
import sys
import threading
import traceback
from functools import lru_cache
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from ai.arena.job import Job, Stamp, differences, fingerprint, stamp
from ai.arena.outcome import Played
from ai.arena.plan import Fixture
from ai.arena.pulse import Pulse
from ai.arena.umpire import Cutoff, Umpire
from ai.plugins.blueprint import Blueprint
from rules.errors import MarechalError

PULSE_FILE = "pulse"
STACK_FILE = "stack"
STACK_SIGNAL = getattr(signal, "SIGUSR1", None)


class Desk:
    """Each public method is a request that the supervisor can make."""

    _job: Job

    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self._stamps: list[tuple[Blueprint, Stamp]] = []

    def stamp(self, blueprint: Blueprint) -> Stamp:
        for known, found in self._stamps:
            if known == blueprint:
                return found
        self._pulse.enter(len(self._stamps), 0)
        self._stamps.append((blueprint, stamp(blueprint)))
        self._pulse.leave()
        return self._stamps[-1][1]

    def take(self, job: Job) -> None:
        versions, _ = job.survey(self.stamp)
        if changed := differences(job.versions, versions):
            raise MarechalError(f"a worker has other versions than the run: {changed}")
        self._job = job
        self._open = lru_cache(maxsize=8)(lambda index, seed: job.grounds[index].open(seed))
        # These are read again for each game, where a Python file is loaded once.
        self._files = [f for each in job.blueprints if each.kind != "python" for f in each.files]
        self._fingerprint = fingerprint(self._files)
        gc.freeze()

    def play(self, fixture: Fixture, cutoff: Cutoff | None) -> Played:
        if fingerprint(self._files) != self._fingerprint:
            raise MarechalError(f"{' or '.join(self._files)} changed during the run")
        job, ground = self._job, self._job.grounds[fixture.scenario]
        battle = ground.battle(fixture.battle_seed)
        scenario = self._open(fixture.scenario, 0 if battle == ground.spec else fixture.battle_seed)
        umpire = Umpire(scenario, fixture, self._pulse, cutoff)
        umpire.play(job.blueprints, job.turn_seconds)
        return umpire.outcome(job.plan.names, ground.spec, battle, job.keep_records)


def main() -> None:
    folder = Path(sys.argv[1])
    # A commander that prints or reads must not reach the supervisor's pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    stack = os.open(folder / STACK_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    faulthandler.enable(stack, all_threads=False)
    if STACK_SIGNAL:
        faulthandler.register(STACK_SIGNAL, stack, all_threads=False)
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox, folder), daemon=True).start()
    desk = Desk(Pulse(folder / PULSE_FILE))
    while True:
        method, arguments = inbox.get()
        try:
            reply = "done", getattr(desk, method)(*arguments)
        except MarechalError as error:
            reply = "refused", str(error)
        except Exception:
            reply = "failed", traceback.format_exc()
        pickle.dump(reply, replies)
        replies.flush()


def _listen(requests: IO[bytes], inbox: SimpleQueue[Any], folder: Path) -> None:
    """In a thread, so that the supervisor's death is noticed in the middle of a game."""
    if STACK_SIGNAL:
        signal.pthread_sigmask(signal.SIG_BLOCK, [STACK_SIGNAL])
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if hasattr(os, "killpg"):
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)
