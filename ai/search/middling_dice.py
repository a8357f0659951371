"""Dice for a play-out in which nobody is lucky or unlucky."""

from collections.abc import Iterable

from rules.dice import Roll


class MiddlingDice:
    """Each shows its middle face. What they leave out must be added back by its odds."""

    def roll(self, faces: int, stream: str, label: str) -> int:
        return faces // 2 + 1

    def copy(self) -> "MiddlingDice":
        return self

    def skip(self, rolls: Iterable[Roll]) -> None:
        """They have no sequence to keep."""
