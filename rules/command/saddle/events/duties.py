"""A seat's task begins or lapses, and it reports how things stand."""

from typing import Literal

from attrs import evolve, frozen

from rules.command.minds import (
    Instruction,
    Note,
    Told,
    Topic,
)
from rules.command.model import Task
from rules.command.saddle.events.common import AnyState, is_for, set_duty
from rules.command.saddle.watching import (
    amend,
    books,
)
from rules.command.saddle.whereabouts import name_of
from rules.command.saddle.words import task_in_words
from rules.events import Event, Report
from rules.map.grid import Cell
from rules.state import ALL


@frozen
class TaskBegun(Event[AnyState]):
    seat: str
    duty: Instruction
    type: Literal["task_begun"] = "task_begun"

    def apply(self, state: AnyState) -> None:
        saddle, duty = books(state).saddles[self.seat], self.duty
        later = tuple(
            each
            for each in saddle.coming
            if each.formation != duty.formation
            or (each.written, each.number) > (duty.written, duty.number)
        )
        amend(state, self.seat, coming=later, told=evolve(saddle.told, gave_up=False))
        set_duty(state, self.seat, duty)

    def report(self, state: AnyState, viewer: str) -> Report | None:
        if not is_for(viewer, self.seat):
            return None
        who = f"{name_of(state, self.duty.formation)} now has" if viewer == ALL else "You now have"
        text = f"{who} orders to {task_in_words(state.board, self.duty, exactly=True)}."
        side = books(state).saddles[self.seat].side
        return Report("task", text, "G3", side, at=self.duty.place)


@frozen
class TaskDropped(Event[AnyState]):
    """An order falls due, but a later one is in force."""

    seat: str
    duty: Instruction
    type: Literal["task_dropped"] = "task_dropped"

    def apply(self, state: AnyState) -> None:
        coming = books(state).saddles[self.seat].coming
        amend(state, self.seat, coming=tuple(each for each in coming if each != self.duty))


@frozen
class ReserveFollows(Event[AnyState]):
    seat: str
    place: Cell
    type: Literal["reserve_follows"] = "reserve_follows"

    def apply(self, state: AnyState) -> None:
        duty = books(state).saddles[self.seat].duty
        assert duty is not None and duty.task is Task.RESERVE
        set_duty(state, self.seat, evolve(duty, place=self.place))


@frozen
class Reported(Event[AnyState]):
    seat: str
    note: Note
    told: Told
    type: Literal["reported"] = "reported"

    def apply(self, state: AnyState) -> None:
        duty = books(state).saddles[self.seat].duty
        if duty and Topic.DONE in self.note.topics:
            duty = evolve(duty, done=True)
        cleared = {"to_tell": (), "to_pass_on": (), "postscript": ""}
        amend(state, self.seat, report=self.note, told=self.told, duty=duty, **cleared)


@frozen
class PostscriptAdded(Event[AnyState]):
    seat: str
    text: str
    type: Literal["postscript_added"] = "postscript_added"

    def apply(self, state: AnyState) -> None:
        amend(state, self.seat, postscript=self.text)
