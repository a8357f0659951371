"""The officer's judgement as numbers. Unless it says otherwise, each is worth so many steps."""

from attrs import asdict, evolve, frozen

from ai.doctrine import Character


@frozen(kw_only=True)
class Weights:
    disorder: float = 1.4
    """Disordering a unit."""
    rout: float = 3.8
    """Routing one."""
    blown: float = 0.6
    """Blowing a regiment's horses."""
    squared: float = 0.4
    """Forcing a battalion into square, where it can hardly move or fire."""
    objective: float = 0.45
    """Each point of an objective, while there is time to win it back."""
    progress: float = 0.08
    """Each movement point nearer to where a task leads."""
    caution: float = 0.55
    """Each step that the enemy is expected to take in his next turn."""
    exposure: float = 0.35
    """The share of `caution` that units keep when they go in to attack together."""
    support: float = 1.0
    """How far friends near by make up for enemies near by."""
    contagion: float = 0.12
    """What each friend beside a brittle unit adds to its danger, as a share."""
    horse_haste: float = 0.5
    """Cavalry's `progress`, as a multiple."""
    screened: float = 0.4
    """How much an enemy counts in hexes from which zones of control keep him for now."""
    evasion: float = 0.65
    """How much of a melee's loss counts for a unit that could give ground instead."""
    charged: float = 1.3
    """The fear of cavalry."""
    gun_caution: float = 1.4
    """A battery's `caution`, as a multiple."""
    horse_caution: float = 1.8
    """That of cavalry."""
    musketry: float = 1.9
    """The volleys that a unit counts on giving and taking next to an enemy."""
    pinning: float = 0.2
    """Having cavalry in an attack, so that the defender cannot give ground."""
    cover: float = 0.22
    """Standing in woods or a village."""
    deployed: float = 0.65
    """Meeting an attack in line."""
    mobility: float = 0.15
    """Staying in column."""
    gunnery: float = 1.5
    """The turns of fire that a battery counts on from a position."""
    out_of_range: float = 0.65
    """Each hex beyond the range of a unit's commander."""
    attack_margin: float = 0.2
    """What an attack must be expected to gain."""
    push: float = 1.5
    """Throwing an enemy back, when ground must be won at once."""
    give_ground: float = 0.7
    """The expected loss in melee above which a unit gives ground."""
    attack_ratio: float = 1.3
    """The ratio of strengths at which an army that is ahead on points still attacks."""
    thrift: float = 1.5
    """The aggression lost by an army that is about to break."""
    wait_ratio: float = 0.8
    """The ratio below which an army that is behind stays on the defensive while it has time."""
    frontage: float = 1.1
    """The hexes of front that a battalion is given."""
    garrison: float = 0.09
    """The points that a lesser objective must be worth for each step that is left there."""


WEIGHTS = asdict(Weights())


def weights_of(character: Character) -> Weights:
    """Only the margin of an attack means anything below zero, so the others stop there."""
    given = {
        name: value if name == "attack_margin" else max(0.0, value)
        for name, value in character.weights.items()
    }
    return tempered(Weights(**given), character.aggression)


def tempered(weights: Weights, aggression: float) -> Weights:
    """Bolder above zero, and warier below."""
    return evolve(
        weights,
        caution=weights.caution * max(0.0, 1 - 0.6 * aggression),
        attack_margin=weights.attack_margin - 0.5 * aggression,
        give_ground=weights.give_ground + 0.5 * aggression,
        attack_ratio=weights.attack_ratio - 0.6 * aggression,
    )
