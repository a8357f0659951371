"""Dice for a play-out in which the likelier thing always happens."""

from collections.abc import Iterable

from rules.dice import Roll


class MiddlingDice:
    """What they leave out must be added back by its odds.

    One such play-out then tells two plans apart about as well as two with true dice.
    """

    def roll(self, faces: int, stream: str, label: str) -> int:
        return faces // 2 + 1

    def copy(self) -> "MiddlingDice":
        return self

    def skip(self, rolls: Iterable[Roll]) -> None:
        """They have no sequence to keep."""
