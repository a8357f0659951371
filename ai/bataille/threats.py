"""What the enemy can do next turn to a unit that stands in a given hex."""

from ai.bataille.stakes import Stakes, expectation, power
from ai.tools.threats import ThreatMap
from rules.bataille.allowance import base_allowance
from rules.bataille.battle import Battle
from rules.bataille.fire import fire_range, firepower
from rules.bataille.gaits import GAITS, POINT
from rules.bataille.melee import odds, outcome_chances, strength
from rules.bataille.units import COLUMN, GOOD, LINE, ROUTED, SQUARE, UNLIMBERED, Formation, Unit
from rules.grid import Cell
from rules.pieces import Status

_SUPPORT = (1.0, 1.0, 1.0, 0.9, 0.7, 0.5, 0.3)
_CHARGED = {LINE: 0.9, COLUMN: 0.25, SQUARE: 0.0}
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
        foes = self._foes()
        for foe, weight in foes:
            self._add(foe, weight)
        fighters = [foe.steps for foe, _ in foes if not foe.is_guns]
        self._usual = sum(fighters) / len(fighters) if fighters else 1.0
        if foes:
            for at, friend in known.occupied(side).items():
                backing = power(friend) * stakes.weights.support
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
        costs = known.gait_routes(GAITS[foe.formation]).open_reach(foe.at, budget).cost
        steps = weight * strength(foe) / 4
        fade = 0.6 * steps / max(1, budget)
        self.attackers.spread(costs, steps, fade)
        if foe.is_cavalry and not foe.blown:
            self.horse.spread(costs, steps, fade)

    def share(self, at: Cell, pool: float) -> float:
        """How much of a threat falls on one unit, when friends divide it and would avenge it."""
        return pool / (pool + self.support[at] + 1)

    def approach(self, at: Cell, taken: set[Cell]) -> tuple[float, int]:
        """The steps that could come at a hex, and from how many sides."""
        pool, sides, attackers = 0.0, 0, self.attackers.values
        for near, _ in self.known.gait_routes(GAITS[COLUMN]).leaving[at]:
            steps = attackers[near]
            if steps and near not in taken:
                sides += 1
                if steps > pool:
                    pool = steps
        return pool, sides

    def melee_loss(
        self, unit: Unit, at: Cell, formation: Formation, pool: float, sides: int
    ) -> float:
        """What the enemy would gain by the strongest attack that he could bring."""
        known, table = self.known, self.known.tables.melee
        modifier = known.ground(at).melee + 1 + 3 - known.tables.morale.ratings[unit.rating] // 2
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
            loss = 0.0 if formation is SQUARE else 1.5
        else:
            loss = _CHARGED.get(formation, 1.0 if unit.is_guns else 0.1)
        return loss * min(1.0, horse / self._usual)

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
