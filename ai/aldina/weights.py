"""What an officer cares about. The unit of worth is one WHP taken from the enemy."""

from attrs import asdict, evolve, frozen

from ai.doctrine import Character


@frozen
class Weights:
    nerve: float = 1.0
    """One WMP of a unit that can be roused, when it has few to spare."""
    last_nerve: float = 1.2
    """One WMP of a unit that cannot."""
    healing: float = 1.0
    """One of its own WHP regained."""
    kill: float = 3.7
    """Breaking an enemy, times what it is worth besides its WHP."""
    focus: float = 0.65
    """The share of that which is credited beforehand, when enough friends can join in."""
    caution: float = 0.05
    """One WHP that the enemy may take in his next turn."""
    risk: float = 1.6
    """Standing where the enemy could break it, times what it is worth."""
    pull: float = 0.5
    """One square nearer its goal."""
    objective: float = 9.5
    """Standing on objectives that are worth all the points of the battle."""
    cohesion: float = 12.0
    """One unit being in command next turn."""
    distance: float = 2.3
    """In sharing out goals, one square of marching against the enemy's strength there."""
    garrison: float = 45.0
    """The enemy strength that must bear on an objective before it is guarded."""
    leader: float = 6.0
    """A commander, who falls with his unit."""
    odds: float = 1.7
    """How much stronger than its defenders it must be to storm a place."""
    assault: float = 0.35
    """The share of its caution that a unit keeps while it storms one."""
    supply: float = 5.3
    """The WHP and WMP for each unit at which a supply is worth drawing."""


WEIGHTS: dict[str, float] = asdict(Weights())


def weights_of(character: Character, stance: float = 0.0) -> Weights:
    """A bold officer fears less and presses harder; a wary one nurses his units."""
    usual, daring = Weights(**character.weights), character.aggression + stance
    return evolve(
        usual,
        caution=max(0.0, usual.caution - daring / 4),
        risk=usual.risk * max(0.0, 1 - daring),
        healing=usual.healing * (1 - daring / 3),
        pull=usual.pull * (1 + daring / 3),
    )


def storming(usual: Weights) -> Weights:
    """Each unit alone would hang back, so in an assault all of them fear less."""
    caution, risk = usual.caution * usual.assault, usual.risk * usual.assault
    return evolve(usual, caution=caution, risk=risk, pull=usual.pull * 1.3)
