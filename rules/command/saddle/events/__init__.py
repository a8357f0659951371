"""What befalls seats, their orders and their riders. Each is told only to the seat concerned."""

from typing import Any

from rules.command.saddle.events.duties import (
    PostscriptAdded,
    Reported,
    ReserveFollows,
    TaskBegun,
    TaskDropped,
)
from rules.command.saddle.events.riders import (
    NoteRead,
    RiderArrived,
    RiderMissed,
    RiderRode,
    RiderSent,
    RiderTaken,
    errand_of,
)
from rules.command.saddle.events.seating import (
    Conferred,
    EscortTaken,
    Mounted,
    SeatActs,
    Seated,
    Succeeded,
    TurnOpened,
    Unseated,
    WaitSet,
)
from rules.events import Event

__all__ = [
    "SADDLE_EVENTS",
    "Conferred",
    "EscortTaken",
    "Mounted",
    "NoteRead",
    "PostscriptAdded",
    "Reported",
    "ReserveFollows",
    "RiderArrived",
    "RiderMissed",
    "RiderRode",
    "RiderSent",
    "RiderTaken",
    "SeatActs",
    "Seated",
    "Succeeded",
    "TaskBegun",
    "TaskDropped",
    "TurnOpened",
    "Unseated",
    "WaitSet",
    "errand_of",
]

SADDLE_EVENTS: tuple[type[Event[Any]], ...] = (
    *(Mounted, SeatActs, Seated, Unseated, Conferred, TurnOpened, TaskBegun, TaskDropped),
    *(ReserveFollows, Reported, RiderSent, RiderRode, RiderArrived, RiderTaken, RiderMissed),
    *(NoteRead, PostscriptAdded, WaitSet, Succeeded, EscortTaken),
)
