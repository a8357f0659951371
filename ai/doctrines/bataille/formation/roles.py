"""Who is in a body's first line, who in its second, who skirmishes and who is held back."""

from attrs import define, field

from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.formation.fronts import Front
from rules.bataille.mechanics.rows import middle
from rules.bataille.units import (
    GOOD,
    OPEN,
    ROUTED,
    SPENT,
    Unit,
    Wear,
)


@define
class Brigade:
    first: list[Unit] = field(factory=list)
    second: list[Unit] = field(factory=list)
    skirmishers: list[Unit] = field(factory=list)
    guns: list[Unit] = field(factory=list)

    @property
    def middle(self) -> int:
        """Where its guns stand, with infantry on either hand."""
        return (len(self.first) + 1) // 2

    @property
    def width(self) -> int:
        return len(self.first) + len(self.guns)


@define
class Roles:
    line: list[Brigade] = field(factory=list)
    """From left to right."""
    reserve: list[Unit] = field(factory=list)
    spent: list[Unit] = field(factory=list)

    @property
    def width(self) -> int:
        return max(1, sum(brigade.width for brigade in self.line))


def roles_in(estimate: Estimate, body: Body, front: Front) -> Roles:
    """Of three brigades one is held back, and a shaken one is relieved by it."""
    known, roles = estimate.known, Roles()

    def place(units: list[Unit]) -> tuple[float, float]:
        return front.measure(middle([known.where(unit.id) for unit in units]))

    parts = [
        [u for u in units if u.morale is not ROUTED and not u.is_cavalry]
        for units in body.brigades.values()
    ]
    roles.spent = [
        unit for part in parts for unit in part if unit.wear is SPENT and unit.is_infantry
    ]
    parts = [kept for part in parts if (kept := [u for u in part if u not in roles.spent])]
    foot = [part for part in parts if any(unit.is_infantry for unit in part)]
    fresh = [part for part in foot if part[0].wear is Wear.FRESH]
    if len(foot) >= 3 or (len(foot) == 2 and len(fresh) == 1):
        held_back = min(foot, key=lambda part: (part in fresh, place(part)[1]))
        roles.reserve = [unit for unit in held_back if unit.is_infantry]
        parts = [kept for part in parts if (kept := [u for u in part if u not in roles.reserve])]
    for part in sorted(parts, key=place):
        roles.line.append(_brigade(estimate, part, front, deep=not roles.reserve))
    # A division's own guns stand between its brigades, where its commander can reach them.
    batteries = [brigade for brigade in roles.line if not brigade.first]
    troops = [brigade for brigade in roles.line if brigade.first]
    half = (len(troops) + 1) // 2
    roles.line = [*troops[:half], *batteries, *troops[half:]]
    if len(troops) == 1:
        troops[0].guns += [battery for brigade in batteries for battery in brigade.guns]
        roles.line = troops
    return roles


def _brigade(estimate: Estimate, units: list[Unit], front: Front, deep: bool) -> Brigade:
    known = estimate.known
    foot = [unit for unit in units if unit.is_infantry]
    light = [u for u in foot if u.light and u.steps >= 3 and u.morale is GOOD]
    screen = sorted(light, key=lambda unit: unit.formation is not OPEN)[: min(1, len(foot) - 1)]
    foot = [unit for unit in foot if unit not in screen]

    def fitness(unit: Unit) -> float:
        ahead = min(0.0, front.measure(known.where(unit.id))[1])
        return 3 * (unit.morale is GOOD) + 3 * unit.steps / unit.full_steps + max(-2, ahead) / 2

    foot.sort(key=fitness, reverse=True)
    abreast = min(5, len(foot) - (len(foot) // 3 if deep else len(foot) // 5))
    first = sorted(foot[:abreast], key=lambda unit: front.measure(known.where(unit.id))[0])
    return Brigade(first, foot[abreast:], screen, [unit for unit in units if unit.is_guns])
