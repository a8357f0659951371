"""Posts, the men who hold them, and what a side's staff keeps to itself."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from rules.command.tables import Ranges
from rules.map.grid import Cell
from rules.pieces import Piece, Status

STAFF_WORK = "staff-work"
"""The option for the general order, and for stricter rulings on couriers and missions (E8)."""


LIGHT_CAVALRY_ROWS = ("division", "brigade")


class Purpose(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"
    WITHDRAW = "withdraw"
    JOIN = "join"


class Task(StrEnum):
    ATTACK = "attack"
    HOLD = "hold"
    SCREEN = "screen"
    MARCH = "march"
    WITHDRAW = "withdraw"
    RESERVE = "reserve"


class Exemption(StrEnum):
    """The three exceptions of C3, and the general order (E8)."""

    INDEPENDENT = "independent"
    REINFORCEMENT = "reinforcement"
    LIGHT_CAVALRY = "light-cavalry"
    GENERAL_ORDER = "general-order"


class Joining(StrEnum):
    REINFORCEMENT = "reinforcement"
    REASSIGNED = "reassigned"


@frozen
class Mission:
    purpose: Purpose
    destination: Cell
    written: int = 0
    """Its place among the side's missions, so that none overrides a later one."""


@frozen
class Goal:
    """A general order."""

    mission: Mission
    pieces: tuple[str, ...]
    """Those whom it binds; none once it is over."""
    until: int
    """The turn in which it lapses, and another may be given."""


@frozen
class Bonuses:
    infantry: int = 0
    cavalry: int = 0
    artillery: int = 0
    morale: int = 0


@frozen
class Post:
    """The command of one formation. It has the id of the man who first holds it."""

    id: str
    side: str
    name: str
    level: str
    ranges: Ranges
    entry: Cell
    light_cavalry: bool = False
    row: str | None = None
    """Its row of C1, unless its level has ranges of its own."""


@frozen(kw_only=True, slots=False)
class Commander(Piece):
    nation: str
    home: str
    """The post that is his by right, or on whose staff he serves."""
    post: str | None = None
    bonuses: Bonuses = Bonuses()
    is_staff: bool = False
    replacement: bool = False
    former: tuple[str, ...] = ()
    """The posts that he was promoted from, the latest last."""
    claims: str | None = None
    """The post that he is coming to take over."""
    has_met: bool = False
    """Whether he has entered the hex of the man whom he relieves."""
    rides_with: str | None = None
    stays: bool = False
    """His standing order for when the unit in his hex breaks (C6)."""
    fate: str = ""
    """Killed, wounded or captured, once he has been."""
    temper: float = 0.0
    """From -1, wary, to 1, bold. A computer in his seat in the saddle plays by it (G4)."""

    def visible(self) -> tuple[str, ...]:
        if self.status is Status.LEFT:
            return ("at", "status", "fate")  # Losing his post would betray a successor.
        return ("at", "status", "post", "replacement", "rides_with", "fate")


@frozen
class Standing:
    """How a piece was judged in its side's last command phase."""

    in_command: bool = True
    exception: Exemption | None = None
    heads_for: str | None = None
    """The post toward whose holder it must move."""
    mission: Mission | None = None
    """That of the nearest independent commander at or above it."""
    joining: bool = False
    """Whether it is of a group that may not attack until it has joined."""
    distance: int | None = None
    """Out of command: how far its superior was, or None if he was absent."""
    reach: int = 0
    """Its superior's range, if it is out of command or may move freely within it while joining."""


FREE = Standing()


@frozen
class Dispatch:
    """A mission for the holder of a post or, with none, a request for troops."""

    number: int
    sender: str
    to: str
    mission: Mission | None
    delivered: bool = False
    due: int | None = None


@frozen
class Courier:
    number: int
    sender: str
    at: Cell | None
    """None once he is captured."""
    dispatch: int | None
    """The number of what he carries; None on his way back."""
    replaced_in: int | None = None


@frozen
class Staff:
    """One side's chain of command and paperwork, all hidden from the enemy.

    A subject is a unit's id or a post's.
    """

    chief: str | None
    superiors: Mapping[str, str]
    """The post that each subject answers to."""
    missions: Mapping[str, Mission] = field(factory=dict)
    joining: Mapping[str, Joining] = field(factory=dict)
    standings: Mapping[str, Standing] = field(factory=dict)
    couriers: tuple[Courier, ...] = ()
    dispatches: tuple[Dispatch, ...] = ()
    written: int = 0
    latest: Mapping[str, int] = field(factory=dict)
    """When each post's last mission was written, even if that mission has ended."""
    detached: int = 0
    requests: tuple[str, ...] = ()
    """A post for each request for troops that has taken effect and is not yet answered."""
    light_cavalry: Mapping[str, bool] = field(factory=dict)
    """This command phase's rolls, by post."""
    left_by_promotion: tuple[str, ...] = ()
    fell_at: Mapping[str, Cell] = field(factory=dict)
    marches: Mapping[str, Cell] = field(factory=dict)
    goal: Goal | None = None
    chief_since: int = 0
    """The turn in which the commander-in-chief was last replaced."""
