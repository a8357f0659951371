"""Building a unit's body, nerve and attack (A1)."""

from enum import StrEnum

from attrs import frozen

from rules.errors import MarechalError


class Training(StrEnum):
    KNIGHTS = "knights"
    REGULARS = "regulars"
    VOLUNTEERS = "volunteers"
    MILITIA = "militia"
    TOWNSFOLK = "townsfolk"


class Cause(StrEnum):
    CITY = "city"
    TOWN = "town"
    INVASION = "invasion"
    FIELD = "field"


class People(StrEnum):
    DARK_ELVES = "dark-elves"
    DWARVES = "dwarves"
    HUMANS = "humans"
    YOUTHS = "youths"


FEWEST_MEN, MOST_MEN = 25, 250
MOST_MAGICIANS = 250
MOST_MERIT = 1000
MOST_LEVELS = 20

_BODY_BY_BAND = {50: 20, 100: 30, 150: 40, 200: 50}
_BODY_AND_ATTACK = {
    Training.KNIGHTS: (15, 2),
    Training.REGULARS: (10, 2),
    Training.VOLUNTEERS: (5, 1),
    Training.MILITIA: (0, 1),
    Training.TOWNSFOLK: (0, 1),
}
_NERVE_BY_CAUSE = {Cause.CITY: 30, Cause.TOWN: 25, Cause.INVASION: 20, Cause.FIELD: 15}
_NERVE_BY_PEOPLE = {People.DARK_ELVES: 10, People.DWARVES: 10, People.HUMANS: 5, People.YOUTHS: 0}


@frozen
class Factor:
    """One line of the working."""

    name: str
    whp: int = 0
    wmp: int = 0
    wap: int = 0

    def __str__(self) -> str:
        parts = (("WHP", self.whp), ("WMP", self.wmp), ("WAP", self.wap))
        added = ", ".join(f"{value:+} {name}" for name, value in parts if value)
        return f"{self.name}: {added or 'nothing'}"


@frozen
class Muster:
    """What a unit is built from."""

    men: int
    training: Training
    cause: Cause
    people: People
    casters: int = 0
    izaks_priests: int = 0
    merit: int = 0
    tactics: int = 0

    def factors(self) -> list[Factor]:
        band = band_of(self.men)
        body, attack = _BODY_AND_ATTACK[self.training]
        casters, priests = self.casters, self.izaks_priests
        optional = (
            (casters, Factor(f"casters, {casters}", casters, casters)),
            (priests, Factor(f"Izaks priests, {priests}", 2 * priests, 2 * priests)),
            (self.merit, Factor(f"merit {self.merit}", wap=self.merit // 10)),
            (self.tactics, Factor(f"tactics level {self.tactics}", wap=self.tactics)),
        )
        return [
            Factor(f"{self.men} men, about {band}", whp=_BODY_BY_BAND[band]),
            Factor(f"training, {self.training}", whp=body, wap=attack),
            Factor(f"cause, {self.cause}", wmp=_NERVE_BY_CAUSE[self.cause]),
            Factor(f"people, {self.people}", wmp=_NERVE_BY_PEOPLE[self.people]),
            *(factor for present, factor in optional if present),
        ]

    def total(self) -> Factor:
        factors = self.factors()
        whp, wmp = sum(f.whp for f in factors), sum(f.wmp for f in factors)
        return Factor("in all", whp, wmp, sum(f.wap for f in factors))


def why_not_a_unit(men: int) -> str | None:
    if men < FEWEST_MEN:
        return f"{men} men are too few for a unit, which has at least {FEWEST_MEN}: merge it"
    if men > MOST_MEN:
        return f"{men} men are too many for a unit, which has at most {MOST_MEN}: split it"
    return None


def band_of(men: int) -> int:
    """The nearest band, halves up."""
    if why := why_not_a_unit(men):
        raise MarechalError(why)
    return min(200, (men + 25) // 50 * 50)
