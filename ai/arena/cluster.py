"""Playing on Dask distributed. Each of its threads supervises a worker, as a local run does."""

import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from attrs import evolve, frozen

from ai.arena.job import Job
from ai.arena.outcome import Played
from ai.arena.plan import Fixture
from ai.arena.pool import Promise
from ai.arena.supervisor import Supervisor
from ai.plugins.blueprint import copy_under
from rules.errors import MarechalError

MAX_SHIPPED_BYTES = 256 * 2**20
CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60
IDLE_SECONDS = 60
"""After this long without a game, a run's processes leave a Dask worker: its client has died."""


@frozen
class Shipment:
    key: str
    job: Job
    files: dict[str, tuple[bytes, int]]
    """The content and the mode of each of the commanders' files, by its path on the client."""


class ClusterPool:
    def __init__(self, address: str, job: Job, files: Sequence[str]) -> None:
        paths = [Path(file) for file in files]
        if sum(path.stat().st_size for path in paths) > MAX_SHIPPED_BYTES:
            raise MarechalError(f"at most {MAX_SHIPPED_BYTES >> 20} MiB of files go to a cluster")
        contents = {str(path): (path.read_bytes(), path.stat().st_mode) for path in paths}
        self._key = uuid4().hex
        self._client = _connect(address)
        self._size, self._sized_at = 1, 0.0
        # The result of a task, unlike scattered data, is made again when its worker is lost.
        shipment = Shipment(self._key, job, contents)
        self._shipment = self._client.submit(_deliver, shipment, pure=False)

    @property
    def size(self) -> int:
        """It follows a cluster that grows."""
        if time.monotonic() > self._sized_at + 5:
            self._size = max(1, sum(self._client.nthreads().values()))
            self._sized_at = time.monotonic()
        return self._size

    def submit(self, pair: tuple[Fixture, Fixture]) -> Promise:
        first = -pair[0].number
        return _Task(self._client.submit(_play, self._shipment, pair, pure=False, priority=first))

    def close(self) -> None:
        with suppress(Exception):  # The scheduler may be what ended the run.
            self._client.cancel(self._shipment)
            self._client.run(_end_run, self._key, on_error="ignore")
        self._client.close()


@frozen
class _Task:
    future: Any

    def result(self) -> tuple[Played, Played]:
        try:
            played: tuple[Played, Played] | str = self.future.result()
        except Exception as error:
            raise MarechalError(f"the cluster failed: {error!r}") from error
        if isinstance(played, str):
            raise MarechalError(f"on the cluster: {played}")
        return played


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise MarechalError("a cluster needs Dask: pip install 'marechal[cluster]'") from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise MarechalError(f"no Dask scheduler answers at `{address}`: {error}") from None
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
    except TimeoutError:
        client.close()
        raise MarechalError(f"the Dask scheduler at `{address}` has no workers") from None
    return client


class _Camp:
    """One run's files and processes on one Dask worker."""

    def __init__(self, shipment: Shipment) -> None:
        from distributed import get_worker

        # Dask clears its own scratch space, even after a worker that was killed.
        self._folder = tempfile.TemporaryDirectory(
            dir=get_worker().local_directory, ignore_cleanup_errors=True
        )
        root = Path(self._folder.name)
        for file, (content, mode) in shipment.files.items():
            path = copy_under(root, file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(mode & 0o777)
        blueprints = tuple(blueprint.under(root) for blueprint in shipment.job.blueprints)
        self.job = evolve(shipment.job, blueprints=blueprints)
        self.supervisors: dict[int, Supervisor] = {}
        self.busy, self.last_used = 0, time.monotonic()

    def strike(self) -> None:
        for supervisor in self.supervisors.values():
            supervisor.close()
        self._folder.cleanup()


_camps: dict[str, _Camp] = {}
_ended: set[str] = set()
_lock = threading.RLock()


def _deliver(shipment: Shipment) -> Shipment:
    return shipment


def _play(shipment: Shipment, pair: tuple[Fixture, Fixture]) -> tuple[Played, Played] | str:
    """The games, or why they were refused."""
    with _lock:
        if shipment.key in _ended:
            return "the run is over"
        if shipment.key not in _camps:
            _camps[shipment.key] = _Camp(shipment)
            threading.Thread(target=_strike_when_idle, args=(shipment.key,), daemon=True).start()
        camp, thread = _camps[shipment.key], threading.get_ident()
        if thread not in camp.supervisors:
            camp.supervisors[thread] = Supervisor()
        camp.busy += 1
    try:
        return camp.supervisors[thread].play_pair(camp.job, pair)
    except MarechalError as error:
        return str(error)
    finally:
        with _lock:
            camp.busy, camp.last_used = camp.busy - 1, time.monotonic()


def _end_run(key: str) -> None:
    """A task that was cancelled may start all the same, and must not pitch the camp again."""
    with _lock:
        _ended.add(key)
        _strike_camp(key)


def _strike_camp(key: str) -> None:
    with _lock:
        if camp := _camps.pop(key, None):
            camp.strike()


def _strike_when_idle(key: str) -> None:
    while camp := _camps.get(key):
        with _lock:
            if not camp.busy and time.monotonic() > camp.last_used + IDLE_SECONDS:
                _strike_camp(key)
        time.sleep(1)
