"""A commander's bonuses (C6)."""

import math
from typing import Any

from rules.command.state import CommandState
from rules.pieces import Piece


def bonus_at(bonus: int, distance: int) -> int:
    """A commander's bonus counts in full in his own hex and half in the next."""
    if distance == 0:
        return bonus
    return math.trunc(bonus / 2) if distance == 1 else 0


def bonus_for(state: CommandState[Any], unit: Piece, kind: str) -> int:
    """What a unit's direct superior adds to its rolls of one kind, such as `morale`."""
    post = state.staffs[unit.side].superiors.get(unit.id)
    commander = None if post is None else state.holder(post)
    if commander is None or commander.at is None or unit.at is None:
        return 0
    bonus: int = getattr(commander.bonuses, kind)
    return bonus and bonus_at(bonus, state.board.grid.distance(commander.at, unit.at))
