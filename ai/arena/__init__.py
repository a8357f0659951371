"""Finding out whether one commander is really better than another. Only these names are public."""

from ai.arena.check import CheckReport, check_commander, starter_commander
from ai.arena.outcome import Fault, Game
from ai.arena.results import Results
from ai.arena.run import open_run, resume_run, run_arena
from ai.arena.statistics import Pairs, Sprt

__all__ = [
    "CheckReport",
    "Fault",
    "Game",
    "Pairs",
    "Results",
    "Sprt",
    "check_commander",
    "open_run",
    "resume_run",
    "run_arena",
    "starter_commander",
]
