"""What the officer cares about. The unit is one wound of an ordinary troop."""

from attrs import evolve, frozen

from ai.doctrine import Character


@frozen
class Weights:
    caution: float = 0.35
    """Of each wound that a troop may take in the enemy's turn."""
    advance: float = 0.37
    """Of each square nearer the goal, when attacking."""
    station: float = 0.35
    """Of each square nearer the ground to be held."""
    command: float = 20.0
    """Of each troop that a move would leave out of command."""
    kill: float = 3.2
    """Of destroying a troop, besides its wounds."""
    leader: float = 5.2
    """Of each leader who falls with his troop."""
    finish: float = 0.05
    """How much more a wound is worth on a troop that is nearly spent."""
    flank: float = 0.3
    """Of giving a friend a flank."""
    ground: float = 0.27
    """Of each point of morale that a square gives in defence."""
    objective: float = 1.0
    """Of each point of an objective taken or guarded; more as the end comes near."""
    odds: float = 1.05
    """The ratio of strength at which a side that is ahead attacks all the same."""
    sharing: float = 3.5
    """How far each friend near an enemy draws off his blows."""

    shun: float = 3.0
    """How far an objective's guard puts the attack off, for a guard as strong as itself."""

    @staticmethod
    def of(character: Character) -> "Weights":
        tuned, daring = Weights(**character.weights), character.aggression
        return evolve(
            tuned,
            caution=tuned.caution * (1 - 0.8 * daring),
            odds=tuned.odds * (1 - 0.6 * daring),
        )
