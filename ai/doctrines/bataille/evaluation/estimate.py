"""What a side makes of the two armies, from what it knows."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ai.doctrines.bataille.evaluation.bodies import Body
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.mechanics.rows import middle
from rules.bataille.state import Battle
from rules.bataille.units import DISORDERED, GOOD, ROUTED, SPENT, Unit, Wear
from rules.fog import sees
from rules.map.grid import HEXES, Cell
from rules.map.masks import Cells
from rules.pieces import Status

distance = HEXES.distance
DEFILES = ("bridge", "causeway", "gate", "ford")
_REMEMBERED_TURNS = 4
_WALK = 8


def power(known: Battle, unit: Unit) -> float:
    """What a unit is good for in a fight, in steps of line infantry."""
    if unit.morale is ROUTED:
        return 0.0
    quality = 0.55 + 0.075 * known.tables.morale.ratings[unit.rating]
    arm = 1.5 if unit.is_guns else 0.8 if unit.is_cavalry else 1.0
    order = 0.7 if unit.morale is DISORDERED or unit.blown else 1.0
    wear = 0.5 if unit.wear is SPENT else 0.85 if unit.wear is Wear.SHAKEN else 1.0
    return unit.steps * quality * arm * order * wear


def is_fresh_horse(unit: Unit) -> bool:
    return unit.is_cavalry and unit.morale is GOOD and not unit.blown and unit.wear is not SPENT


def is_foot(unit: Unit) -> bool:
    return unit.is_infantry


class Threat(NamedTuple):
    at: Cell
    power: float


class Estimate:
    def __init__(self, known: Battle, side: str) -> None:
        self.known, self.side, self.enemy = known, side, known.scenario.enemy_of(side)
        self.foes = {
            at: u for at, u in known.occupied(self.enemy).items() if u.morale is not ROUTED
        }
        """Those in sight that can still fight."""
        self.threats = [Threat(at, power(known, unit)) for at, unit in self.foes.items()]
        """Those too, with the enemies out of sight where they are thought to be."""
        self.threats += self._unseen()
        self._walks: dict[Cell, Cells] = {}
        self._gaps: dict[tuple[Cell, object], int] = {}

    def _unseen(self) -> Iterable[Threat]:
        known = self.known
        for unit in known.units_of(self.enemy):
            if unit.status is not Status.UNSEEN:
                continue
            listed, seen = (
                known.scenario.start.units[unit.id],
                known.last_seen[self.side].get(unit.id),
            )
            at, since = (seen.at, seen.turn) if seen else (listed.at, 0)
            if at is None and 0 < listed.arrives <= known.turn:
                at, since = listed.entry, listed.arrives
            if at is not None and not sees(known, self.side, at):
                stale = known.turn - since > _REMEMBERED_TURNS
                yield Threat(at, power(known, listed) * (0.4 if stale else 0.8))

    def enemy_near(self, at: Cell, radius: int) -> float:
        return sum(threat.power for threat in self.threats if distance(at, threat.at) <= radius)

    def own_near(self, at: Cell, radius: int) -> float:
        own, at = self.known.occupied(self.side), self.known.board.nearest(at)
        return sum(
            power(self.known, own[there]) for there in self.known.within(self.side, at, radius)
        )

    def foes_near(self, at: Cell, radius: int) -> list[Unit]:
        near = self.known.within(self.enemy, self.known.board.nearest(at), radius)
        return [self.foes[there] for there in near if there in self.foes]

    def gap(self, at: Cell, which: Callable[[Unit], bool] | None = None) -> int:
        """To the nearest such enemy in sight."""
        if (at, which) not in self._gaps:
            foes = [there for there, foe in self.foes.items() if which is None or which(foe)]
            self._gaps[at, which] = min([distance(at, there) for there in foes], default=99)
        return self._gaps[at, which]

    def danger_from(self, at: Cell) -> Cell:
        """The middle of the enemy's weight, the nearer counting for far more."""
        threats = self.threats
        if not threats:
            listed = self.known.scenario.start.units_of(self.enemy)
            threats = [
                Threat(c, 1) for u in listed if (c := u.entry if u.at is None else u.at) is not None
            ]
        weights = [(threat.power + 0.1) / (3 + distance(at, threat.at)) ** 3 for threat in threats]
        return middle([threat.at for threat in threats] or [at], weights or None)

    def walk_from(self, at: Cell) -> Cells:
        """The hexes within a column's move, so none across a river or behind a wall."""
        if at not in self._walks:
            routes = self.known.gait_routes(Gait.FOOT)
            self._walks[at] = Cells(routes.layout, routes.reach(at, _WALK * POINT).mask)
        return self._walks[at]

    def passable(self, near: Cell, beside: Cell | None = None) -> Cell:
        """The nearest hex that can be entered, and that is no great walk from `beside`."""
        board = self.known.board
        way = None if beside is None else self.known.courier_routes().field(beside)
        return next(
            at
            for ring in board.rings(board.nearest(near))
            for at in ring
            if board.terrain[at].passable
            if way is None or beside is None or way[at] <= POINT * (2 * distance(at, beside) + 2)
        )

    def strength(self, body: Body) -> float:
        return sum(power(self.known, unit) for unit in body.units)
