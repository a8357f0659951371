"""The shape of each kind of battle. The first side attacks, from the edge at depth 0."""

from attrs import frozen

from rules.generator.request import Kind
from rules.generator.sheet import Spot


@frozen
class Site:
    """A village that is an objective."""

    spot: Spot
    points: int
    held_by: int | None = None


@frozen
class Part:
    """One side's part. In its briefing, {0}, {1} and {2} are the sites."""

    main: Spot
    wing: Spot
    purpose: str
    site: int
    """Where the wing's mission takes it."""
    late_entry: Spot
    late_after: int
    """How much of the battle has passed when the late arrivals come, in per cent."""
    shares: tuple[int, int, int]
    """The main body, the wing and the late arrivals, in per cent of an ordinary force."""
    briefing: str


@frozen
class Plan:
    title: str
    summary: str
    sites: tuple[Site, ...]
    highway: tuple[int, ...]
    """The sites on the road from one side's edge to the other's."""
    parts: tuple[Part, Part]
    river: int | None = None
    """The depth at which a river lies across the field."""
    bridges: tuple[int, ...] = ()
    """How far across each bridge is. The first carries the highway.

    A site that is as far across stands at its end.
    """


_MEETING = (
    "The enemy is marching on {{0}} from the {{enemy}}, as you are from the {{home}}. Get there "
    "first and stay. Your detached wing is making for {{{near}}}, and will stop there unless a "
    "courier brings it other orders; the enemy has one near {{{far}}}."
)

PLANS = {
    Kind.MEETING: Plan(
        "Encounter at {0}",
        "Two columns on the march run into each other at {0}.",
        (Site((50, 50), 4), Site((46, 85), 2), Site((54, 15), 2)),
        (0,),
        (
            Part(
                (14, 45), (14, 86), "attack", 1, (0, 15), 25, (50, 25, 25),
                _MEETING.format(near=1, far=2),
            ),
            Part(
                (86, 55), (86, 14), "attack", 2, (100, 85), 25, (50, 25, 25),
                _MEETING.format(near=2, far=1),
            ),
        ),
    ),
    Kind.ATTACK: Plan(
        "The Battle of {0}",
        "One force attacks another in a position that rests on {0} and {1}.",
        (Site((58, 36), 4, 1), Site((60, 82), 2, 1), Site((84, 52), 2, 1)),
        (0, 2),
        (
            Part(
                (17, 36), (17, 84), "attack", 1, (0, 58), 15, (65, 28, 25),
                "The enemy stands to the {enemy}, at {0} and {1}, with his road home through {2}. "
                "Drive him out before help reaches him. Your detached wing has orders to attack "
                "{1}; only a courier can turn it elsewhere.",
            ),
            Part(
                (58, 36), (60, 82), "hold", 1, (100, 18), 25, (42, 20, 22),
                "The enemy is coming in force from the {enemy}. Hold {0} and the road through {2}. "
                "Your detached wing has orders to hold {1}, and stays there until a courier "
                "calls it in.",
            ),
        ),
    ),
    Kind.CROSSING: Plan(
        "The Bridge at {0}",
        "A river must be forced, by the bridge at {0} or the one at {1}.",
        (Site((58, 30), 3, 1), Site((58, 78), 3, 1), Site((84, 50), 2, 1)),
        (0, 2),
        (
            Part(
                (17, 30), (17, 80), "attack", 1, (0, 55), 15, (65, 32, 25),
                "The river bars your way to the {enemy}. Force the bridge at {0} or at {1}, and "
                "push on to {2}. Your detached wing has orders to attack {1}; if one crossing "
                "fails, send a courier early.",
            ),
            Part(
                (60, 32), (60, 78), "hold", 1, (100, 80), 25, (36, 18, 22),
                "The enemy will try to cross the river from the {enemy}. Hold the bridges at {0} "
                "and {1}, and keep him from {2}. Your detached wing has orders to hold {1}, and "
                "stays there until a courier calls it in.",
            ),
        ),
        river=46,
        bridges=(30, 78),
    ),
    Kind.REARGUARD: Plan(
        "Rearguard at {0}",
        "A rearguard must keep the road through {0} and {1} from a pursuit that grows by the hour.",
        (Site((49, 36), 2, 1), Site((68, 50), 3, 1), Site((87, 44), 3, 1)),
        (0, 1, 2),
        (
            Part(
                (9, 34), (22, 90), "attack", 1, (0, 36), 20, (45, 28, 42),
                "You have caught the enemy's rearguard at {0}. Break it, and take the road to "
                "the {enemy} through {1} and {2}. Your detached wing is riding round his flank "
                "with orders to attack {1}.",
            ),
            Part(
                (50, 36), (69, 52), "hold", 1, (100, 46), 35, (42, 22, 16),
                "The army is retiring to the {home} and needs time. Delay the pursuit at {0}, "
                "but do not be cut off: {1} and {2} matter more. Your detached wing has orders "
                "to hold {1}.",
            ),
        ),
    ),
}  # fmt: skip
