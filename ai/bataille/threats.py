"""What the enemy can do next turn to a unit that stands in a given hex."""

from collections.abc import Container

from ai.bataille.stakes import Stakes, expectation, power
from ai.tools.threats import ThreatMap
from rules.bataille.allowance import base_allowance
from rules.bataille.battle import Battle
from rules.bataille.fire import fire_range, firepower
from rules.bataille.gaits import GAITS, POINT
from rules.bataille.melee import melee_terms, odds, outcome_chances, strength
from rules.bataille.units import COLUMN, GOOD, LINE, ROUTED, SQUARE, UNLIMBERED, Formation, Unit
from rules.grid import Cell
from rules.masks import Layout
from rules.pieces import Status

_SUPPORT = (1.0, 1.0, 1.0, 0.9, 0.7, 0.5, 0.3)
Approach = tuple[float, int, int]
"""The steps that could come at a hex, from how many sides, and their best modifier for ground."""

_USUAL_LEADER = 4
"""What the leader of an attack usually adds for his rating and formation."""
_SELF = 6.0
"""The support that a unit is to itself."""
_CHARGED = {LINE: 1.5, COLUMN: 0.4, SQUARE: 0.0}
"""The steps that a charge is expected to gain against infantry in good order."""


class Threats:
    def __init__(self, known: Battle, side: str, stakes: Stakes) -> None:
        self.known, self.side, self.stakes = known, side, stakes
        board = known.board
        self.attackers = ThreatMap(board)
        """The steps of the enemy that could stand in a hex, the more distant counting for less."""
        self.horse = ThreatMap(board)
        """Those of them that are cavalry fit to charge."""
        self.support = ThreatMap(board)
        self.batteries: list[tuple[Cell, Unit]] = []
        self._losses: dict[tuple[str, Formation, int], float] = {}
        self._odds: dict[tuple[int, int], int] = {}
        self._ways_in: dict[Cell, list[tuple[Cell, int]]] = board.derived(Threats, dict)
        layout = Layout.of(board)
        self._friends, self._zones = (
            layout.mask(known.occupied(side)),
            layout.mask(known.zones(side)),
        )
        foes = self._foes()
        for foe, weight in foes:
            self._add(foe, weight)
        fighters = [foe.steps for foe, _ in foes if not foe.is_guns]
        self._usual = sum(fighters) / len(fighters) if fighters else 1.0
        self._is_quiet = not foes
        for at, friend in known.occupied(side).items():
            self.count_on(friend, at)

    def count_on(self, friend: Unit, at: Cell, sign: int = 1) -> None:
        """Add a friend's support round a hex or, with a `sign` of -1, take it away."""
        if not self._is_quiet:
            backing = sign * power(friend) * self.stakes.weights.support
            self.support.radiate(at, [backing * share for share in _SUPPORT])

    def _foes(self) -> list[tuple[Unit, float]]:
        """Those in sight, and at less weight those who were lately."""
        known = self.known
        found = [
            (foe, 1.0) for foe in known.enemies(self.side).values() if foe.morale is not ROUTED
        ]
        for id, sighting in known.last_seen[self.side].items():
            foe = known.units.get(id)
            if foe and foe.status is Status.UNSEEN and known.turn - sighting.turn <= 2:
                found.append((foe.but(at=sighting.at), 0.6))
        return found

    def _add(self, foe: Unit, weight: float) -> None:
        known = self.known
        assert foe.at is not None
        if foe.is_guns:
            if fire_range(known, foe):
                self.batteries.append((foe.at, foe))
            return
        if foe.morale is not GOOD:
            return
        budget = base_allowance(known, foe.arm, foe.formation) * POINT
        routes, steps = known.gait_routes(GAITS[foe.formation]), weight * strength(foe) / 4
        reach = routes.reach(foe.at, budget)
        free = reach.mask
        if free & self._zones:
            # A friend's hex stays in, since he may leave it.
            free = routes.reach(foe.at, budget, stops=self._zones | self._friends).mask
        near = 0
        for cost, front in reach.fronts.items():
            near |= front if 3 * cost <= 2 * budget else 0
        screened = self.stakes.weights.screened
        for mask, share in (
            (near & free, 1.0),
            (free & ~near, 0.7),
            (near & ~free, screened),
            (reach.mask & ~free & ~near, 0.5 * screened),
        ):
            cells = list(routes.layout.cells(mask))
            self.attackers.add(cells, steps * share)
            if foe.is_cavalry and not foe.blown:
                self.horse.add(cells, steps * share * (1.0 if mask & near else 0.5))

    def share(self, at: Cell, pool: float) -> float:
        """How much of a threat falls on one unit, when friends divide it and would avenge it."""
        return pool / (pool + self.support.values[at] + _SELF)

    def approach(self, at: Cell, taken: Container[Cell]) -> Approach:
        if at not in self._ways_in:
            self._ways_in[at] = _ways_in(self.known, at)
        pool, sides, ground, attackers = 0.0, 0, 0, self.attackers.values
        for near, modifier in self._ways_in[at]:
            steps = attackers[near]
            if steps and near not in taken:
                ground = ground if sides else modifier
                sides += 1
                if steps > pool:
                    pool = steps
        return pool, sides, ground

    def melee_loss(self, unit: Unit, at: Cell, formation: Formation, approach: Approach) -> float:
        """What the enemy would gain by the strongest attack that he could bring."""
        known, table = self.known, self.known.tables.melee
        pool, sides, ground = approach
        modifier = ground + _USUAL_LEADER - known.tables.morale.ratings[unit.rating] // 2
        if formation is SQUARE:
            pool = max(0.0, pool - self.horse[at])
            modifier += table.infantry_against_square
        if pool < 1:
            return 0.0
        steps = max(self._usual, min(pool, self._usual * (0.6 + 0.4 * sides)))
        if sides > 2 and steps > 1.4 * self._usual:
            modifier += table.flanked * min(3, sides - 2) // 3
        ratio = int(4 * steps), strength(unit)
        if ratio not in self._odds:
            self._odds[ratio] = odds(known, *ratio)[1]
        key = unit.id, formation, modifier + self._odds[ratio]
        if key not in self._losses:
            worths = self.stakes.outcomes(unit.but(formation=formation), ground=False)
            self._losses[key] = max(0.0, expectation(outcome_chances(known, key[2], unit), worths))
        return self._losses[key] * min(1.0, pool / self._usual)

    def charge_loss(self, unit: Unit, at: Cell, formation: Formation) -> float:
        horse = self.horse[at]
        if not horse or self.known.in_cover(at):
            return 0.0
        if unit.morale is not GOOD or unit.blown:
            loss = 0.0 if formation is SQUARE else 2.5
        else:
            loss = _CHARGED.get(formation, 1.0 if unit.is_guns else 0.1)
        return loss * self.stakes.weights.charged * min(1.0, horse / self._usual)

    def gunfire(self, at: Cell, formation: Formation) -> float:
        """The hits expected from the battery that bears hardest, whatever is in the way."""
        known, best = self.known, 0
        distance, table = known.board.grid.distance, known.tables.fire
        for there, battery in self.batteries:
            gap = distance(at, there)
            if gap <= table.gun_ranges[-1]:
                best = max(best, 1 + firepower(known, battery, gap))
        if not best:
            return 0.0
        if not known.in_cover(at) and formation is not UNLIMBERED:
            best += (
                table.at_square if formation is SQUARE else table.at_column * (formation is COLUMN)
            )
        return max(0, best + known.ground(at).fire) / 20


def _ways_in(known: Battle, at: Cell) -> list[tuple[Cell, int]]:
    """The hexes from which a hex can be attacked, with the modifier for ground, easiest first."""
    steps = known.gait_routes(GAITS[COLUMN]).leaving[at]
    return sorted(((near, _ground(known, near, at)) for near, _ in steps), key=lambda way: -way[1])


def _ground(known: Battle, start: Cell, end: Cell) -> int:
    """The rules' own modifier for the ground between two hexes, which is the same for any unit."""
    board, anyone = known.board, next(iter(known.units.values()))

    def ask() -> int:
        return dict(melee_terms(known, [anyone.but(at=start)], anyone.but(at=end)))["terrain"]

    rise = board.height[end] - board.height[start]
    return board.derived((_ground, board.terrain[start].name, board.terrain[end].name, rise), ask)
