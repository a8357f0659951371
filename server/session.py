"""One connection, and what its requests may draw on."""

from attrs import define, field, frozen

from client_protocol.replies import Reply
from client_protocol.wire import encode
from server.audience import Guest
from server.catalogue import Catalogue
from server.computers.roster import Roster
from server.computers.staff import Staff
from server.computers.workers import Workers
from server.errors import Forbidden, NotJoined
from server.guards import Allowance
from server.lobby import Lobby
from server.metrics import Metrics
from server.outbox import Outbox
from server.room import Room
from server.settings import Settings
from server.store import Store


@frozen(kw_only=True)
class Services:
    settings: Settings
    store: Store
    metrics: Metrics
    lobby: Lobby
    catalogue: Catalogue
    roster: Roster
    staff: Staff
    workers: Workers
    shown_records: dict[bytes, bytes] = field(factory=dict)
    """The records that the command line has put on show, by their tokens' hashes."""


@define(kw_only=True, eq=False)
class Session:
    services: Services
    outbox: Outbox
    allowance: Allowance
    client: str
    """Whose limits it counts against."""
    address: str
    """The page's address as this client knows it."""
    place: tuple[Room, Guest] | None = None
    upload: bytearray = field(factory=bytearray)
    record: bytes | None = None

    def reply(self, message: Reply) -> None:
        self.outbox.reply(encode(message))

    def joined(self) -> tuple[Room, Guest]:
        if self.place is None or not self.place[1].inside:
            raise NotJoined("join a match first")
        return self.place

    def seated(self) -> tuple[Room, str]:
        room, guest = self.joined()
        if guest.seat is None:
            raise Forbidden("a spectator cannot do that")
        return room, guest.seat

    def leave(self) -> None:
        if self.place is not None:
            (room, guest), self.place = self.place, None
            room.leave(guest)
            self.services.lobby.touch(room.id)
