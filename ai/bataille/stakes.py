"""What a volley, a melee or a charge is expected to gain, in steps, by the rules' own odds."""

from collections.abc import Sequence

from ai.bataille.weights import Weights
from rules.bataille.battle import Battle
from rules.bataille.charge import charge_odds
from rules.bataille.fire import expected_hits
from rules.bataille.melee import outcome_chances
from rules.bataille.morale import chance_to_pass
from rules.bataille.units import DISORDERED, GOOD, ROUTED, SQUARE, UNLIMBERED, Unit
from rules.grid import Cell

Outcomes = tuple[float, float, float, float]
"""The worth to the attacker of each result of a melee."""


def power(unit: Unit) -> float:
    """What a unit counts for when forces are compared."""
    fitness = 1.0 if unit.morale is GOOD else 0.6 if unit.morale is DISORDERED else 0.15
    return unit.steps * fitness * (0.7 if unit.blown or unit.is_guns else 1.0)


class Stakes:
    """For one position. `push` is added for every enemy that is driven from his hex."""

    def __init__(self, known: Battle, weights: Weights, push: float = 0.0) -> None:
        self.known, self.weights, self.push = known, weights, push
        left = known.scenario.turns - known.turn
        # In the last turn an objective changes the margin by twice its points, for good.
        rate = weights.objective + (2 - weights.objective) / (1 + 2 * left * left)
        self.objectives: dict[Cell, float] = {}
        for objective in known.scenario.objectives:
            self.objectives[objective.at] = objective.points * rate
        self._nerves: dict[str, float] = {}

    def nerve(self, unit: Unit) -> float:
        """Its chance of passing a morale check after one more loss."""
        if unit.id not in self._nerves:
            hurt = unit.but(steps=max(1, unit.steps - 1))
            self._nerves[unit.id] = chance_to_pass(self.known, hurt)
        return self._nerves[unit.id]

    def flight(self, unit: Unit, lost: int) -> float:
        """The worth of routing a unit that has just lost some steps."""
        left = max(0, unit.steps - lost)
        if unit.formation is UNLIMBERED or not left:
            return left + self.weights.disorder
        return self.weights.rout * (0.2 if unit.morale is ROUTED else 0.5 + left / 10)

    def shock(self, unit: Unit) -> float:
        """The worth of making it check morale."""
        if unit.morale is ROUTED:
            return 0.0
        failure = self.weights.disorder if unit.morale is GOOD else self.flight(unit, 1)
        return (1 - self.nerve(unit)) * failure

    def volley(self, firer: Unit, target: Unit) -> float:
        return expected_hits(self.known, firer, target) * (1 + self.shock(target))

    def outcomes(
        self, defender: Unit, *, trapped: bool = False, charged: bool = False, ground: bool = True
    ) -> Outcomes:
        """Without `ground`, only the harm done counts, and not the hex that is won."""
        weights = self.weights
        push = self.push * ground
        won = push + trapped
        if ground and defender.at in self.objectives:
            won += self.objectives[defender.at]
        runs = defender.morale is not GOOD or (charged and defender.is_infantry)
        lost = runs or defender.formation is UNLIMBERED
        thrown = self.flight(defender, 1) if lost else weights.disorder
        return (
            -1 - weights.disorder,
            self.shock(defender) - 0.3 * weights.disorder + push / 3,
            1 + thrown + won,
            min(2, defender.steps) + self.flight(defender, 2) + won,
        )

    def melee(self, modifier: int, defender: Unit, trapped: bool = False) -> float:
        chances = outcome_chances(self.known, modifier, defender)
        # When ground must be won, even a poor attack is better than a turn thrown away.
        resolve = self.push * self.push / 2
        return expectation(chances, self.outcomes(defender, trapped=trapped)) + resolve

    def charge(self, charger: Unit, target: Unit) -> tuple[float, float]:
        """Its worth, and the chance that it drives the target off."""
        odds, weights = charge_odds(self.known, charger, target), self.weights
        worth = expectation(odds.outcomes, self.outcomes(target, charged=True))
        worth -= odds.stopped * (1 + weights.disorder) + weights.blown
        if target.is_infantry and target.formation is not SQUARE:
            # Its fire may take a step without stopping the charge.
            worth += odds.reacts * weights.squared + weights.pinning - 0.15
        elif target.is_cavalry:
            worth += odds.reacts * weights.blown
        return worth, sum(odds.outcomes[2:])


def expectation(chances: Sequence[float], worths: Outcomes) -> float:
    return sum([chance * worth for chance, worth in zip(chances, worths, strict=True)])
