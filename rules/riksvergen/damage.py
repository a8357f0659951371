"""Key numbers and weapon dice (R4)."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from rules.orders import Modifier

WEAPONS = {f"d{faces}": faces for faces in (4, 6, 8, 10, 12)}
KEY = 6
TESTUDO = 2
LOST_INITIATIVE = -1
CHARGING = Modifier("charging", 1)
FLANKING = Modifier("flanking", 1)
MOST_REPEATS = 20


class Armour(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Shield(StrEnum):
    NONE = "none"
    BUCKLER = "buckler"
    LIGHT = "light"
    HEAVY = "heavy"
    TOWER = "tower"


ARMOUR = dict(zip(Armour, (-2, 0, 1, 2), strict=True))
SHIELD = dict(zip(Shield, (-2, -1, 0, 1, 2), strict=True))


def key_number(armour: Armour, shield: Shield, testudo: bool, lost_initiative: bool) -> int:
    cover = TESTUDO if testudo else SHIELD[shield]
    return KEY + ARMOUR[armour] + cover + LOST_INITIATIVE * lost_initiative


def explain_key(armour: Armour, shield: Shield, testudo: bool, lost_initiative: bool) -> str:
    parts = [
        Modifier(f"armour ({armour})", ARMOUR[armour]),
        Modifier("testudo", TESTUDO) if testudo else Modifier(f"shield ({shield})", SHIELD[shield]),
        *[Modifier("lost the initiative", LOST_INITIATIVE)] * lost_initiative,
    ]
    key = key_number(armour, shield, testudo, lost_initiative)
    return f"Key number: {KEY} {' '.join(map(str, parts))} = {key}"


def throw(roll: Callable[[int, str], int], faces: int, soldier: int) -> tuple[int, ...]:
    """One soldier's die, and its repeat rolls. `roll` takes the faces and a label."""
    rolls = [roll(faces, f"soldier {soldier}")]
    while rolls[-1] == faces and len(rolls) <= MOST_REPEATS:
        rolls.append(roll(faces, f"the repeat roll of soldier {soldier}"))
    return tuple(rolls)


def blow(rolls: Sequence[int], bonus: int, key: int) -> int:
    """The wounds from one die and its repeat rolls, each of which has a further +1."""
    return sum(roll + bonus + repeat >= key for repeat, roll in enumerate(rolls))


def explain_dice(throws: Sequence[Sequence[int]], bonus: int, key: int) -> str:
    """Each soldier's rolls, with a star on those that wound."""
    return ", ".join(
        "→".join(f"{roll}{'*' * (roll + bonus + n >= key)}" for n, roll in enumerate(rolls))
        for rolls in throws
    )


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
