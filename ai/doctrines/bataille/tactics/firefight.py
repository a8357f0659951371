"""The fire that a unit would give and take in a hex."""

from ai.doctrines.bataille.evaluation.estimate import distance
from ai.doctrines.bataille.evaluation.threats import Threats
from rules.bataille.fire import fire_range
from rules.bataille.mechanics.compass import toward
from rules.bataille.troops.fronts import bears_on, fronts_on
from rules.bataille.units import GOOD, OPEN, ROUTED, UNLIMBERED, Formation, Unit
from rules.map.grid import Cell
from rules.map.sight import Sight


class Firefight:
    """It follows the friends in `threats` as they are placed."""

    def __init__(self, side: str, threats: Threats) -> None:
        self._threats, self.combat, self.taken = threats, threats.combat, threats.approaches.friends
        self.known, self.weights = threats.known, self.combat.weights
        self.foes = self.known.enemies(side)
        self._enemy = self.known.scenario.enemy_of(side)
        self._cannonades: dict[tuple[str, Cell], float] = {}
        self._volleys: dict[tuple[str, str, str, Formation, bool], tuple[float, float]] = {}

    def worth(self, unit: Unit, at: Cell, formation: Formation) -> float:
        """What it gains by its own fire there, less what the muskets next to it take."""
        best = taken = 0.0
        neighbours = self.known.board.neighbours
        for near in neighbours[at]:
            foe = self.foes.get(near)
            if foe is not None:
                given, received = self._exchange(unit, at, formation, foe)
                others = sum(n in self.taken and n != unit.at and n != at for n in neighbours[near])
                best, taken = max(best, given), taken + received / (1 + others)
                if unit.morale is not GOOD and foe.morale is not ROUTED:
                    taken += self.weights.disorder / 2  # It cannot rally there.
        if unit.is_guns:
            # A battery that is still limbered can open fire from there a turn later.
            turns = self.weights.gunnery - (formation is not UNLIMBERED)
            return max(0.0, turns) * self.cannonade(unit, at) - self.weights.musketry * taken
        if formation is OPEN and not best:
            best = self._nearest_shot(self._threats.placed(unit, at, OPEN))
        return self.weights.musketry * (best - taken)

    def _exchange(
        self, unit: Unit, at: Cell, formation: Formation, foe: Unit
    ) -> tuple[float, float]:
        known = self.known
        key = unit.id, foe.id, known.board.terrain[at].name, formation, fronts_on(known, foe, at)
        if key not in self._volleys:
            facing = unit.facing and toward(at, known.where(foe.id))
            there, volley = unit.but(at=at, formation=formation, facing=facing), self.combat.volley
            # One who is taken in flank must turn before he can answer.
            answers = bool(fire_range(known, foe)) * (1.0 if bears_on(known, foe, at) else 0.4)
            self._volleys[key] = (
                volley(there, foe) if fire_range(known, there) else 0.0,
                answers and answers * volley(foe, there),
            )
        return self._volleys[key]

    def cannonade(self, battery: Unit, at: Cell) -> float:
        if (battery.id, at) not in self._cannonades:
            friends = (self.taken.get(near) for near in self.known.board.neighbours[at])
            massed = any(friend and friend.is_guns and friend is not battery for friend in friends)
            shot = self._nearest_shot(battery.but(at=at, formation=UNLIMBERED))
            self._cannonades[battery.id, at] = shot * (1 + 0.2 * massed)
        return self._cannonades[battery.id, at]

    def _nearest_shot(self, firer: Unit) -> float:
        known, at, sight = self.known, firer.at, Sight.of(self.known.board)
        assert at is not None
        near = known.within(self._enemy, at, fire_range(known, firer))
        troops = (*self.taken.items(), *self.foes.items())
        masks = {there for there, unit in troops if unit.formation is not OPEN}
        for there in sorted(near, key=lambda there: distance(at, there))[:4]:
            if sight.is_clear(at, there) and not sight.is_screened(at, there, masks):
                return self.combat.volley(firer, self.foes[there])
        return 0.0
