"""All that passes from a formation to its units."""

from attrs import frozen

from ai.army.tasks import Assignment
from rules.bataille.units import Formation
from rules.map.grid import Cell


@frozen
class Intent:
    """Where one unit is wanted at the end of its move, and how."""

    to: Cell
    formation: Formation | None
    """None if it has no place in a line, and finds its own way to a place that it shares."""
    why: str
    leaves: bool = False


@frozen
class Remit:
    """How a formation's units are to fight in this turn."""

    task: Assignment
    reluctance: float = 0.0
    """In steps: what a battalion must add to an attack, besides the usual margin."""
    horse_reluctance: float = 0.0
    barred: frozenset[str] = frozenset()
    """The enemies that they are not to go for."""
    left_to_the_horse: frozenset[str] = frozenset()
    """Those for whom its infantry does not leave its place."""
    defiles: frozenset[Cell] = frozenset()
    """The hexes that must be cleared before the formation can pass."""

    def margin(self, usual: float) -> float:
        """An order to press on, or to take no risks, overrides his own idea of good odds."""
        return min(usual, 0.0) if self.task.dash > 0 else usual - self.task.dash


@frozen
class Duty:
    """One unit's part."""

    intent: Intent
    remit: Remit
