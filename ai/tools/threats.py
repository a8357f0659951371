"""What the enemy could do to each cell in his next turn."""

from collections.abc import Iterable, Sequence

from rules.board import Board
from rules.grid import Cell


class ThreatMap:
    """A number for each cell, zero until something is added."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._threat: dict[Cell, float] = {}

    def __getitem__(self, at: Cell) -> float:
        return self._threat.get(at, 0.0)

    def add(self, cells: Iterable[Cell], threat: float) -> None:
        known = self._threat
        for at in cells:
            known[at] = known.get(at, 0.0) + threat

    def radiate(self, centre: Cell, by_distance: Sequence[float]) -> None:
        """Add the first number at `centre`, the second in the ring round it, and so on."""
        for threat, ring in zip(by_distance, self._board.rings(centre), strict=False):
            self.add(ring, threat)
