"""What troops are worth, by the exact odds."""

import math
from collections.abc import Iterable
from functools import lru_cache

from rules.pieces import Status
from rules.riksvergen.damage import KEY, key_number
from rules.riksvergen.odds import outlook
from rules.riksvergen.state import Battle
from rules.riksvergen.troop import Troop

_USUAL_LEADERSHIP = 5
_USUAL_BLOWS = 0.2
"""The wounds that an ordinary troop deals in a round, for each wound of its own."""


@lru_cache(maxsize=256)
def die_rate(faces: int, key: int) -> float:
    """The wounds that one soldier deals, under an ordinary leader."""
    return outlook(1, faces, key, _USUAL_LEADERSHIP, 100)[0]


def key_of(troop: Troop) -> int:
    return key_number(troop.armour, troop.shield, troop.testudo, lost_initiative=False)


@lru_cache(maxsize=16)
def softness(key: int) -> float:
    """The wounds taken at a key number, beside those taken at the plain one."""
    return die_rate(8, key) / die_rate(8, KEY)


def blows(troop: Troop) -> float:
    return troop.standing * die_rate(troop.weapon, KEY)


def wound_worth(troop: Troop) -> float:
    """A wound takes from a troop both its blows and its staying power."""
    lost_blows = troop.soldiers * die_rate(troop.weapon, KEY) / troop.full_wounds
    return (lost_blows / _USUAL_BLOWS + 1 / softness(key_of(troop))) / 2


def might(troops: Iterable[Troop]) -> float:
    """Lanchester's measure: forces of equal might wear each other out."""
    dealt = endured = 0.0
    for troop in troops:
        dealt += blows(troop)
        endured += troop.wounds / softness(key_of(troop))
    return math.sqrt(dealt * endured)


def in_the_fight(state: Battle, side: str, within: int) -> list[Troop]:
    """A side's troops on the field, seen or not, and those due within some rounds."""
    return [
        troop
        for troop in state.units_of(side)
        if troop.at is not None
        or (
            troop.status in (Status.WAITING, Status.UNSEEN) and troop.arrives <= state.turn + within
        )
    ]


def evaluate(state: Battle, side: str) -> float:
    """Might counts while there is time to use it, and objectives at the end."""
    enemy, scenario = state.scenario.enemy_of(side), state.scenario
    left = scenario.turns - state.turn
    own, theirs = (might(in_the_fight(state, name, left - 2)) for name in (side, enemy))
    strength = (own - theirs) / (own + theirs or 1)
    if state.result is not None:
        won = (state.result.winner == side) - (state.result.winner == enemy)
        return 0.9 * won + 0.1 * strength
    lead = state.points(side, side) - state.points(side, enemy)
    held = math.copysign(0.6, lead) if lead else 0.0
    held += 0.4 * lead / (sum(objective.points for objective in scenario.objectives) or 1)
    lateness = 1 / (1 + left / 2.5)
    return 0.9 * math.tanh(3 * strength * (1 - lateness) + 1.5 * held * lateness)
