"""Watching one worker process, and replacing it when a commander hangs or kills it."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from ai.arena.job import Job, Stamp
from ai.arena.outcome import Fault, Played
from ai.arena.plan import Fixture
from ai.arena.pulse import NOBODY, Pulse
from ai.arena.umpire import Cutoff
from ai.arena.worker import PULSE_FILE, STACK_FILE, STACK_SIGNAL
from ai.plugins.blueprint import Blueprint
from rules.errors import MarechalError

LOADING_SECONDS = 60.0
"""For a commander's imports and constructor."""
OWN_WORK_SECONDS = 300.0
"""For a step in which no commander has a part."""

_TICK = 0.1
_ATTEMPTS = 4
_KILLS = tuple(-getattr(signal, name) for name in ("SIGKILL", "SIGTERM") if hasattr(signal, name))


class WorkerLost(Exception):
    def __init__(self, call: int, fault: Fault, killed: bool) -> None:
        super().__init__(fault.message)
        self.call, self.fault, self.killed = call, fault, killed


class Supervisor:
    """Used by one thread at a time, but any thread may close it.

    Every worker hashes strings alike, so a commander that loops over a set still repeats its games.
    """

    def __init__(self, hash_seed: int = 0) -> None:
        self._hash_seed = hash_seed
        self._lock = threading.Lock()
        self._closed = False
        self._worker = _Worker(hash_seed)

    def stamp(self, blueprint: Blueprint) -> Stamp:
        try:
            found: Stamp = self._alive().call(LOADING_SECONDS, "stamp", blueprint)
        except WorkerLost as lost:
            raise MarechalError(f"while loading, {lost}") from None
        return found

    def play_pair(self, job: Job, pair: tuple[Fixture, Fixture]) -> tuple[Played, Played]:
        return self.play(job, pair[0]), self.play(job, pair[1])

    def play(self, job: Job, fixture: Fixture) -> Played:
        cutoff: Cutoff | None = None
        for attempt in range(_ATTEMPTS):
            try:
                worker = self._briefed(job)
                played: Played = worker.call(job.plan.timeout, "play", fixture, cutoff)
            except WorkerLost as lost:
                # A kill from outside is nobody's fault, unless it comes again in the same game.
                if attempt or not lost.killed:
                    cutoff = Cutoff(0, cutoff.fault) if cutoff else Cutoff(lost.call, lost.fault)
                continue
            if cutoff is None or played.game.fault == cutoff.fault:
                return played
            cutoff = Cutoff(0, cutoff.fault)  # The game did not repeat itself.
        raise MarechalError(f"no worker survives game {fixture.number}, of seed {fixture.seed}")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._worker.end()

    def _alive(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise MarechalError("the run is over")
            if self._worker.ended:
                self._worker = _Worker(self._hash_seed)
            return self._worker

    def _briefed(self, job: Job) -> "_Worker":
        worker = self._alive()
        if worker.job is not job:
            try:
                worker.call(LOADING_SECONDS, "take", job)
            except WorkerLost as lost:
                if lost.killed:
                    raise WorkerLost(0, Fault("rules", None, str(lost)), killed=True) from None
                raise MarechalError(f"while loading the commanders, {lost}") from None
            worker.job = job
        return worker


class _Worker:
    """A fresh interpreter, so nothing depends on how multiprocessing would start one."""

    def __init__(self, hash_seed: int) -> None:
        self.job: Job | None = None
        self.ended = False
        self._lock = threading.Lock()
        self._folder = tempfile.TemporaryDirectory(prefix="marechal-", ignore_cleanup_errors=True)
        self._pulse = Pulse(Path(self._folder.name, PULSE_FILE))
        self._pulse.leave()
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = subprocess.Popen(
            [sys.executable, "-Pc", "from ai.arena.worker import main; main()", self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": path},
            start_new_session=True,
        )
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def call(self, patience: float, method: str, *arguments: Any) -> Any:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it is dead, the wait says how it died.
            pickle.dump((method, arguments), self._process.stdin)
            self._process.stdin.flush()
        status, value = self._wait(patience)
        if status == "refused":
            raise MarechalError(value)
        if status == "failed":
            raise RuntimeError(f"a worker failed:\n{value}")
        return value

    def end(self) -> None:
        """Kill it, and whatever it has started."""
        with self._lock:
            if self.ended:
                return
            self.ended = True
            if hasattr(os, "killpg"):
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            assert self._process.stdin
            with suppress(OSError):
                self._process.stdin.close()
            self._folder.cleanup()

    def _wait(self, patience: float) -> tuple[str, Any]:
        # Counting ticks, and not reading a clock, forgives a machine that was put to sleep.
        last, ticks = self._pulse.read(), 0
        while True:
            with suppress(Empty):
                reply = self._replies.get(timeout=_TICK)
                if reply[0] != "gone":
                    return reply
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
            if (status := self._process.poll()) is not None:
                raise self._lost(status, 0)
            now = self._pulse.read()
            last, ticks = now, ticks + 1 if now == last else 0
            limit = OWN_WORK_SECONDS if now[1] == NOBODY else patience
            if ticks * _TICK >= limit:
                self._ask_for_stack()
                raise self._lost(None, limit)

    def _lost(self, status: int | None, limit: float) -> WorkerLost:
        call, side = self._pulse.read()
        stack = self._stack()
        self.end()
        if status is None:
            message = f"no answer came in {limit:g} seconds"
        elif status < 0:
            message = f"the process died of signal {-status} ({signal.strsignal(-status)})"
        else:
            message = f"the process exited with status {status}"
        if side == NOBODY:
            fault = Fault.of("rules", None, message, stack)
        else:
            fault = Fault.of("hung" if status is None else "exited", side, message, stack)
        return WorkerLost(call, fault, killed=status in _KILLS)

    def _ask_for_stack(self) -> None:
        if STACK_SIGNAL:
            self._process.send_signal(STACK_SIGNAL)
            for _ in range(50):
                if " in <module>" in self._stack():
                    break
                time.sleep(_TICK / 5)

    def _stack(self) -> str:
        with suppress(OSError):
            return Path(self._folder.name, STACK_FILE).read_text(errors="replace")
        return ""

    def _listen(self, replies: IO[bytes]) -> None:
        with replies, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(replies))
        self._replies.put(("gone", None))
