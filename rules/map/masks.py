"""Sets of cells as the bits of one int, so that a whole front is moved with a shift."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Self, overload

from rules.map.board import Board, Reusable
from rules.map.grid import Cell, coordinates

Mask = int

_REMEMBERED_BITS = 8_000_000


class Layout(Reusable):
    """Gives each cell a bit, such that a step in one direction is the same shift everywhere."""

    def __init__(self, board: Board) -> None:
        self.index: dict[Cell, int] = {}
        for at in board.terrain:
            column, row = coordinates(at)
            self.index[at] = column * (board.rows + 2) + row - board.grid.slant(column)
        self.cell = {index: at for at, index in self.index.items()}
        self.everywhere = self.mask(board.terrain)
        entered: dict[int, list[Cell]] = {}
        for at, neighbours in board.neighbours.items():
            for near in neighbours:
                entered.setdefault(self.index[near] - self.index[at], []).append(near)
        self.shifts = sorted(entered)
        """The directions. Each one's opposite is as far from the end as it is from the start."""
        self.margin = max(self.shifts, default=0)
        self._right_shifts = [self.margin - shift for shift in self.shifts]
        self._entered = [self.mask(entered[shift]) for shift in self.shifts]
        self._discs: dict[tuple[Cell, int], Mask] = {}
        self._closing: dict[tuple[Cell, int], list[Mask]] = {}

    @staticmethod
    def of(board: Board) -> "Layout":
        return board.derived(Layout, lambda: Layout(board))

    def unused(self, board: Board) -> Self:
        twin = copy(self)
        twin._discs, twin._closing = {}, {}
        return twin

    def mask(self, cells: Iterable[Cell]) -> Mask:
        bits, index = bytearray(len(self.index) * 3 // 8 + 1), self.index
        for at in cells:
            bit = index[at]
            bits[bit >> 3] |= 1 << (bit & 7)
        return int.from_bytes(bits, "little")

    def without(self, mask: Mask) -> Mask:
        """Every other cell. Python is much slower with the negative number that `~` would give."""
        return (self.everywhere | mask) ^ mask

    def holds(self, mask: Mask, at: Cell) -> bool:
        return at in self.index and mask >> self.index[at] & 1 == 1

    def cells(self, mask: Mask) -> Iterator[Cell]:
        """In order of coordinates."""
        # The bits below the lowest cell would take longer to spell out than all the rest.
        skipped = max(0, (mask ^ (mask - 1)).bit_length() - 1)
        digits, cell = bin(mask >> skipped), self.cell
        last = len(digits) - 1 + skipped
        found = digits.rfind("1")
        while found > 0:
            yield cell[last - found]
            found = digits.rfind("1", 0, found)

    def stepped(self, mask: Mask) -> list[Mask]:
        """The cells one step from those of `mask`, by direction."""
        wide, margin = mask << self.margin, self.margin
        ways = zip(self.shifts, self._entered, strict=True)
        return [wide >> (margin - shift) & entered for shift, entered in ways]

    def grown(self, mask: Mask, steps: int = 1) -> Mask:
        """All within `steps` of `mask`."""
        for _ in range(steps):
            wide, before = mask << self.margin, mask
            for shift in self._right_shifts:
                mask |= wide >> shift
            mask &= self.everywhere
            if mask == before:
                break
        return mask

    def disc(self, at: Cell, radius: int) -> Mask:
        """All within `radius` of `at`, remembered."""
        found = self._discs.get((at, radius))
        if found is None:
            if len(self._discs) * len(self.index) > _REMEMBERED_BITS:
                self._discs = {}
            found = self._discs[at, radius] = self.grown(1 << self.index[at], radius)
        return found

    def closing_on(self, at: Cell, radius: int) -> list[Mask]:
        """By direction, the cells within `radius` of `at` whose entry is a step closer to it."""
        found = self._closing.get((at, radius))
        if found is None:
            if len(self._closing) * len(self.index) > _REMEMBERED_BITS:
                self._closing = {}
            found, inner = [0] * len(self.shifts), 1 << self.index[at]
            for _ in range(radius + 1):
                ring = self.grown(inner) ^ inner
                if not ring:
                    break
                found = [
                    old | step & inner for old, step in zip(found, self.stepped(ring), strict=True)
                ]
                inner |= ring
            self._closing[at, radius] = found
        return found


class Cells(Sequence[Cell]):
    """A mask as a sequence, in order of coordinates."""

    __slots__ = ("_layout", "mask")

    def __init__(self, layout: Layout, mask: Mask) -> None:
        self._layout, self.mask = layout, mask

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __iter__(self) -> Iterator[Cell]:
        return self._layout.cells(self.mask)

    def __contains__(self, at: object) -> bool:
        return isinstance(at, int) and self._layout.holds(self.mask, Cell(at))

    @overload
    def __getitem__(self, index: int) -> Cell: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Cell]: ...

    def __getitem__(self, index: int | slice) -> Cell | Sequence[Cell]:
        if isinstance(index, slice):
            return list(self)[index]
        mask, count = self.mask, self.mask.bit_count()
        from_here_on = count - range(count)[index]
        low, high = (mask & -mask).bit_length() - 1, mask.bit_length()
        while high - low > 1:
            middle = (low + high) >> 1
            if (mask >> middle).bit_count() >= from_here_on:
                low = middle
            else:
                high = middle
        return self._layout.cell[low]
