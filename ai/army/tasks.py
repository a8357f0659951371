"""All that passes from a general to a formation."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from attrs import frozen

from rules.command.delegation import Task
from rules.command.minds import Saddle
from rules.command.saddle.whereabouts import station
from rules.map.grid import Cell
from rules.seats import Brief
from rules.view import View

_BRIEFED_URGENCY = 0.4


@frozen
class Assignment:
    task: Task
    place: Cell
    why: str = ""
    urgency: float = 0.0
    """From 0, with the whole day before it, to 1, when the place must be had at any price."""
    dash: float = 0.0
    """How much bolder than its commander's temper its foot is to be."""
    horse_dash: float = 0.0
    withheld: frozenset[str] = frozenset()
    """Units that it is to keep out of the fight."""
    avoided: frozenset[str] = frozenset()
    """Enemies that it is to leave alone."""
    shunned: frozenset[Cell] = frozenset()
    """Ground that it is to keep off."""
    in_square: frozenset[str] = frozenset()
    """Units that are to meet a charge where they stand."""
    yielding: frozenset[str] = frozenset()
    """Units that are to give ground if they are attacked."""
    shift: tuple[int, int] = (0, 0)
    """The hexes by which its front is to stand farther to the right, and farther forward."""


def briefed(view: View[Any], brief: Brief) -> Assignment:
    """A task that came from another seat, with no word of how urgent it is.

    In the saddle no such word can come, so an attack is pressed harder as the day goes.
    """
    known, task = view.state, Task(brief.task)
    saddle: Saddle | None = getattr(known, "saddle", None)
    if saddle is not None and saddle.told.gave_up:
        here = station(known, saddle.formation) if task is Task.ATTACK else None
        return Assignment(Task.SCREEN, brief.place if here is None else here, "it is spent")
    late = known.turn / known.scenario.turns if saddle and task is Task.ATTACK else 0.0
    return Assignment(task, brief.place, "those are its orders", max(_BRIEFED_URGENCY, late))


class General(Protocol):
    """One instance serves one seat, and remembers its plan from turn to turn."""

    def assign(self, view: View[Any], formations: Sequence[str]) -> Mapping[str, Assignment]:
        """A task for each of these posts that has troops on the map, as the seat knows it.

        A post's troops are all those under it but for those under another of `formations`. He moves
        no piece, and may be asked twice in a turn.
        """
