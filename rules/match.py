"""The one match object, for the server, the arena, replays and look-ahead."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from attrs import frozen

from rules import limits
from rules.common_orders import Adjudicate, Undo
from rules.dice import Dice, Roll, TypedDice
from rules.errors import Illegal, OutOfTurn
from rules.events import Event, Report, SeatsAwaited, is_for
from rules.orders import Order
from rules.play import Play
from rules.scenario import Scenario
from rules.seats import REFEREE, Seat
from rules.state import ALL, Result, State
from rules.view import View

S = TypeVar("S", bound=State[Any])


@frozen
class Step:
    """An order and all that came of it. The opening has no order, and the host no seat."""

    seat: str | None
    order: Order[Any] | None
    events: tuple[Event[Any], ...]
    rolls: tuple[Roll, ...] = ()
    dice_entered: bool = False
    reason: str = ""


class Match(Generic[S]):
    """A battle in progress. Make one with `begin` or `resume`.

    `reports` holds what the last step told each of `viewers`. `steps` is the whole record so far;
    a host that stores it elsewhere may empty it.
    """

    def __init__(self, state: S, dice: Dice, viewers: Sequence[str] = ()) -> None:
        self.state = state
        self.dice = dice
        self.steps: list[Step] = []
        self.viewers = tuple(viewers)
        self.reports: Mapping[str, Sequence[Report]] = {}
        self._phases_seen: Mapping[str, str] = {}
        self._views: dict[str, View[S]] = {}
        self._before_undoable: tuple[S, Mapping[str, str]] = state, {}
        self._undoable: tuple[Step, ...] = ()

    @classmethod
    def resume(
        cls,
        scenario: Scenario,
        dice: Dice,
        steps: Iterable[Step],
        seats: Sequence[Seat] = (),
        viewers: Sequence[str] = (),
    ) -> "Match[Any]":
        """A match rebuilt from recorded steps. Each side's main seat is added to `seats`."""
        state = scenario.start.copy()
        state.seats = _all_seats(state, seats)
        match: Match[Any] = Match(state, dice, viewers)
        for step in steps:
            match.replay(step)
        return match

    @classmethod
    def begin(
        cls, scenario: Scenario, dice: Dice, seats: Sequence[Seat] = (), viewers: Sequence[str] = ()
    ) -> "Match[Any]":
        match = cls.resume(scenario, dice, (), seats, viewers)
        play = Play(match.state, dice, "", viewers)
        match._advance(play)
        match._close(play, Step(None, None, tuple(play.events), tuple(play.rolls)))
        return match

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.state, twin.dice = self.state.copy(), self.dice.copy()
        twin.steps, twin._views = self.steps.copy(), {}
        return twin

    @property
    def scenario(self) -> Scenario:
        return self.state.scenario

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def waiting_for(self) -> tuple[str, ...]:
        return self.state.waiting

    def waiting_as_seen(self, viewer: str) -> tuple[str, ...]:
        """`waiting_for`, with another side's seats shown as one, since they betray its phases."""
        awaited = (self.seat(name) for name in self.state.waiting)
        shown = (
            seat.name if is_for(viewer, seat.side) else self.main_seat(seat.side).name
            for seat in awaited
        )
        return tuple(dict.fromkeys(shown))

    def phase_as_seen(self, viewer: str) -> str:
        """In the enemy's turn, the last phase in which `viewer` saw anything happen."""
        if viewer == ALL or viewer in self.state.active or len(self.state.active) != 1:
            return self.state.phase
        return self._phases_seen.get(viewer, self.scenario.rules.phases[0])

    def seat(self, name: str) -> Seat:
        for seat in self.state.seats:
            if seat.name == name:
                return seat
        raise Illegal(f"there is no seat `{name[: limits.NAME]}`")

    def main_seat(self, side: str | None) -> Seat:
        return next(s for s in self.state.seats if s.side == side and not s.formations)

    def view(self, seat: str) -> View[S]:
        view = self._views.get(seat)
        # A commander who has moved pieces about in his view must not be judged by it.
        if view is None or not view.state.is_snapshot:
            found = self.seat(seat)
            view = self._views[seat] = View(self.state.known_to(found.side or ALL), found)
        return view

    def acting_view(self, seat: str, order: Order[Any]) -> View[S]:
        """The view that judges `order`: the seat's own, or that of whom the referee acts for."""
        view = self.view(seat)
        if view.seat.side is not None or order.given_by == "referee" or not self.waiting_for:
            return view
        awaited = [self.view(name) for name in self.waiting_for]
        commanding = [v for v in awaited if all(map(v.commands, order.actors()))] or awaited
        return next((v for v in commanding if v.allows(order)), commanding[0])

    def can_undo(self, seat: str) -> bool:
        in_turn = seat == REFEREE or seat in self.state.waiting
        return in_turn and bool(self._undoable) and self._undoable[-1].seat == seat

    def submit(
        self, seat: str, order: Order[Any], reason: str = "", dice: Sequence[int] | None = None
    ) -> Step:
        """Carry out an order, or raise a MarechalError and change nothing.

        `dice` are rolls made at a table, which only the referee may enter.
        """
        if isinstance(order, Undo):
            return self._submit_undo(seat, order)
        view = self.acting_view(seat, order)
        view.check(order)
        if dice is not None and self.seat(seat).side is not None:
            raise Illegal("only the referee may enter dice")
        typed = None if dice is None else TypedDice(dice)
        # Working on a copy leaves the match whole when typed dice run out, or a rule set fails.
        play = Play(self.state.copy(), typed or self.dice, view.seat.name, self.viewers)
        play.known = view.state
        order.execute(play, view.side)
        if order.ends_phase and play.state.result is None:
            others = tuple(name for name in play.state.waiting if name != view.seat.name)
            play.emit(SeatsAwaited(others))
        self._advance(play)
        if typed:
            typed.check_all_used()
        entered = bool(typed and play.rolls)
        events, rolls = tuple(play.events), tuple(play.rolls)
        return self._close(play, Step(seat, order, events, rolls, entered, reason[: limits.NOTE]))

    def adjudicate(self, winner: str | None, reason: str) -> Step:
        """End the match from outside the rules."""
        if self.result is not None:
            raise OutOfTurn("the match is over")
        order = Adjudicate(winner, reason)
        order.check(self.state, ALL)
        play: Play[Any] = Play(self.state.copy(), self.dice, "", self.viewers)
        order.execute(play, ALL)
        return self._close(play, Step(None, order, tuple(play.events)))

    def replay(self, step: Step) -> None:
        """Apply a recorded step, deciding nothing again."""
        if isinstance(step.order, Undo):
            self._undo(step)
            return
        play = Play(self.state.copy(), self.dice, step.seat or "", self.viewers)
        for event in step.events:
            play.emit(event)
        if not step.dice_entered:
            self.dice.skip(step.rolls)
        self._close(play, step)

    def _advance(self, play: Play[S]) -> None:
        """Pass through phases until one has something to order."""
        state = play.state
        while not state.waiting and state.result is None:
            state.scenario.rules.advance(play)
            if state.result is None:
                known = {side: state.known_to(side) for side in state.active}
                awaited = tuple(
                    seat.name
                    for seat in state.seats
                    if seat.side in known and View(known[seat.side], seat).has_something_to_order()
                )
                if awaited:
                    play.emit(SeatsAwaited(awaited))

    def _close(self, play: Play[S], step: Step) -> Step:
        if self._undoable and self._is_aside(step, play.state):
            # Barring the other side's undo would betray it, and that undo must not lose it.
            before = self._before_undoable[0].copy()
            for event in step.events:
                event.apply(before)
            self._before_undoable = before, self._before_undoable[1]
        elif step.seat is None or step.rolls or self._reveals(step, step.seat):
            self._undoable = ()
        elif self._undoable and self._undoable[-1].seat == step.seat:
            self._undoable += (step,)
        else:
            self._before_undoable, self._undoable = (self.state, self._phases_seen), (step,)
        self.state, self._views, self.reports = play.state, {}, play.reports
        if play.phases_seen:
            self._phases_seen = {**self._phases_seen, **play.phases_seen}
        self.steps.append(step)
        return step

    def _is_aside(self, step: Step, after: S) -> bool:
        """Whether it is something such as a delegation, arranged in the enemy's turn."""
        side = self.seat(step.seat).side if step.seat else None
        return side is not None and side not in self.state.active and after.result is None

    def _reveals(self, step: Step, seat: str) -> bool:
        side = self.seat(seat).side or ALL
        return True in [event.reveals_to(side) for event in step.events]

    def _submit_undo(self, seat: str, order: Undo) -> Step:
        if self.seat(seat).side is not None and seat not in self.state.waiting:
            raise OutOfTurn(f"the match is not waiting for `{seat}`")
        if not self.can_undo(seat):
            raise Illegal(
                "nothing to undo: an order that rolled a die or revealed something stands"
            )
        return self._undo(Step(seat, order, ()))

    def _undo(self, step: Step) -> Step:
        *kept, undone = self._undoable
        start, phases_seen = self._before_undoable
        play = Play(state := start.copy(), self.dice, "", self.viewers)
        for event in (event for earlier in kept for event in earlier.events):
            play.emit(event)
        self._phases_seen = {**phases_seen, **play.phases_seen}
        # Only those who were told of the order are told that it was taken back.
        again = Play(state.copy(), self.dice, "", self.viewers)
        for event in undone.events:
            again.emit(event)
        side = self.seat(step.seat or "").side
        notice = Report("undone", "The last order is taken back.", side=side, turn=state.turn)
        self.reports = {
            viewer: [notice] if told or is_for(viewer, side) else []
            for viewer, told in again.reports.items()
        }
        self.state, self._views, self._undoable = state, {}, tuple(kept)
        self.steps.append(step)
        return step


def _all_seats(state: State[Any], given: Sequence[Seat]) -> tuple[Seat, ...]:
    sides = state.scenario.side_names
    led = {seat.side for seat in given if not seat.formations}
    seats = (*(Seat(side, side) for side in sides if side not in led), *given)
    owners = {f: piece.side for piece in state.pieces() for f in state.formations_over(piece.id)}
    taken: set[str | None] = set()
    for index, seat in enumerate(seats):
        if any(other.name == seat.name for other in seats[:index]):
            raise Illegal(f"two seats are named `{seat.name}`")
        if seat.side not in (*sides, None) or (seat.side is None) != (seat.name == REFEREE):
            raise Illegal(f"the seat `{seat.name}` needs one of the sides {', '.join(sides)}")
        for formation in seat.formations:
            if formation not in owners or owners[formation] != seat.side:
                raise Illegal(f"the side of seat `{seat.name}` has no formation `{formation}`")
        commanded = set(seat.formations) or {f"*{seat.side}"}
        if taken & commanded:
            raise Illegal(f"the seat `{seat.name}` commands what another seat does")
        taken |= commanded
    return seats
