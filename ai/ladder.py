"""The built-in commanders, which play any rule set that has a doctrine."""

from pathlib import Path
from random import Random
from typing import Any, ClassVar

from attrs import evolve

from ai.army.saddle.general import MountedGeneral
from ai.army.saddle.rush import rush_in_the_saddle
from ai.army.saddle.seat import is_a_general, is_generals_turn, temper_of
from ai.characters import character, read_character
from ai.commander import Commander, Decision
from ai.doctrine import Character, doctrine_for
from rules.orders import Order
from rules.view import View


class Rush:
    """The yardstick: it marches on the nearest enemy or objective, and never changes."""

    version = 1

    def __init__(self) -> None:
        self._player: Commander | None = None

    def decide(self, view: View[Any], random: Random) -> Order[Any] | Decision:
        if is_generals_turn(view):
            return rush_in_the_saddle(view)
        if self._player is None:
            self._player = doctrine_for(view.state.scenario.rules.name).rush()
        return self._player.decide(view, random)


class Steady:
    """The sound heuristic player.

    Its parameters are `aggression`, `lapses`, `couriers`, `charges`, `retreats`, and any doctrine's
    weights by name, loose or in a `weights` table.
    """

    version = 6
    aggression: ClassVar[float] = 0.0
    lapses: ClassVar[float] = 0.0

    def __init__(self, **parameters: Any) -> None:
        self.character = character(
            {"aggression": self.aggression, "lapses": self.lapses, **parameters}
        )
        self._player: Commander | None = None
        self._temper = 0.0

    def decide(self, view: View[Any], random: Random) -> Order[Any] | Decision:
        # A successor has a temper of his own.
        if (temper := temper_of(view)) != self._temper or self._player is None:
            self._temper, self._player = temper, officer_for(view, self.character)
        return self._player.decide(view, random)


def tempered(view: View[Any], character: Character) -> Character:
    return evolve(character, aggression=max(-1.0, min(1.0, character.aggression + temper_of(view))))


def officer_for(view: View[Any], character: Character) -> Commander:
    """The doctrine's heuristic player for a seat, in the temper of the man whose seat it is."""
    doctrine = doctrine_for(view.state.scenario.rules.name)
    own = tempered(view, character).within(doctrine)
    if not is_a_general(view):
        return doctrine.officer(own)
    if not hasattr(doctrine, "general"):
        return Rush()
    return MountedGeneral(doctrine.general(own), doctrine.officer(own), own.couriers)


class Cadet(Steady):
    """A beginner: slow to react, with no reserve, and attacking piecemeal."""

    lapses = 1.0


class Captain(Steady):
    """Knows his trade, but makes some of a cadet's mistakes."""

    lapses = 0.5


class Bold(Steady):
    """Attacks at worse odds, and holds less back."""

    aggression = 0.6


class Wary(Steady):
    """Waits for better odds, and leaves a bad fight sooner."""

    aggression = -0.6


def character_from_file(path: str | Path) -> Steady:
    """A new commander with the character that a TOML file describes."""
    commander = Steady()
    commander.character = read_character(path)
    return commander
