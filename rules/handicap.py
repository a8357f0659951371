"""A handicap: one army takes the field under strength. No rule, die or secret changes."""

from typing import Any, Protocol, Self, runtime_checkable

from attrs import frozen

from rules.scenario import Scenario
from rules.section import Section

LEAST_STRENGTH = 50
FULL_STRENGTH = 100


@frozen
class Handicap:
    side: str
    strength: int
    """The percentage of its strength that the side brings."""


@runtime_checkable
class Reducible(Protocol):
    """A unit that can begin the battle smaller."""

    @property
    def mustered(self) -> int: ...

    def mustering(self, strength: int) -> Self: ...


def handicap_of(scenario: Scenario) -> Handicap | None:
    return _read(Section(scenario.document), scenario)


def _read(root: Section, scenario: Scenario) -> Handicap | None:
    if not root.has("handicap"):
        return None
    table = root.table("handicap")
    side = table.word("side", scenario.side_names)
    strength = table.integer("strength", LEAST_STRENGTH, FULL_STRENGTH - 1)
    return Handicap(side, strength)


def impose(root: Section, scenario: Scenario) -> None:
    """Weaken the army that the file names, and say so wherever the battle is named."""
    handicap = _read(root, scenario)
    if handicap is None or root.problems:
        return
    title = scenario.side(handicap.side).title
    if not _weaken(scenario, handicap):
        root.problem("handicap", f"no unit of {title} can be made weaker by so little")
    scenario.title += f" ({title[:60]} at {handicap.strength}%)"
    notice = f"Handicap for {title}: {handicap.strength}% of the usual strength."
    scenario.summary = f"{notice}\n\n{scenario.summary}".strip()


def _weaken(scenario: Scenario, handicap: Handicap) -> bool:
    """What rounding gives one unit is taken from the next, so the army has its exact share."""
    state, owed, changed = scenario.start, 0, False
    units: list[Any] = list(state.units_of(handicap.side))
    for unit in filter(lambda unit: isinstance(unit, Reducible), units):
        owed += unit.mustered * handicap.strength
        strength = max(1, min(unit.mustered, (owed + FULL_STRENGTH // 2) // FULL_STRENGTH))
        owed -= strength * FULL_STRENGTH
        if (weaker := unit.mustering(strength)) != unit:
            state.put(weaker)
            changed = True
    scenario.start = state.without_caches()
    return changed
