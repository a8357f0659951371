"""Aldina: mass combat on a square grid, where every blow is paid for in nerve."""

from rules.aldina.ruleset import Aldina
from rules.aldina.state import AldinaState
from rules.ruleset import RuleSet

RULES: RuleSet[AldinaState] = Aldina()

__all__ = ["RULES"]
