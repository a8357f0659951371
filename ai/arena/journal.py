"""A run's finished pairs, one line each, kept on disk so that memory stays level."""

import tempfile
import weakref
from collections.abc import Iterator
from pathlib import Path

import orjson
from attrs import frozen

from ai.arena.outcome import Game
from client_protocol.codec import Codec, parse_json
from rules.errors import Malformed, MarechalError

MAX_LINE = 2**20
_CODEC = Codec()


@frozen
class Entry:
    games: tuple[Game, Game]
    seconds: float
    """How long the run had taken, over all its sittings."""


class Journal:
    """With no path, it lasts as long as this object."""

    def __init__(self, path: Path | None = None) -> None:
        if path is None:
            folder = tempfile.TemporaryDirectory(prefix="marechal-")
            weakref.finalize(self, folder.cleanup)
            path = Path(folder.name, "pairs.jsonl")
        self._path = path

    def append(self, entry: Entry) -> None:
        with self._path.open("ab") as file:
            file.write(orjson.dumps(_CODEC.dump(entry)) + b"\n")

    def __iter__(self) -> Iterator[Entry]:
        for number, line in enumerate(self._whole_lines(), 1):
            try:
                yield _CODEC.load(parse_json(line), Entry)
            except Malformed as error:
                raise self.damaged(number, str(error)) from None

    def damaged(self, line: int, cause: str) -> MarechalError:
        return MarechalError(f"{self._path}, line {line} is damaged: {cause}")

    def mend(self) -> None:
        """Drop the half line that a crash may have left."""
        length = sum(map(len, self._whole_lines()))
        with self._path.open("ab") as file:
            file.truncate(length)

    def _whole_lines(self) -> Iterator[bytes]:
        if not self._path.exists():
            return
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), b""), 1):
                if line.endswith(b"\n"):
                    yield line
                elif len(line) == MAX_LINE:
                    raise self.damaged(number, f"it is longer than {MAX_LINE >> 20} MiB")
