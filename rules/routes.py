"""Cheapest routes over a board, on small integer costs."""

from array import array
from collections.abc import Callable, Container, Mapping
from threading import Lock

from attrs import define

from rules.board import Board
from rules.grid import STRIDE, Cell

StepCost = Callable[[Cell, Cell], int | None]
StepFilter = Callable[[Cell, Cell], bool]

FAR = 0xFFFF
BARRED = 200
"""What a field counts for an impassable step, so that every cell has a way that is nearer."""

_FIELD_BYTES = 24_000_000
_REACHED_CELLS = 200_000


@define
class Reach:
    """Where a piece can get to. It may be shared, so it is never changed."""

    start: Cell
    cost: Mapping[Cell, int]
    before: Mapping[Cell, Cell]

    def path(self, to: Cell) -> tuple[Cell, ...]:
        """The cells entered on the way to `to`."""
        entered = []
        while to != self.start:
            entered.append(to)
            to = self.before[to]
        return tuple(reversed(entered))


class Routes:
    """One way of moving over a board. `step_cost` is at least 1, or None where it cannot go."""

    def __init__(self, board: Board, step_cost: StepCost) -> None:
        self.board = board
        self.step_cost = step_cost
        self.leaving: dict[Cell, list[tuple[Cell, int]]] = {at: [] for at in board.terrain}
        self.entering: dict[Cell, list[tuple[Cell, int]]] = {at: [] for at in board.terrain}
        for at, neighbours in board.neighbours.items():
            for near in neighbours:
                cost = step_cost(at, near)
                if cost is not None:
                    self.leaving[at].append((near, cost))
                self.entering[near].append((at, BARRED if cost is None else cost))
        self._fields: dict[Cell, Field] = {}
        self._open: dict[tuple[Cell, int], Reach] = {}
        self._open_cells = 0

    def reach(
        self,
        start: Cell,
        budget: int,
        *,
        blocked: Container[Cell] = (),
        stops: Container[Cell] = (),
        allows: StepFilter | None = None,
        until: Cell | None = None,
    ) -> Reach:
        """Every cell within `budget`, never entering `blocked` nor going on from `stops`."""
        cost, before = {start: 0}, dict[Cell, Cell]()
        buckets = {0: [start]}
        leaving, known = self.leaving, cost.get
        while buckets:
            spent = min(buckets)
            if until is not None and known(until, FAR) <= spent:
                break
            for at in buckets.pop(spent):
                if cost[at] < spent or (spent and at in stops):
                    continue
                for near, step in leaving[at]:
                    total = spent + step
                    if (
                        total <= budget
                        and total < known(near, FAR)
                        and near not in blocked
                        and (allows is None or allows(at, near))
                    ):
                        cost[near], before[near] = total, at
                        buckets.setdefault(total, []).append(near)
        return Reach(start, cost, before)

    def open_reach(self, start: Cell, budget: int) -> Reach:
        """`reach` on an empty map, remembered."""
        found = self._open.get((start, budget))
        if found is None:
            if self._open_cells > _REACHED_CELLS:
                self._open, self._open_cells = {}, 0
            found = self._open[start, budget] = self.reach(start, budget)
            self._open_cells += len(found.cost)
        return found

    def field(self, goal: Cell) -> "Field":
        """The cost of getting to `goal` from anywhere, remembered."""
        found = self._fields.get(goal)
        if found is None:
            if len(self._fields) * self.board.columns * STRIDE * 2 > _FIELD_BYTES:
                self._fields = {}
            found = self._fields[goal] = Field(self, goal)
        return found


class Field:
    """Costs to one goal, searched outward only as far as anyone has asked."""

    def __init__(self, routes: Routes, goal: Cell) -> None:
        self.goal = goal
        self._routes = routes
        self._cost = array("H", [FAR]) * (routes.board.columns * STRIDE)
        self._cost[goal] = 0
        self._buckets = {0: [goal]}
        self._settled = 0
        # Matches on different threads share a board, and so its half-searched fields.
        self._searching = Lock()

    def __getitem__(self, at: Cell) -> int:
        return self.within(at)[at]

    def within(self, at: Cell) -> "array[int]":
        """Costs by cell, exact up to that of `at`. All others are at least as high as its."""
        if self._cost[at] > self._settled:
            with self._searching:
                self._search(at)
        return self._cost

    def path(self, start: Cell) -> tuple[Cell, ...]:
        """The cells entered on a cheapest way to the goal, across barred steps if it must."""
        cost, entered, at = self.within(start), [], start
        routes = self._routes
        while at != self.goal and cost[at] < FAR:
            at = next(
                near
                for near in routes.board.neighbours[at]
                if cost[near] < cost[at]
                and cost[near] + (routes.step_cost(at, near) or BARRED) == cost[at]
            )
            entered.append(at)
        return tuple(entered)

    def _search(self, wanted: Cell) -> None:
        cost, buckets, entering = self._cost, self._buckets, self._routes.entering
        while buckets and cost[wanted] > self._settled:
            spent = min(buckets)
            for at in buckets.pop(spent):
                if cost[at] == spent:
                    for near, step in entering[at]:
                        total = spent + step
                        if total < cost[near]:
                            cost[near] = total
                            buckets.setdefault(total, []).append(near)
            self._settled = spent if buckets else FAR
