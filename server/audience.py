"""Those who are in a match, and the one door through which its news reaches them."""

from collections.abc import Callable, Iterator

from attrs import define

from client_protocol.contents import Json
from client_protocol.patches import Feed
from client_protocol.replies import Closed, Message, Said, Update
from client_protocol.table import Line, TimeLeft
from client_protocol.wire import encode
from rules.events import is_for
from rules.match import Step
from rules.seats import Seat
from rules.state import ALL, PUBLIC
from server.ledger import Ledger

EVERYONE = "*everyone"
"""The audience of a line that all may read. Any other audience is a viewer."""


def viewer_in(seat: Seat | None) -> str:
    return PUBLIC if seat is None else seat.side or ALL


@define(eq=False)
class Guest:
    """One connection's place in a match."""

    seat: str | None
    side: str | None
    viewer: str
    push: Callable[[bytes], None]
    nickname: str = ""
    """A spectator's. A player's stays with his seat."""
    inside: bool = True

    def reads(self, audience: str) -> bool:
        return audience in (EVERYONE, self.viewer)


@define
class _Gallery:
    """The guests who all see the same."""

    feed: Feed
    waiting_for: tuple[str, ...]
    guests: list[Guest]


class Audience:
    def __init__(self) -> None:
        self._galleries: dict[str, _Gallery] = {}

    def __iter__(self) -> Iterator[Guest]:
        return (guest for gallery in self._galleries.values() for guest in gallery.guests)

    def __bool__(self) -> bool:
        return bool(self._galleries)

    def add(self, guest: Guest, ledger: Ledger) -> Json:
        """Let a guest in, and return the view that his updates will patch."""
        feed = Feed(guest.viewer)
        view = feed.view(ledger.match)
        others = self._galleries[guest.viewer].guests if guest.viewer in self._galleries else []
        waiting = ledger.match.waiting_as_seen(guest.viewer)
        self._galleries[guest.viewer] = _Gallery(feed, waiting, [*others, guest])
        return view

    def remove(self, guest: Guest) -> None:
        if guest.inside:
            guest.inside = False
            gallery = self._galleries[guest.viewer]
            gallery.guests.remove(guest)
            if not gallery.guests:
                del self._galleries[guest.viewer]

    def show_out(self, guest: Guest, code: str, message: str) -> None:
        guest.push(encode(Closed(code=code, message=message)))
        self.remove(guest)

    def tell_all(self, message: Message, but: Guest | None = None) -> None:
        frame = encode(message)
        for guest in self:
            if guest is not but:
                guest.push(frame)

    def say(self, line: Line, audience: str) -> None:
        frame = encode(Said(line=line))
        for guest in self:
            if guest.reads(audience):
                guest.push(frame)

    def update(
        self, ledger: Ledger, step: Step, side: str | None, clocks: dict[str, TimeLeft]
    ) -> None:
        """Tell each viewer what it may know of a step by `side`, which may be nothing at all."""
        match = ledger.match
        for viewer, gallery in self._galleries.items():
            patch, events = gallery.feed.patch(match), list(match.reports[viewer])
            waited, gallery.waiting_for = gallery.waiting_for, match.waiting_as_seen(viewer)
            news = events or patch.set or patch.pieces or waited != gallery.waiting_for
            frames: dict[str | None, bytes] = {}
            for guest in gallery.guests:
                seat = guest.seat
                if not news and (seat is None or seat != step.seat):
                    continue
                if seat not in frames:
                    update = Update(
                        cursor=ledger.cursors[viewer],
                        waiting_for=gallery.waiting_for,
                        result=match.result,
                        events=events,
                        patch=patch,
                        seq=ledger.seq(seat),
                        can_undo=seat is not None and match.can_undo(seat),
                        clocks=clocks,
                        reason=step.reason if is_for(viewer, side) else "",
                    )
                    frames[seat] = encode(update)
                guest.push(frames[seat])
