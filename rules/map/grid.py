"""Cells, and the geometry of hexes and squares."""

from functools import cache
from typing import NewType, Protocol

Cell = NewType("Cell", int)
"""A column and a row packed in one int, which sorts by column and then by row."""

STRIDE = 256


def cell(column: int, row: int) -> Cell:
    return Cell(column * STRIDE + row)


def coordinates(at: Cell) -> tuple[int, int]:
    return divmod(at, STRIDE)


def spell(at: Cell) -> str:
    return "{},{}".format(*coordinates(at))


class Grid(Protocol):
    name: str
    unit: str
    units: str

    def __hash__(self) -> int: ...

    def distance(self, a: Cell, b: Cell) -> int: ...

    def steps(self, column: int) -> tuple[tuple[int, int], ...]:
        """The column and row offsets of the neighbours of a cell in this column."""

    def slant(self, column: int) -> int:
        """How many rows a straight line has fallen by this column."""

    def line(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        """The cells from `a` to `b`, both included; the same cells in either direction."""

    def centre(self, at: Cell) -> tuple[float, float]:
        """Where to draw a cell, with neighbours one unit apart."""


class Hexes:
    """Flat-topped hexes, odd columns half a hex lower."""

    name, unit, units = "hex", "hex", "hexes"
    _STEPS = (
        ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)),
        ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)),
    )

    def distance(self, a: Cell, b: Cell) -> int:
        across = (a >> 8) - (b >> 8)
        down = (a & 255) - (a >> 9) - (b & 255) + (b >> 9)
        # No call to `abs` or `max`, since the commanders ask this more often than anything else.
        if across < 0:
            across, down = -across, -down
        return across + down if down >= 0 else across if across > -down else -down

    def steps(self, column: int) -> tuple[tuple[int, int], ...]:
        return self._STEPS[column & 1]

    def slant(self, column: int) -> int:
        return column >> 1

    def line(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        if a > b:
            return self.line(b, a)[::-1]
        (column, row), (to_column, to_row) = coordinates(a), coordinates(b)
        slant = row - column // 2
        offsets = hex_line(to_column - column, to_row - to_column // 2 - slant)
        return tuple(cell(column + q, slant + r + (column + q) // 2) for q, r in offsets)

    def centre(self, at: Cell) -> tuple[float, float]:
        column, row = coordinates(at)
        return column * 3**0.5 / 2, row + (column & 1) / 2


@cache
def hex_line(across: int, down: int) -> tuple[tuple[int, int], ...]:
    length = (abs(across) + abs(down) + abs(across + down)) // 2
    found = [(0, 0)]
    for step in range(1, length + 1):
        # The nudge settles a line that runs exactly between two hexes.
        q, r = across * step / length + 1e-6, down * step / length + 2e-6
        whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
        off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
        if off_q > off_r and off_q > off_s:
            whole_q = -whole_r - whole_s
        elif off_r > off_s:
            whole_r = -whole_q - whole_s
        found.append((whole_q, whole_r))
    return tuple(found)


class Squares:
    """Squares, a diagonal counting as one."""

    name, unit, units = "square", "square", "squares"
    _STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))

    def distance(self, a: Cell, b: Cell) -> int:
        return max(abs((a >> 8) - (b >> 8)), abs((a & 255) - (b & 255)))

    def steps(self, column: int) -> tuple[tuple[int, int], ...]:
        return self._STEPS

    def slant(self, column: int) -> int:
        return 0

    def line(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        if a > b:
            return self.line(b, a)[::-1]
        (column, row), (to_column, to_row) = coordinates(a), coordinates(b)
        length = self.distance(a, b)
        if not length:
            return (a,)
        return tuple(
            cell(
                column + (2 * (to_column - column) * step + length) // (2 * length),
                row + (2 * (to_row - row) * step + length) // (2 * length),
            )
            for step in range(length + 1)
        )

    def centre(self, at: Cell) -> tuple[float, float]:
        return coordinates(at)


HEXES: Grid = Hexes()
SQUARES: Grid = Squares()


def is_diagonal(a: Cell, b: Cell) -> bool:
    """Whether two squares share neither a column nor a row."""
    return a >> 8 != b >> 8 and a & 255 != b & 255
