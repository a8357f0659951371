"""Seats come and go, take their turns, and learn from each other."""

from typing import Literal

from attrs import evolve, frozen

from rules.command.minds import (
    Account,
    Instruction,
    News,
    Picture,
    Saddle,
    Sound,
    Told,
    Topic,
    Umpiring,
)
from rules.command.saddle.events.common import AnyState, set_duty
from rules.command.saddle.seats import exempt, formation_of, role_of, seat_for
from rules.command.saddle.watching import (
    amend,
    books,
    keep,
    learn,
    look_afresh,
    saddles_of,
    take_picture,
)
from rules.command.state import without
from rules.events import Event, Report
from rules.seats import Seat
from rules.secrecy import told_to
from rules.state import ALL, seat_of_viewer


def _new_saddle(state: AnyState, seat: Seat) -> Saddle:
    side = seat.side or ""
    return Saddle(
        seat=seat.name,
        side=side,
        formation=formation_of(state, seat),
        role=role_of(state, seat),
        couriers=state.command_tables.saddle.couriers,
        told=Told(holders=tuple(objective.held_by for objective in state.scenario.objectives)),
    )


def _free_the_seated(state: AnyState, side: str) -> None:
    """A task takes the place of a mission, and of the duty to join."""
    staff, free = state.staffs[side], exempt(state, side)
    state.amend(
        side,
        missions={},
        joining={id: why for id, why in staff.joining.items() if id not in free},
        standings={id: each for id, each in staff.standings.items() if id not in free},
    )


@frozen
class Mounted(Event[AnyState]):
    """The battle opens. Each seat knows its side's deployment, and what it is told of the other."""

    seats: tuple[Seat, ...]
    """So that it can be applied to a scenario's start, which has none."""
    duties: dict[str, Instruction]
    type: Literal["mounted"] = "mounted"

    def apply(self, state: AnyState) -> None:
        state.seats = self.seats
        saddles = {seat.name: _new_saddle(state, seat) for seat in state.seats if seat.side}
        holders = tuple((0, holder) for holder in state.holders[ALL])
        sides = state.scenario.side_names
        pictures = {side: self._first_picture(state, side, holders) for side in sides}
        state.umpiring = Umpiring(
            saddles=saddles,
            pictures={name: pictures[saddle.side] for name, saddle in saddles.items()},
            sights=dict.fromkeys(saddles, 0),
            owners={},
            holders=holders,
            din=dict.fromkeys(sides, frozenset()),
        )
        for seat, duty in self.duties.items():
            set_duty(state, seat, duty)
        for side in sides:
            _free_the_seated(state, side)
        look_afresh(state)

    def _first_picture(
        self, state: AnyState, side: str, holders: tuple[tuple[int, str | None], ...]
    ) -> Picture:
        listed = told_to(state.scenario, side).start
        pieces = (p if p.side == side else listed.piece(p.id) for p in state.pieces())
        accounts = {
            duty.formation: (0, Account(evolve(seat, brief=None), duty, None))
            for seat in state.seats
            if seat.side == side and (duty := self.duties.get(seat.name))
        }
        return Picture({piece.id: News(0, 0, piece) for piece in pieces}, holders, accounts)


@frozen
class SeatActs(Event[AnyState]):
    """The state is put in a seat's own phase. With none, the seat has had its turn."""

    seat: str
    phase: str
    type: Literal["seat_acts"] = "seat_acts"

    def apply(self, state: AnyState) -> None:
        if books(state).saddles[self.seat].phase != self.phase:
            amend(state, self.seat, phase=self.phase)
        state.umpiring = books(state).but(acting=self.seat if self.phase else None)
        state.phase = self.phase or state.marching_phase


@frozen
class Seated(Event[AnyState]):
    """A part of a formation gets a seat of its own, which knows what the formation did."""

    seat: Seat
    type: Literal["seated"] = "seated"

    def apply(self, state: AnyState) -> None:
        name, parent = self.seat.name, self.seat.delegated_by or ""
        picture, saddle = take_picture(state, parent), _new_saddle(state, self.seat)
        kept = books(state)
        state.seats = (*state.seats, self.seat)
        coming = kept.saddles[parent].coming
        own = tuple(each for each in coming if seat_for(state, each.formation) == self.seat)
        state.umpiring = kept.but(
            saddles={**kept.saddles, name: saddle.but(coming=own, told=kept.saddles[parent].told)},
            pictures={**kept.pictures, name: picture},
            sights={**kept.sights, name: 0},
        )
        amend(state, parent, coming=tuple(each for each in coming if each not in own))
        _free_the_seated(state, saddle.side)
        look_afresh(state)


@frozen
class Unseated(Event[AnyState]):
    seat: str
    type: Literal["unseated"] = "unseated"

    def apply(self, state: AnyState) -> None:
        picture, gone = take_picture(state, self.seat), books(state).saddles[self.seat]
        state.seats = tuple(seat for seat in state.seats if seat.name != self.seat)
        heir = seat_for(state, gone.formation).name
        learn(state, heir, picture)
        own = books(state).pictures[heir]
        keep(state, heir, own._replace(accounts=without(own.accounts, gone.formation)))
        amend(state, heir, coming=books(state).saddles[heir].coming + gone.coming)
        kept = books(state)
        by_seat = ("saddles", "pictures", "sights")
        state.umpiring = kept.but(**{n: without(getattr(kept, n), self.seat) for n in by_seat})
        look_afresh(state)


@frozen
class Conferred(Event[AnyState]):
    """In each pair the first seat learns what the second knew before any of them spoke."""

    pairs: tuple[tuple[str, str], ...]
    type: Literal["conferred"] = "conferred"

    def apply(self, state: AnyState) -> None:
        speakers = dict.fromkeys(speaker for _, speaker in self.pairs)
        pictures = {speaker: take_picture(state, speaker) for speaker in speakers}
        for listener, speaker in self.pairs:
            learn(state, listener, pictures[speaker])


@frozen
class TurnOpened(Event[AnyState]):
    side: str
    sounds: dict[str, tuple[Sound, ...]]
    type: Literal["turn_opened"] = "turn_opened"

    def apply(self, state: AnyState) -> None:
        for saddle in saddles_of(state, self.side):
            sounds = self.sounds.get(saddle.seat, ())
            if saddle.letters or sounds != saddle.sounds:
                amend(state, saddle.seat, sounds=sounds, letters=0)
        state.umpiring = books(state).but(din={**books(state).din, self.side: frozenset()})

    def report(self, state: AnyState, viewer: str) -> Report | None:
        sounds = self.sounds.get(seat_of_viewer(viewer) or "")
        return Report("sound", " ".join(s.text for s in sounds), "G2") if sounds else None


@frozen
class WaitSet(Event[AnyState]):
    seat: str
    until: int
    type: Literal["wait_set"] = "wait_set"

    def apply(self, state: AnyState) -> None:
        amend(state, self.seat, waits_until=self.until)


@frozen
class Succeeded(Event[AnyState]):
    """A seat's post is about to go to another man, who comes from `former` if he had a seat."""

    seat: str
    former: str | None
    type: Literal["succeeded"] = "succeeded"

    def apply(self, state: AnyState) -> None:
        if self.former is not None:
            keep(state, self.seat, take_picture(state, self.former))
        to_tell = tuple(dict.fromkeys((*books(state).saddles[self.seat].to_tell, Topic.SUCCEEDED)))
        amend(state, self.seat, silent_in=state.turn, waits_until=0, to_tell=to_tell)


@frozen
class EscortTaken(Event[AnyState]):
    """A general who shared a unit with its own leader joins one that he can lead away."""

    piece: str
    unit: str
    type: Literal["escort_taken"] = "escort_taken"

    def apply(self, state: AnyState) -> None:
        state.change(self.piece, rides_with=self.unit, at=state.where(self.unit))
