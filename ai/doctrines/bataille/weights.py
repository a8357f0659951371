"""The officer's judgement as numbers. Unless it says otherwise, each is worth so many steps."""

from attrs import asdict, evolve, frozen

from ai.army.lapses import with_habits
from ai.doctrine import Character


@frozen(kw_only=True)
class Weights:
    disorder: float = 1.2
    """Disordering a unit."""
    rout: float = 5.8
    """Routing one."""
    pursuit: float = 0.55
    """Each step taken from a unit that is routed already."""
    blown: float = 1.4
    """Blowing a regiment's horses early in a battle."""
    squared: float = 0.4
    """Forcing a battalion into square, where it can hardly move or fire."""
    objective: float = 0.18
    """Each point of an objective, while there is time to win it back."""
    guard: float = 1.0
    """Standing on an objective that the enemy could reach, as a share of taking one."""
    bridgehead: float = 3.2
    """Stopping the enemy on a bridge or in a gate."""
    progress: float = 0.115
    """Each movement point nearer to where a task leads."""
    caution: float = 1.05
    """Each step that the enemy is expected to take in his next turn."""
    riposte: float = 0.72
    """Each step that he is expected to pay for it."""
    isolation: float = 1.0
    """How surely the enemy falls on a unit that has no friend near."""
    exposure: float = 0.85
    """The share of `caution` that units keep when they go in to attack together."""
    aftermath: float = 1.0
    """The `caution` of cavalry that a charge will leave blown among the enemy, as a multiple."""
    contagion: float = 0.12
    """What each friend beside a brittle unit adds to its danger, as a share."""
    horse_haste: float = 0.4
    """Cavalry's `progress`, as a multiple."""
    evasion: float = 0.5
    """How often a defender is expected to give ground before a good attack."""
    gun_caution: float = 1.1
    """A battery's `caution`, as a multiple."""
    horse_caution: float = 1.35
    """That of cavalry."""
    musketry: float = 2.2
    """The volleys that a unit counts on giving and taking next to an enemy."""
    cover: float = 0.3
    """Standing in woods or a village."""
    deployed: float = 0.15
    """What a column in the open adds to its danger from infantry, as a share."""
    mobility: float = 0.11
    """Staying in column."""
    gunnery: float = 2.0
    """The turns of fire that a battery counts on from a position."""
    out_of_range: float = 0.55
    """Each hex beyond the range of a unit's commander."""
    attack_margin: float = 0.45
    """What an attack must be expected to gain."""
    charge_margin: float = 0.0
    """What a charge must add to the turn's attacks."""
    economy: float = 0.35
    """Each unit that an attack takes from other attacks."""
    push: float = 1.5
    """Throwing an enemy back, when ground must be won at once."""
    give_ground: float = 0.16
    """By how much a melee must promise to cost more than giving ground."""
    dressing: float = 0.3
    """Each hex between a unit and its place in the line."""
    nerve: float = 0.35
    """The risk that a unit runs to keep its place in the line, before it looks for another."""
    straying: float = 0.4
    """The share of `dressing` that counts against leaving the line to attack."""
    drill: float = 0.3
    """Standing in the formation that its commander wants."""
    support: float = 0.22
    """Each flank that a friend covers, with the enemy near."""
    crowding: float = 0.32
    """Each friend beside a unit, beyond two."""
    patience: float = 0.9
    """Each battalion that goes in before the guns have done their work."""
    impatience: float = 0.12
    """The urgency that each turn of a stalled attack adds."""
    forcing: float = 1.5
    """Throwing an enemy back from a defile that a formation must pass."""
    wear: float = 0.5
    """What a loss adds in a brigade that is all but spent, as a share."""
    attack_ratio: float = 1.5
    """The ratio of strengths at which an army that is ahead on points still attacks."""
    thrift: float = 0.9
    """The aggression lost by an army that is about to break."""
    scent: float = 0.85
    """The aggression gained against one."""
    wait_ratio: float = 0.9
    """The ratio below which an army that is behind stays on the defensive while it has time."""
    tardy: float = 0.4
    """The worth of marching to hold a place that the enemy will reach first, as a share."""
    despair: float = 2.6
    """The log odds against it at which a worn army gives up the field."""
    frontage: float = 1.0
    """The hexes of front that a battalion is given."""
    garrison: float = 0.15
    """The points that an objective must be worth for each step that is left to guard it."""


WEIGHTS = asdict(Weights())
_WITHOUT_FACING = {"patience": 0.0, "forcing": 0.6}
_WITH_FACING = {
    "aftermath": 1.5,
    "attack_margin": 0.3,
    "blown": 0.5,
    "evasion": 0.8,
    "riposte": 0.6,
}
"""What some weights are multiplied by, under rules that reward a line and those that do not."""
_BEGINNER = {
    # Slow to see the enemy's next turn.
    "caution": 0.15,
    "gun_caution": 0.3,
    "horse_caution": 0.3,
    "contagion": 0.0,
    "isolation": 0.3,
    "out_of_range": 0.2,
    # He trusts the bayonet, and makes little of fire and ground.
    "musketry": 0.2,
    "gunnery": 0.5,
    "cover": 0.0,
    "support": 0.0,
    "crowding": 0.0,
    # He takes any odds, and never gives ground.
    "attack_margin": -1.0,
    "give_ground": 5.0,
}


def weights_of(character: Character, facing: bool) -> Weights:
    """Only the margin of an attack means anything below zero, so the others stop there."""
    given = {
        name: value if name == "attack_margin" else max(0.0, value)
        for name, value in character.weights.items()
    }
    usual = with_habits(WEIGHTS | given, _BEGINNER, character.lapses)
    for name, factor in (_WITH_FACING if facing else _WITHOUT_FACING).items():
        usual[name] *= factor
    # A bold man does not wait for his guns, or spare his horse. A wary one does both.
    for name in ("patience", "blown"):
        usual[name] *= max(0.0, 1 - 1.5 * character.aggression)
    return tempered(Weights(**usual), character.aggression)


def tempered(weights: Weights, aggression: float) -> Weights:
    """Bolder above zero, and warier below."""
    return evolve(
        weights,
        caution=weights.caution * max(0.0, 1 - 0.6 * aggression),
        attack_margin=weights.attack_margin - 0.5 * aggression,
        charge_margin=weights.charge_margin - 0.5 * aggression,
        give_ground=weights.give_ground + 0.5 * aggression,
    )
