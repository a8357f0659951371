"""Where each piece goes when a whole formation is moved with one order."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from rules.command.model import Commander
from rules.command.state import CommandState
from rules.grid import Cell
from rules.orders import Order
from rules.pieces import Piece

_ARRIVING = 4
"""Within this many cells of its place in the array a piece makes straight for it."""


def plan_march(
    known: CommandState[Any], post: str, to: Cell, commands: Callable[[str], bool]
) -> list[Order[Any]]:
    """This turn's moves: toward a line abreast at `to`, keeping everyone within range."""
    plan = _Plan(known, post, to, commands)
    plan.lay_out(post, 0.0)
    plan.advance(post)
    return plan.moves


class _Plan:
    def __init__(
        self, known: CommandState[Any], post: str, to: Cell, commands: Callable[[str], bool]
    ) -> None:
        self.state, self.to, self.commands = known.copy(), to, commands
        self.side = known.posts[post].side
        self.moves: list[Order[Any]] = []
        self.places: dict[str, Cell] = {}
        self.taken: set[Cell] = set()
        centre = known.board.grid.centre
        foes = known.occupied(known.scenario.enemy_of(self.side))
        nearest = min(foes, key=lambda at: known.board.grid.distance(at, to), default=None)
        # The line faces an enemy who is near, and otherwise the way that it came.
        near = nearest is not None and known.board.grid.distance(nearest, to) <= 12
        start, end = (to, nearest or to) if near else (known.headquarters(post), to)
        angle = math.atan2(centre(end)[1] - centre(start)[1], centre(end)[0] - centre(start)[0])
        self.forward = round(math.cos(angle), 6), round(math.sin(angle), 6)

    def units(self, post: str) -> list[Piece]:
        under = (self.state.units.get(id) for id in self.state.directly_under(post))
        return [unit for unit in under if unit and unit.at is not None]

    def posts(self, post: str) -> list[str]:
        under = [id for id in self.state.directly_under(post) if id in self.state.posts]
        missions = self.state.staffs[self.side].missions
        return sorted(
            (id for id in under if id not in missions),
            key=lambda id: self.across(self.state.headquarters(id)),
        )

    def across(self, at: Cell | None) -> float:
        x, y = self.state.board.grid.centre(self.to if at is None else at)
        return y * self.forward[0] - x * self.forward[1]

    def lay_out(self, post: str, middle: float) -> None:
        """Sub-formations side by side, with the formation's own units behind them."""
        leader, parts = self.state.holder(post), self.posts(post)
        reach = self.state.range_of(leader) if leader else 2
        widths = [max(1, len(self.units(part))) for part in parts]
        squeeze = min(1.0, 2 * max(1, reach - 1) / max(1, sum(widths)))
        edge = -sum(widths) / 2
        for part, width in zip(parts, widths, strict=True):
            self.lay_out(part, middle + (edge + width / 2) * squeeze)
            edge += width
        units = sorted(self.units(post), key=lambda unit: self.across(unit.at))
        abreast = max(1, min(len(units), 2 * reach - 1))
        for index, unit in enumerate(units):
            rank, file = divmod(index, abreast)
            place = self.spot(middle + file - (abreast - 1) / 2, rank + bool(parts), unit)
            self.places[unit.id] = place
            self.taken.add(place)
        if leader:
            self.places[leader.id] = self.spot(middle, 1 + bool(parts), leader)

    def spot(self, across: float, behind: float, piece: Piece) -> Cell:
        board, (dx, dy) = self.state.board, self.forward
        x, y = board.grid.centre(self.to)
        wanted = x - dy * across - dx * behind, y + dx * across - dy * behind
        # Only ground that is a short walk from the goal, or a river would split the line.
        walk = (int(abs(across) + behind) + 3) * 2 * self.state.point
        near = self.state.routes(piece.id).open_reach(self.to, walk).cost
        free = [at for at in near if isinstance(piece, Commander) or at not in self.taken]
        return min(free or near, key=lambda at: (math.dist(board.grid.centre(at), wanted), at))

    def options(self, piece: Piece) -> Mapping[Cell, Order[Any] | None]:
        found: dict[Cell, Order[Any] | None] = {self.state.where(piece.id): None}
        if self.commands(piece.id):
            for order in self.state.scenario.rules.orders(self.state, self.side, piece.id):
                if (at := order.destination()) is not None:
                    found.setdefault(at, order)
        return found

    def remaining(self, piece: Piece, at: Cell) -> tuple[int, int]:
        distance = self.state.board.grid.distance(at, self.places[piece.id])
        if distance <= _ARRIVING:
            return 0, distance
        return 1, self.state.routes(piece.id).field(self.to)[at]

    def advance(self, post: str) -> None:
        """Sub-formations first; then the leader goes where most can follow, and they do."""
        for part in self.posts(post):
            self.advance(part)
        state, leader = self.state, self.state.holder(post)
        distance = state.board.grid.distance
        units = sorted(self.units(post), key=lambda u: self.remaining(u, state.where(u.id)))
        if leader is None or leader.at is None:
            for unit in units:
                self.go(unit, self.options(unit), lambda _: 0)
            return
        reach = state.range_of(leader)
        hopes = [min(self.options(u), key=lambda at: self.remaining(u, at)) for u in units]
        hopes += [state.headquarters(part) for part in self.posts(post)]
        if not state.commanders_ride:
            beyond = lambda at: sum(max(0, distance(at, hope) - reach) ** 2 for hope in hopes)  # noqa: E731
            self.go(leader, self.options(leader), beyond)
        for unit in sorted(units, key=lambda unit: unit.id != leader.rides_with):
            free = not state.command or unit.id == leader.rides_with
            self.go(unit, self.options(unit), self.straying(leader.id, 10**6 if free else reach))

    def straying(self, leader: str, reach: int) -> Callable[[Cell], int]:
        centre, distance = self.state.where(leader), self.state.board.grid.distance
        return lambda at: max(0, distance(at, centre) - reach)

    def go(
        self, piece: Piece, options: Mapping[Cell, Order[Any] | None], strain: Callable[[Cell], int]
    ) -> None:
        best = min(options, key=lambda at: (strain(at), self.remaining(piece, at)))
        order = options[best]
        if order is not None:
            self.moves.append(order)
            self.state.change(piece.id, at=best)
