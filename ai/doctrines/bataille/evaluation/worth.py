"""What a volley, a melee or a charge is expected to gain, in steps, by the rules' own odds."""

from collections.abc import Collection, Sequence

from ai.doctrines.bataille.weights import Weights
from rules.bataille.charge_odds import charge_odds
from rules.bataille.fire import expected_hits, fire_terms, near_miss_chance
from rules.bataille.mechanics.rolls import total
from rules.bataille.melee import MeleeOdds
from rules.bataille.options import CAVALRY, GUNNERY, WEAR
from rules.bataille.state import Battle
from rules.bataille.troops.morale import chance_to_pass
from rules.bataille.troops.skirmish import is_screen, way_to_refuge
from rules.bataille.troops.wear import brigades, share_gone
from rules.bataille.units import DISORDERED, GOOD, OPEN, ROUTED, SPENT, SQUARE, UNLIMBERED, Unit
from rules.bataille.victory import margin, share_lost_or_routed
from rules.map.grid import Cell

_NEAR_MISS = 0.4
"""The share of a morale check's terror that is left when no step is lost."""

Outcomes = tuple[float, float, float, float]
"""The worth to the attacker of each result of a melee."""


def bulk(unit: Unit) -> float:
    """What a unit counts for when forces are compared."""
    fitness = 1.0 if unit.morale is GOOD else 0.6 if unit.morale is DISORDERED else 0.15
    return unit.steps * fitness * (0.7 if unit.blown or unit.is_guns else 1.0)


def nearness_to_breaking(known: Battle, side: str) -> float:
    """At 1, the side breaks."""
    gone, whole = share_lost_or_routed(known, side)
    return 100 * gone / max(1, whole * known.tables.victory.breaks_at_percent)


def lead_of(known: Battle, side: str) -> int:
    """Above zero, the side would win on points."""
    return margin(known) if side == known.scenario.side_names[0] else -margin(known)


class CombatWorth:
    """For one position. `push` is added for every enemy that is driven from his hex.

    `defiles` are the hexes that bar some formation's way.
    """

    def __init__(
        self, known: Battle, weights: Weights, push: float = 0.0, defiles: Collection[Cell] = ()
    ) -> None:
        self.known, self.weights, self.push, self._defiles = known, weights, push, defiles
        left = max(0, known.scenario.turns - known.turn)
        # In the last turn an objective changes the margin by twice its points, for good.
        rate = weights.objective + (2 - weights.objective) / (1 + 2 * left * left)
        self.objectives: dict[Cell, float] = {}
        for objective in known.scenario.objectives:
            points = sum(map(objective.worth_to, known.scenario.side_names)) / 2
            self.objectives[objective.at] = points * rate
        wear = max(nearness_to_breaking(known, side) for side in known.scenario.side_names)
        self.blown = weights.blown * max(0.1, min(1 - wear, left / 3))
        """Fresh horses count for less as the battle nears its end."""
        # When ground must be won and time is short, a poor attack is better than none.
        self._resolve = push * push / 2 * (1 - left / known.scenario.turns)
        self._nerves: dict[str, float] = {}
        self._panics: dict[str, float] = {}
        self._stakes: dict[str, float] = {}
        for side in known.scenario.side_names if known.plays(WEAR) else ():
            for units in brigades(known, side).values():
                near = min(1.0, share_gone(units) / known.limits_of(side).spent) ** 2
                stake = 1 + weights.wear * (-0.5 if units[0].wear is SPENT else near - 0.2)
                self._stakes |= {unit.id: max(0.1, stake) for unit in units}

    def stake(self, unit: Unit) -> float:
        """Losses count for more as a brigade nears being spent, and for less once it is."""
        return self._stakes.get(unit.id, 1.0)

    def nerve(self, unit: Unit) -> float:
        """Its chance of passing a morale check after one more loss, as it now stands."""
        if unit.id not in self._nerves:
            unit = self.known.units[unit.id]
            hurt = unit.but(steps=max(1, unit.steps - 1))
            self._nerves[unit.id] = chance_to_pass(self.known, hurt)
        return self._nerves[unit.id]

    def flight(self, unit: Unit, lost: int) -> float:
        """The worth of routing a unit that has just lost some steps."""
        left, weights = max(0, unit.steps - lost), self.weights
        if unit.morale is ROUTED:
            return weights.pursuit * left / 3
        if unit.formation is UNLIMBERED or not left:
            return left + weights.disorder
        return weights.rout * (0.2 + left / 6) - 0.5 * weights.disorder * (unit.morale is not GOOD)

    def panic(self, unit: Unit) -> float:
        """The worth of the checks that its rout would force on the friends beside it."""
        if unit.id not in self._panics:
            unit = self.known.units[unit.id]
            friends = self.known.occupied(unit.side)
            around = () if unit.at is None else self.known.board.neighbours[unit.at]
            shocks = sum([self.shock(friends[at]) for at in around if at in friends])
            self._panics[unit.id] = 0.8 * shocks * (unit.morale is not ROUTED)
        return self._panics[unit.id]

    def shock(self, unit: Unit) -> float:
        """The worth of making it check morale."""
        if unit.morale is ROUTED:
            return 0.0
        failure = self.weights.disorder if unit.morale is GOOD else self.flight(unit, 1)
        return (1 - self.nerve(unit)) * failure

    def hit(self, unit: Unit) -> float:
        """The worth of taking a step from it by fire. Routed men are half lost already."""
        if unit.morale is ROUTED:
            return self.weights.pursuit
        spreads = 0.0 if unit.morale is GOOD else (1 - self.nerve(unit)) * self.panic(unit)
        return (1 + self.shock(unit) + spreads) * self.stake(unit)

    def volley(self, firer: Unit, target: Unit) -> float:
        known = self.known
        worth = expected_hits(known, firer, target) * self.hit(target)
        if firer.formation is OPEN or (firer.is_guns and known.plays(GUNNERY)):
            near = near_miss_chance(known, firer, total(fire_terms(known, firer, target)))
            worth += near * self.shock(target) * _NEAR_MISS
        return worth

    def outcomes(
        self, defender: Unit, *, trapped: bool = False, charged: bool = False, ground: bool = True
    ) -> Outcomes:
        """Without `ground`, only the harm done counts, and not the hex that is won."""
        weights = self.weights
        push = self.push * ground
        won = self._ground_won(defender, push + trapped) if ground else float(trapped)
        runs = defender.morale is not GOOD or (charged and defender.is_infantry)
        lost = runs or defender.formation is UNLIMBERED
        panic = self.panic(defender) if ground else 0.0
        thrown = self.flight(defender, 1) + panic if lost else weights.disorder
        step = weights.pursuit if defender.morale is ROUTED else 1.0
        stake = self.stake(defender) if ground else 1.0
        ridden_down = charged and self.known.plays(CAVALRY)
        broken = step * min(2, defender.steps) + self.flight(defender, 2) + panic + ridden_down
        return (
            -1 - weights.disorder,
            self.shock(defender) - 0.3 * weights.disorder + push / 3,
            stake * (1 + thrown + ridden_down * runs) + won,
            stake * broken + won,
        )

    def _ground_won(self, defender: Unit, worth: float) -> float:
        """`worth`, and what its hex adds as an objective or a defile."""
        if defender.at in self.objectives:
            worth += self.objectives[defender.at]
        return worth + self.weights.forcing * (defender.at in self._defiles)

    def melee(
        self, odds: MeleeOdds, leader: Unit, defender: Unit, trapped: bool, pinned: bool
    ) -> float:
        """Unless cavalry has him `pinned`, a defender may give ground and spoil a good attack."""
        if is_screen(self.known, defender):
            return self.shock(defender) + self.push / 2
        worth = expectation(odds.outcomes, self.outcomes(defender, trapped=trapped))
        worth -= odds.halted * (1 + self.weights.disorder)
        worth -= odds.shattered * (1 + self.flight(leader, 1))
        stays = pinned or defender.is_guns or defender.morale is ROUTED
        if not stays and defender.at not in self.objectives:
            evaded = self.shock(defender) + 1.3 * trapped + self.push
            evaded += self.weights.forcing * (defender.at in self._defiles)
            worth -= min(1.0, self.weights.evasion) * max(0.0, worth - evaded)
        return worth + self._resolve

    def charge(self, riders: Sequence[Unit], target: Unit) -> tuple[float, float]:
        """Its worth, and the chance that it drives the target off. The first rider leads."""
        weights, blown = self.weights, self.blown * len(riders)
        if is_screen(self.known, target):
            assert riders[0].at is not None
            escapes = way_to_refuge(self.known, target, riders[0].at)
            harm = 0.0 if escapes else self.flight(target, 0)
            return self._ground_won(target, harm) - blown, 1.0
        odds = charge_odds(self.known, riders[0], target, riders[1:])
        worth = expectation(odds.outcomes, self.outcomes(target, charged=True))
        worth -= odds.stopped * (1 + weights.disorder) + blown
        if target.is_infantry and target.formation is not SQUARE:
            # Its fire may take a step without stopping the charge.
            worth += odds.reacts * weights.squared * self._punishers(target) - 0.15
        elif target.is_cavalry:
            worth += odds.reacts * self.blown
            if target.blown or target.morale is DISORDERED:
                # Horse that is in no state to meet a charge may have orders to fall back.
                worth -= min(1.0, weights.evasion) * (worth + blown)
        chance = sum(odds.outcomes[2:])
        return worth + chance * self._resolve, chance

    def _punishers(self, square: Unit) -> float:
        """A square is worth more for each battery or battalion that can get at it, up to three."""
        known, at = self.known, self.known.where(square.id)
        foes = known.enemies(square.side)
        near = (foes[there] for there in known.within(known.scenario.enemy_of(square.side), at, 5))
        return min(3, sum(foe.formation is UNLIMBERED or foe.is_infantry for foe in near)) / 2


def expectation(chances: Sequence[float], worths: Outcomes) -> float:
    return sum([chance * worth for chance, worth in zip(chances, worths, strict=True)])
