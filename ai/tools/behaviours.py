"""Small named behaviours, and the loop that turns them into a commander."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

from attrs import frozen

from ai.commander import Decision
from rules.common_orders import END_PHASE
from rules.orders import Order
from rules.view import View

ORDERS_A_PIECE = 12
"""A loop ends a phase after this many orders for each piece of the battle."""


@frozen
class Proposal:
    score: float
    order: Order[Any]
    reason: str


Behaviour = Callable[[View[Any]], Iterable[Proposal]]
"""What it would order now, best first. It is read only as far as its first usable proposal."""

PieceBehaviour = Callable[[View[Any], str], Iterable[Proposal]]
"""What it would have one piece do, in any order."""


def moment(view: View[Any]) -> tuple[object, ...]:
    """What tells one phase from the next, for work that is done once a phase."""
    state = view.state
    return state.turn, state.phase, state.active


class Guard:
    """Refuses illegal orders, and those that make no progress: repeats, and endless phases."""

    def __init__(self, repeats: int = 1) -> None:
        self._repeats = repeats
        self._moment: object = None
        self._given: Counter[Order[Any]] = Counter()
        self._left = 0

    def admits(self, view: View[Any], order: Order[Any]) -> bool:
        self._keep_up(view)
        return self._left > 0 and self._given[order] < self._repeats and view.allows(order)

    def note(self, view: View[Any], order: Order[Any]) -> None:
        """Count an order as given."""
        self._keep_up(view)
        self._given[order] += 1
        self._left -= 1
        if order.ends_phase:
            self._moment = None

    def _keep_up(self, view: View[Any]) -> None:
        now = moment(view)
        if now != self._moment:
            self._moment, self._given = now, Counter()
            self._left = ORDERS_A_PIECE * sum(1 for _ in view.state.pieces())


class BehaviourLoop:
    """A commander who gives the best-scored usable proposal, and ends the phase when none is left.

    An order is given at most `repeats` times in a phase. The earlier behaviour wins a tie.
    """

    def __init__(self, *behaviours: Behaviour, repeats: int = 1) -> None:
        self.behaviours = list(behaviours)
        self._guard = Guard(repeats)

    def decide(self, view: View[Any], random: Random) -> Decision:
        best: Proposal | None = None
        for behaviour in self.behaviours:
            for proposal in behaviour(view):
                if best is not None and proposal.score <= best.score:
                    break
                if self._guard.admits(view, proposal.order):
                    best = proposal
                    break
        decision = Decision(END_PHASE) if best is None else Decision(best.order, best.reason)
        self._guard.note(view, decision.order)
        return decision


class PieceByPiece:
    """A behaviour that takes pieces in turn, so that an order costs one piece's thought.

    `sequence` is asked once a phase, and may name a piece twice. A piece keeps its turn until none
    of its proposals with a score above zero is usable.
    """

    def __init__(
        self, sequence: Callable[[View[Any]], Iterable[str]], *behaviours: PieceBehaviour
    ) -> None:
        self.sequence = sequence
        self.behaviours = list(behaviours)
        self._moment: object = None
        self._queue: deque[str] = deque()

    def __call__(self, view: View[Any]) -> Iterator[Proposal]:
        if moment(view) != self._moment:
            self._moment, self._queue = moment(view), deque(self.sequence(view))
        while self._queue:
            piece = self._queue[0]
            if view.commands(piece):
                found = [p for each in self.behaviours for p in each(view, piece) if p.score > 0]
                yield from best_first(found)
            self._queue.popleft()


def best_first(proposals: Iterable[Proposal]) -> list[Proposal]:
    return sorted(proposals, key=lambda proposal: -proposal.score)
