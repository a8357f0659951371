"""Finding a commander by its name."""

from importlib.metadata import entry_points

from ai.commander import Commander
from rules.errors import MarechalError
from rules.section import unknown


def commander_names() -> list[str]:
    return sorted(entry_points(group="marechal.commanders").names)


def named_commander(name: str) -> Commander:
    """A new commander of a registered name. It reads no file, so a client may choose the name."""
    points = entry_points(group="marechal.commanders")
    if name not in points.names:
        raise MarechalError(unknown("commander", name, commander_names()))
    commander: Commander = points[name].load()()
    return commander


def load_commander(spec: str) -> Commander:
    """A new commander as the command line names it. Never pass it what a client sent."""
    return named_commander(spec)
