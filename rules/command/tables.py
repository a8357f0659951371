"""The numbers of the command rules."""

from attrs import frozen

from rules.tables import bounded

Ranges = tuple[int, int, int, int]
"""French regular, French replacement, other regular, other replacement."""

RANGES: dict[str, Ranges] = {
    "army": (20, 16, 16, 13),
    "corps": (12, 10, 10, 8),
    "division": (6, 5, 5, 4),
    "brigade": (4, 3, 3, 2),
    "attached": (4, 3, 3, 2),
}
STAFF_OFFICERS = {"army": 2, "corps": 2}
LIGHT_CAVALRY_BONUS = 3


@frozen
class CommandTables:
    """A rule set's tables hold one of these as `command`."""

    approach_radius: int = bounded(5, 0)
    detachments: int = bounded(2, 0)
    mission_radius: int = bounded(4, 0)
    hold_radius: int = bounded(6, 0)
    courier_speed: int = bounded(24, 1)
    chief_couriers: int = bounded(3, 0, 50)
    independent_couriers: int = bounded(1, 0, 50)
    delay: tuple[int, ...] = bounded((0, 1, 1, 1, 1, 2), 0)
    """Turns before a dispatch takes effect, by the roll of a d6."""
    interception: bool = False
    captured_on: int = bounded(2, 0, 6)
    new_courier_after: int = bounded(3, 0)
