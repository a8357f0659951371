"""The layers of a small neural network."""

import math
import sys
from collections.abc import Sequence
from operator import mul
from struct import Struct

Matrix = Sequence[Sequence[float]]
"""A row for each input and a last one for the bias, and a column for each output."""

_ONE = 1 << 12
_LANE = 64

if sys.version_info >= (3, 12):
    _dot = math.sumprod
else:

    def _dot(left: Sequence[float], right: Sequence[float], /) -> float:
        total: float = sum(map(mul, left, right))
        return total


class Layer:
    """In floating point, for one row of inputs."""

    def __init__(self, matrix: Matrix) -> None:
        self._columns, self.inputs = list(zip(*matrix, strict=True)), len(matrix) - 1

    def linear(self, inputs: Sequence[float]) -> list[float]:
        given = [*inputs, 1.0]
        return [_dot(column, given) for column in self._columns]

    def rectified(self, inputs: Sequence[float]) -> list[float]:
        # `sumprod` rounds otherwise, and is slower, when ints or bools are among the floats.
        given = [*map(float, inputs), 1.0]
        return [total if (total := _dot(column, given)) > 0 else 0.0 for column in self._columns]


class PoolingLayer:
    """In fixed point, for many rows of inputs, with its outputs in the lanes of one long int.

    One multiplication then serves all of them, which is several times as fast as lists of floats.
    """

    def __init__(self, matrix: Matrix) -> None:
        *self._rows, bias = (
            sum(round(weight * _ONE) << (_LANE * lane) for lane, weight in enumerate(row))
            for row in matrix
        )
        self._lanes = Struct(f"<{len(matrix[0])}Q")
        self._tops = sum(1 << (_LANE * lane + _LANE - 1) for lane in range(len(matrix[0])))
        # With its top bit added, a lane never borrows, and keeps that bit unless it is negative.
        self._start = bias * _ONE + self._tops

    def pooled(self, rows: Sequence[tuple[float, Sequence[float]]]) -> list[float]:
        """The sum of its rectified outputs over some rows, each a weight and the inputs."""
        total = 0
        for weight, inputs in rows:
            sums = sum(map(mul, [int(x * _ONE) for x in inputs], self._rows), self._start)
            tops = sums & self._tops
            total += int(weight * _ONE) * (sums & (tops - (tops >> (_LANE - 1))))
        lanes = self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))
        return [lane / _ONE**3 for lane in lanes]
