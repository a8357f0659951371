"""Random choices that come out the same on every machine and in every Python."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A hash of a label and a counter. `random` promises no such thing for its choices."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._count = 0

    def fork(self, label: str) -> "Chance":
        """Another stream, which draws from this one do not shift."""
        return Chance(f"{self._label}/{label}")

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        self._count += 1
        digest = blake2b(f"{self._label}#{self._count}".encode(), digest_size=8).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def percent(self, likelihood: int) -> bool:
        return self.between(1, 100) <= likelihood

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.between(0, 2**48))
