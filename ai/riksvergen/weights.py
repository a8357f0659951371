"""What the officer cares about. The unit is one wound of an ordinary troop."""

from attrs import evolve, frozen

from ai.doctrine import Character


@frozen
class Weights:
    caution: float = 0.5
    """Of each wound that a troop may take in the enemy's turn."""
    advance: float = 1.0
    """Of each square nearer the goal, when attacking."""
    station: float = 0.8
    """Of each square nearer the ground to be held."""
    command: float = 5.0
    """Of each troop that a move would leave out of command."""
    kill: float = 4.0
    """Of destroying a troop, besides its wounds."""
    leader: float = 8.0
    """Of each leader who falls with his troop."""
    finish: float = 0.3
    """How much more a wound is worth on a troop that is nearly spent."""
    flank: float = 1.0
    """Of giving a friend a flank."""
    ground: float = 0.4
    """Of each point of morale that a square gives in defence."""
    objective: float = 1.5
    """Of each point of an objective taken or guarded; more as the end comes near."""
    odds: float = 1.3
    """The ratio of strength at which a side that is ahead attacks all the same."""
    sharing: float = 1.0
    """How far each friend near an enemy draws off his blows."""

    @staticmethod
    def of(character: Character) -> "Weights":
        tuned, daring = Weights(**character.weights), character.aggression
        return evolve(
            tuned,
            caution=tuned.caution * (1 - 0.8 * daring),
            odds=tuned.odds * (1 - 0.6 * daring),
        )
