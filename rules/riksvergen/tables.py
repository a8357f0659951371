"""The numbers that are our rulings, which a scenario may override. The origin's are not here."""

from attrs import frozen

from rules.command.tables import CommandTables
from rules.tables import bounded

MOST_SOLDIERS = 200
MOST_LEVELS = 40
MOST_SKILL = 50
MOST_SPEED = 12
MOST_RANGE = 30


@frozen
class Costs:
    """What it costs to enter a square off the road. Other passable ground costs 1."""

    woods: int = bounded(2, 1, 20)
    marsh: int = bounded(3, 1, 20)
    ford: int = bounded(2, 1, 20)
    village: int = bounded(1, 1, 20)
    fortification: int = bounded(2, 1, 20)


@frozen
class Tables:
    foot_speed: int = bounded(3, 1, MOST_SPEED)
    mounted_speed: int = bounded(5, 1, MOST_SPEED)
    shortest_charge: int = bounded(2, 1, MOST_SPEED)
    costs: Costs = Costs()
    command: CommandTables = CommandTables(courier_speed=8)  # noqa: RUF009
