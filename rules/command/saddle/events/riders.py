"""Riders set out, arrive or are taken, and what they carry is read."""

from typing import Any, Literal

from attrs import evolve, frozen

from rules.command.minds import (
    Answer,
    Errand,
    Instruction,
    Note,
    Paper,
    Progress,
    Role,
    SentOrder,
)
from rules.command.saddle.events.common import AnyState, is_for
from rules.command.saddle.seats import seat_for
from rules.command.saddle.watching import (
    amend,
    books,
    learn,
    no_trace_of,
    take_picture,
)
from rules.command.saddle.whereabouts import name_of
from rules.command.saddle.words import task_in_words
from rules.events import Event, Report, Tally
from rules.map.grid import Cell
from rules.state import ALL

TRAY = 60
"""The most notes that a seat keeps, and the most orders of its own."""


def _on_one_line(note: Note) -> str:
    """In a log, a second line could pass for another man's."""
    return " ".join(note.text.split())


@frozen
class RiderSent(Event[AnyState]):
    """With its sender's picture. Spoken word is an errand too, which ends as it begins."""

    errand: Errand
    seat: str | None
    """None for a courier who turns back without having met anyone."""
    order: SentOrder | None = None
    type: Literal["rider_sent"] = "rider_sent"

    def apply(self, state: AnyState) -> None:
        errand, bags = self.errand, books(state).bags
        bag = take_picture(state, self.seat) if self.seat else no_trace_of(state, errand.sender)
        bags = {**bags, errand.number: bag}
        if self.seat is not None and not errand.returning:
            saddle = books(state).saddles[self.seat]
            amend(
                state,
                self.seat,
                couriers=saddle.couriers - errand.by_courier,
                orders=(*saddle.orders, self.order)[-TRAY:] if self.order else saddle.orders,
                letters=saddle.letters + any(n.kind is Paper.LETTER for n in errand.notes),
            )
        kept = books(state)
        state.umpiring = kept.but(errands=(*kept.errands, errand), bags=bags, sent=errand.number)

    def report(self, state: AnyState, viewer: str) -> Report | None:
        errand = self.errand
        if errand.returning or not is_for(viewer, self.seat or ""):
            return None
        if viewer == ALL and errand.notes[-1].kind is Paper.REPORT:
            return None  # It is told when it is read.
        sender, to = errand.notes[-1].author, errand.addressee
        if errand.instruction is not None:
            task = task_in_words(state.board, errand.instruction, exactly=True)
            how = f"sends {to} orders" if errand.by_courier else f"tells {to}"
            text, kind = f"{sender} {how} to {task}.", "order_sent"
        else:
            paper = errand.notes[-1].kind
            verb = "writes" if paper is Paper.LETTER else "reports"
            text, kind = (
                f"{sender} {verb} to {to}: {_on_one_line(errand.notes[-1])}",
                f"{paper}_sent",
            )
        return Report(kind, text, "G3", errand.side, at=errand.at)

    def tally(self, state: AnyState) -> Tally:
        if self.order is not None:
            yield self.errand.side, "dispatches", 1


def errand_of(state: AnyState, number: int) -> Errand:
    return next(errand for errand in books(state).errands if errand.number == number)


def _change(state: AnyState, number: int, **changes: Any) -> None:
    kept = books(state)
    errands = (evolve(e, **changes) if e.number == number else e for e in kept.errands)
    state.umpiring = kept.but(errands=tuple(errands))


def _close(state: AnyState, number: int) -> None:
    kept = books(state)
    errands = tuple(errand for errand in kept.errands if errand.number != number)
    bags = {each: bag for each, bag in kept.bags.items() if each != number}
    state.umpiring = kept.but(errands=errands, bags=bags)


def _come_home(state: AnyState, formation: str, by_courier: bool, answer: Answer | None) -> None:
    saddle = books(state).saddles[seat_for(state, formation).name]
    if saddle.formation != formation:
        return  # Its seat has been taken back.
    orders = saddle.orders
    if answer is not None:
        due = {"earliest": answer.due, "latest": answer.due} if answer.due else {}
        orders = tuple(
            evolve(sent, progress=answer.progress, **due)  # type: ignore[arg-type]
            if sent.instruction.number == answer.number
            else sent
            for sent in orders
        )
    couriers = min(saddle.couriers + by_courier, state.command_tables.saddle.couriers)
    amend(state, saddle.seat, couriers=couriers, orders=orders)


@frozen
class RiderRode(Event[AnyState]):
    number: int
    path: tuple[Cell, ...]
    searching: bool
    type: Literal["rider_rode"] = "rider_rode"

    def apply(self, state: AnyState) -> None:
        _change(state, self.number, at=self.path[-1], searching=self.searching)


@frozen
class RiderArrived(Event[AnyState]):
    number: int
    seat: str | None
    """None if he has found nobody."""
    accepted: Instruction | None = None
    type: Literal["rider_arrived"] = "rider_arrived"

    def apply(self, state: AnyState) -> None:
        errand, bag = errand_of(state, self.number), books(state).bags.get(self.number)
        _close(state, self.number)
        if self.seat is None:
            return
        if bag is not None:
            learn(state, self.seat, bag)
        if self.accepted is not None:
            amend(state, self.seat, coming=(*books(state).saddles[self.seat].coming, self.accepted))
        if errand.returning:
            _come_home(state, errand.to, errand.by_courier, errand.answer)


@frozen
class RiderTaken(Event[AnyState]):
    number: int
    at: Cell
    missed_in: int
    type: Literal["rider_taken"] = "rider_taken"

    def apply(self, state: AnyState) -> None:
        if errand_of(state, self.number).by_courier:
            _change(state, self.number, at=self.at, missed_in=self.missed_in)
        else:
            _close(state, self.number)

    def report(self, state: AnyState, viewer: str) -> Report | None:
        errand = errand_of(state, self.number)
        text = f"A rider of {name_of(state, errand.sender)} is captured."
        return Report(self.type, text, "G6", errand.side, at=self.at) if viewer == ALL else None


@frozen
class RiderMissed(Event[AnyState]):
    """A captured courier is given up for lost, and another takes his place."""

    number: int
    type: Literal["rider_missed"] = "rider_missed"

    def apply(self, state: AnyState) -> None:
        errand = errand_of(state, self.number)
        _close(state, self.number)
        about = errand.instruction or errand.answer
        answer = Answer(about.number, Progress.UNANSWERED) if about else None
        _come_home(state, errand.to if errand.returning else errand.sender, True, answer)


@frozen
class NoteRead(Event[AnyState]):
    seat: str
    note: Note
    type: Literal["note_read"] = "note_read"

    def apply(self, state: AnyState) -> None:
        saddle, note = books(state).saddles[self.seat], self.note
        number = saddle.notes[-1].number + 1 if saddle.notes else 1
        filed = evolve(note, number=number, received=note.received or state.turn)
        is_news = note.urgent and note.kind in (Paper.REPORT, Paper.CAPTURED)
        passes_on = is_news and saddle.role is not Role.CHIEF and note.formation != saddle.formation
        amend(
            state,
            self.seat,
            notes=(*saddle.notes, filed)[-TRAY:],
            to_pass_on=(*saddle.to_pass_on, *[note] * passes_on)[-TRAY:],
            waits_until=0 if note.urgent else saddle.waits_until,
        )

    def report(self, state: AnyState, viewer: str) -> Report | None:
        if not is_for(viewer, self.seat):
            return None
        note, saddle = self.note, books(state).saddles[self.seat]
        to = f" to {name_of(state, saddle.formation)}" * (viewer == ALL)
        taken = "Taken from a rider: " * (note.kind is Paper.CAPTURED)
        text = f"{taken}{note.author}{to}, turn {note.written}: {_on_one_line(note)}"
        return Report("note", text, "G5", saddle.side, at=note.at)
