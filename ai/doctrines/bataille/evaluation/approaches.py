"""Where the enemy could get to in his next turn, and so how he could come at a hex."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ai.tools.threats import ThreatMap
from rules.bataille.fire import fire_range
from rules.bataille.mechanics.gaits import GAITS, POINT
from rules.bataille.melee import melee_terms, strength
from rules.bataille.options import CLOSING_VOLLEY, FACING
from rules.bataille.state import Battle
from rules.bataille.terrain import CHARGING_GROUND
from rules.bataille.troops.allowance import base_allowance
from rules.bataille.units import COLUMN, GOOD, OPEN, ROUTED, SPENT, Unit
from rules.map.grid import Cell
from rules.map.masks import Layout, Mask
from rules.map.routes import Reach
from rules.pieces import Status

_SCREENED = 0.25
"""How much an enemy counts in hexes from which zones of control keep him for now."""
_A_MOVE = 8
_REMEMBERED_SWEEPS = 200
_LONG_RUN = 0.5
"""How much a charge counts if it must start so far off that its target has warning."""


class Approach(NamedTuple):
    """What could come at one hex. Troops are in steps, the more distant counting for less."""

    pool: float = 0.0
    horse: float = 0.0
    """The cavalry in the pool."""
    chargers: float = 0.0
    sides: float = 0.0
    """From how many hexes."""
    flanks: float = 0.0
    """From 0 to 1: that two of those do not touch."""
    ground: int = 0
    """The best modifier for ground."""
    muskets: int = 0
    """The enemy's battalions that are next to it already."""
    beside: int = 0
    """His units of any kind that are."""
    ways: Sequence[tuple[float, Cell]] = ()
    """The hexes that he could come from, each with how surely."""


class _Way(NamedTuple):
    """A hex from which another can be attacked."""

    at: Cell
    ground: int
    behind: tuple[Cell, ...]
    """The hexes that lead to it from outside the defender's own zone of control."""


class _Sweep(NamedTuple):
    """The ground that one enemy covers."""

    moves: list[list[Cell]]
    """The hexes that are near him, those that are far, and those that are screened from him."""
    runs: list[list[Cell]]


class Approaches:
    def __init__(self, known: Battle, side: str) -> None:
        self._known = known
        board = known.board
        self.attackers = ThreatMap(board)
        """The steps of the enemy that could stand in a hex, the more distant counting for less."""
        self.horse = ThreatMap(board)
        """Those of them that are cavalry."""
        self.chargers = ThreatMap(board)
        """Those that could end the run of a charge there."""
        self.batteries: list[tuple[Cell, Unit]] = []
        self.skirmishers: list[Cell] = []
        self._foes = known.enemies(side)
        self.friends: dict[Cell, Unit] = {}
        """Where they stand, or are to stand."""
        self.controlled = ThreatMap(board)
        """By how many of them."""
        self._found: dict[Cell, Approach] = {}
        self._ways: dict[Cell, list[_Way]] = board.derived(_Way, dict)
        self._sweeps: dict[Hashable, _Sweep] = board.derived(_Sweep, dict)
        self._layout = layout = Layout.of(board)
        self._held = layout.mask(known.occupied(side))
        self._zones = layout.mask(known.zones(side))
        self._beside: dict[Cell, tuple[int, int]] = {}
        for there, foe in self._foes.items():
            fires = foe.is_infantry and foe.morale is not ROUTED
            for at in board.neighbours[there]:
                muskets, units = self._beside.get(at, (0, 0))
                self._beside[at] = muskets + fires, units + 1
        foes = _foes(known, side)
        for foe, weight in foes:
            self._add(foe, weight)
        self.foes = [foe.at for foe, _ in foes if foe.at is not None]
        """Where those who can fight are, or lately were."""
        fighters = [foe.steps for foe, _ in foes if not foe.is_guns]
        self.usual = sum(fighters) / len(fighters) if fighters else 1.0
        """The steps of one of his units."""
        for at, friend in known.occupied(side).items():
            self.post(friend, at)

    def post(self, friend: Unit, at: Cell) -> None:
        self.friends[at] = friend
        self._control(friend, at, 1)

    def vacate(self, at: Cell) -> None:
        self._control(self.friends.pop(at), at, -1)

    def _control(self, friend: Unit, at: Cell, sign: int) -> None:
        if friend.is_formed and not friend.is_guns:
            self.controlled.add(self._known.board.neighbours[at], sign)
        self._found.clear()

    def to(self, at: Cell) -> Approach:
        if at not in self._found:
            self._found[at] = self._approach(at)
        return self._found[at]

    def _approach(self, at: Cell) -> Approach:
        if at not in self._ways:
            self._ways[at] = _ways_in(self._known, at)
        attackers, controlled = self.attackers.values, self.controlled.values
        pool = horse = chargers = sides = 0.0
        ground, opened = 0, list[tuple[float, Cell]]()
        for near, modifier, behind in self._ways[at]:
            steps = attackers[near]
            if not steps or near in self.friends:
                continue
            if near not in self._foes:
                chargers = max(chargers, self.chargers.values[near])
                # He must stop in the first zone of control, so he needs a free hex to come from.
                for back in behind:
                    if attackers[back] and not controlled[back]:
                        break
                else:
                    continue
            ground = ground if opened else modifier
            opened.append((min(1.0, steps / self.usual), near))
            sides += opened[-1][0]
            if steps > pool:
                pool, horse = steps, self.horse.values[near]
        flanks = 0.0
        if len(opened) > 1:
            opened.sort(reverse=True)
            front = self._known.board.neighbours[opened[0][1]]
            apart = (share for share, near in opened[1:] if near not in front)
            flanks = next(apart, opened[2][0] if len(opened) > 2 else 0.0)
        muskets, beside = self._beside.get(at, (0, 0))
        return Approach(pool, horse, chargers, sides, flanks, ground, muskets, beside, opened)

    def _add(self, foe: Unit, weight: float) -> None:
        known = self._known
        assert foe.at is not None
        if foe.is_guns:
            if fire_range(known, foe):
                self.batteries.append((foe.at, foe))
            return
        if foe.formation is OPEN:
            self.skirmishers.append(foe.at)
            weight /= 2
        if foe.morale is not GOOD or foe.wear is SPENT or not self._may_matter(foe):
            return
        steps, sweep = weight * strength(known, foe) / 4, self._sweep(foe)
        for cells, share in zip(sweep.moves, (1.0, 0.7, _SCREENED), strict=True):
            self.attackers.add(cells, steps * share)
            if foe.is_cavalry:
                self.horse.add(cells, steps * share)
        if not foe.blown:
            for cells, share in zip(sweep.runs, (1.0, _LONG_RUN), strict=False):
                self.chargers.add(cells, steps * share)

    def _sweep(self, foe: Unit) -> _Sweep:
        """Remembered, since a search meets the same enemy behind the same screen many times."""
        known, layout, start = self._known, self._layout, foe.at
        assert start is not None
        budget = base_allowance(known, foe.arm, foe.formation) * POINT
        routes, closes = known.gait_routes(GAITS[foe.formation]), layout.everywhere
        if foe.is_infantry and known.plays(CLOSING_VOLLEY):
            closes = layout.disc(start, known.tables.closing.approach)
        whole = routes.reach(start, budget)
        # A friend's hex stays in, since he may leave it.
        stops = whole.mask & closes & self._zones and whole.mask & (self._zones | self._held)
        key = start, foe.formation, budget, closes, stops
        if (found := self._sweeps.get(key)) is None:
            free = routes.reach(start, budget, stops=stops) if stops else whole
            near = reached_for(free, 2 * budget // 3)
            moves = near, free.mask & ~near, whole.mask & ~free.mask
            runs = _runs(known, reached_for(free, budget // 2)) if foe.is_cavalry else ()
            if len(self._sweeps) >= _REMEMBERED_SWEEPS:
                self._sweeps.clear()
            found = self._sweeps[key] = _Sweep(
                [list(layout.cells(mask & closes)) for mask in moves],
                [list(layout.cells(mask)) for mask in runs],
            )
        return found

    def _may_matter(self, foe: Unit) -> bool:
        """Whether it could come at any hex to which this side's troops are likely to go."""
        known, reach = self._known, base_allowance(self._known, foe.arm, foe.formation)
        if foe.is_infantry and known.plays(CLOSING_VOLLEY):
            reach = known.tables.closing.approach
        assert foe.at is not None
        return not known.plays(FACING) or bool(
            self._layout.disc(foe.at, reach + _A_MOVE) & self._held
        )


def _runs(known: Battle, trot: Mask) -> tuple[Mask, Mask]:
    """Where a short charge could end, and where only a long one could."""
    layout, ground = Layout.of(known.board), charging_ground(known)
    run = short = layout.grown(trot) & ground
    for _ in range(known.tables.charge.farthest - 2):
        run = layout.grown(run) & ground
    return short, run & ~short


def _foes(known: Battle, side: str) -> list[tuple[Unit, float]]:
    """Those in sight, and at less weight those who were lately."""
    found = [(foe, 1.0) for foe in known.enemies(side).values() if foe.morale is not ROUTED]
    for id, sighting in known.last_seen[side].items():
        foe = known.units.get(id)
        if foe and foe.status is Status.UNSEEN and known.turn - sighting.turn <= 2:
            found.append((foe.but(at=sighting.at), 0.6))
    return found


def reached_for(reach: Reach, cost: int) -> Mask:
    return sum(front for spent, front in reach.fronts.items() if spent <= cost)


def charging_ground(known: Battle) -> Mask:
    cells = (at for at, terrain in known.board.terrain.items() if terrain.name in CHARGING_GROUND)
    return known.board.derived(charging_ground, lambda: Layout.of(known.board).mask(cells))


def _ways_in(known: Battle, at: Cell) -> list[_Way]:
    """Easiest first."""
    leaving, zone = known.gait_routes(GAITS[COLUMN]).leaving, known.board.neighbours[at]
    ways = (
        _Way(
            near,
            _ground(known, near, at),
            tuple(b for b, _ in leaving[near] if b != at and b not in zone),
        )
        for near, _ in leaving[at]
    )
    return sorted(ways, key=lambda way: -way.ground)


def _ground(known: Battle, start: Cell, end: Cell) -> int:
    """The rules' own modifier for the ground between two hexes, which is the same for any unit."""
    board, anyone = known.board, next(iter(known.units.values()))

    def ask() -> int:
        return dict(melee_terms(known, [anyone.but(at=start)], anyone.but(at=end)))["terrain"]

    rise = board.height[end] - board.height[start]
    return board.derived((_ground, board.terrain[start].name, board.terrain[end].name, rise), ask)
