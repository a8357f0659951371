"""The numbers that are rulings, and that a scenario may therefore change."""

from attrs import frozen

from rules.command.tables import CommandTables
from rules.tables import bounded


@frozen
class AldinaTables:
    command: CommandTables = CommandTables(courier_speed=8)  # noqa: RUF009
    cheat_bonus: int = bounded(3, 0, 20)
    """What cheating adds to a champion's rolls."""
    duel_wound_die: int = bounded(6, 1, 20)
    """The faces of the die that the loser of an exchange takes from his hit points."""
