"""What the events of seats, tasks and riders share."""

from typing import Any

from attrs import evolve

from rules.command.minds import (
    Instruction,
)
from rules.command.saddle.watching import (
    amend,
)
from rules.command.state import CommandState
from rules.state import ALL, seat_of_viewer

AnyState = CommandState[Any]


def is_for(viewer: str, seat: str) -> bool:
    return viewer == ALL or seat_of_viewer(viewer) == seat


def set_duty(state: AnyState, name: str, duty: Instruction) -> None:
    amend(state, name, duty=duty)
    state.seats = tuple(
        evolve(seat, brief=evolve(seat.brief, task=duty.task.value, place=duty.place))
        if seat.name == name and seat.brief
        else seat
        for seat in state.seats
    )
