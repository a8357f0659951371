"""What the host keeps about a match besides its record: its terms, and how the sitting stands."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from attrs import evolve, field, frozen

from client_protocol.requests import Create
from client_protocol.table import HUMAN, Chair, Clock
from rules import limits
from rules.errors import MarechalError
from rules.match import Match
from rules.scenario import Scenario
from rules.seats import REFEREE, Seat
from rules.section import unknown
from rules.state import Result
from server.clocks import Clocks

MOST_SEATS = 32
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def has_controls(text: str) -> bool:
    """Whether a user's text could steer the terminal of someone who prints it."""
    return _CONTROLS.search(text) is not None


@frozen(kw_only=True)
class Terms:
    """What was agreed when the match was made."""

    title: str
    rules: str
    rules_version: int
    fog: bool
    seats: tuple[Seat, ...]
    players: dict[str, str]
    clock: Clock | None
    open: bool
    seed: str = field(repr=False)

    @property
    def humans(self) -> list[str]:
        return [seat for seat, player in self.players.items() if player == HUMAN]

    def human_sides(self) -> list[str]:
        sides = (seat.side for seat in self.seats if self.players[seat.name] == HUMAN)
        return [side for side in dict.fromkeys(sides) if side is not None]


@frozen(kw_only=True)
class Sitting:
    """It changes only now and then, and is enough to list a match without replaying it."""

    taken: dict[str, str] = field(factory=dict)
    """The nickname in each seat that someone has taken."""
    played: bool = False
    """Whether a person has given an order."""
    turn: int = 0
    waiting: tuple[str, ...] = ()
    result: Result | None = None
    clocks: Clocks | None = None
    draw_offer: str | None = None
    rematch: str | None = None
    swapped: bool = False
    """Whether the sides change places in the rematch."""
    made: float = 0.0

    def started(self, terms: Terms) -> bool:
        return len(self.taken) == len(terms.humans)

    def stood_in_for(self, side: str | None) -> bool:
        return self.clocks is not None and side in self.clocks.standing_in

    def following(self, match: Match[Any], terms: Terms, now: float) -> "Sitting":
        """The sitting brought into line with where the match stands."""
        state, clocks = match.state, self.clocks
        if clocks and terms.clock and self.started(terms):
            awaited = [match.seat(name).side or "" for name in state.waiting]
            clocks = clocks.switched(terms.clock, awaited, state.turn, now)
        same = (state.turn, state.waiting, state.result) == (self.turn, self.waiting, self.result)
        if same and clocks is self.clocks:
            return self
        return evolve(
            self,
            turn=state.turn,
            waiting=state.waiting,
            result=state.result,
            clocks=clocks,
            draw_offer=self.draw_offer if state.turn == self.turn and not state.result else None,
        )

    def chairs(self, terms: Terms, present: Collection[str | None] = ()) -> tuple[Chair, ...]:
        return tuple(
            Chair(
                name=seat.name,
                side=seat.side,
                formations=seat.formations,
                player=(player := terms.players[seat.name]),
                nickname=self.taken.get(seat.name, ""),
                taken=player != HUMAN or seat.name in self.taken,
                present=player != HUMAN or seat.name in present,
                standing_in=player == HUMAN and self.stood_in_for(seat.side),
            )
            for seat in terms.seats
        )


def seats_wanted(request: Create, scenario: Scenario) -> tuple[tuple[Seat, ...], dict[str, str]]:
    """The seats that a request asks for, and who plays each."""
    if max(len(request.seats), len(request.formations)) > MOST_SEATS:
        raise MarechalError(f"a match has at most {MOST_SEATS} seats")
    seats = [Seat(side, side) for side in scenario.side_names]
    seats += [_team_seat(scenario, name, ids) for name, ids in request.formations.items()]
    if REFEREE in request.seats or REFEREE in request.seats.values():
        if request.seats.get(REFEREE, HUMAN) != HUMAN:
            raise MarechalError('the referee must be "human"')
        seats.append(Seat(REFEREE, None))
    names = [seat.name for seat in seats]
    for name in request.seats:
        if name not in names:
            raise MarechalError(unknown("seat", name[: limits.NAME], names))
    return tuple(seats), {name: request.seats.get(name, HUMAN) for name in names}


def _team_seat(scenario: Scenario, name: str, formations: tuple[str, ...]) -> Seat:
    if not 0 < len(name) <= limits.NAME or has_controls(name) or "/" in name:
        raise MarechalError(f"a seat's name is 1 to {limits.NAME} characters, with no control or /")
    sides = formation_sides(scenario)
    if not formations:
        raise MarechalError(f"the seat `{name}` needs at least one formation")
    if formations[0] not in sides:
        raise MarechalError(unknown("formation", formations[0][: limits.NAME], sides))
    return Seat(name, sides[formations[0]], tuple(dict.fromkeys(formations)))


def formation_sides(scenario: Scenario) -> Mapping[str, str]:
    start = scenario.start
    return {id: piece.side for piece in start.pieces() for id in start.formations_over(piece.id)}
