"""Sharing the troops out among targets: sparingly at first, then whoever is left over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack

from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.assault_worth import Assault, AssaultWorth, Part
from rules.map.grid import Cell

_MOST_ATTACKERS = 4
_WORTH_A_UNIT = 0.15
"""What one more attacker must add, when he has nothing else to do."""
_CHARGES_TRIED = 3


class Allotment:
    """`parts` are the ways of attacking each enemy's hex, best first."""

    def __init__(self, appraisal: Appraisal, parts: Mapping[Cell, list[Part]]) -> None:
        self._appraisal, self._parts = appraisal, parts
        self._assault_worths = {at: AssaultWorth(appraisal, appraisal.foes[at]) for at in parts}
        # One with lapses attacks piecemeal.
        self._most = _MOST_ATTACKERS - round(2.6 * appraisal.character.lapses)
        self._busy: set[str] = set()
        self._runs: set[Cell] = set()
        self._moves = ExitStack()

    def best(self, charges: Iterable[Assault]) -> list[Assault]:
        """A charge is made only if the turn's attacks are then worth more in all."""
        margin = self._appraisal.weights.charge_margin
        chosen, worth = self._beside([])
        offers = sorted((c for c in charges if c.worth > margin), key=lambda c: -c.worth)
        for charge in offers[:_CHARGES_TRIED]:
            made = [assault for assault in chosen if assault.run]
            if not any(_clash(charge, other) for other in made):
                assaults, more = self._beside([*made, charge])
                if more > worth + margin:
                    chosen, worth = assaults, more
        return chosen

    def _beside(self, charges: list[Assault]) -> tuple[list[Assault], float]:
        """Those charges with the best melees that they leave, and the worth of all."""
        self._busy, self._runs = set(), {at for charge in charges for at in charge.run}
        with self._moves:
            self._commit([charge.parts[0] for charge in charges])
            struck = {charge.target.at for charge in charges}
            melees = self._best_melees([at for at in self._parts if at not in struck])
            assaults = [*charges, *map(self._reinforced, melees)]
        return assaults, sum(assault.worth for assault in assaults)

    def _best_melees(self, targets: list[Cell]) -> list[Assault]:
        weights, chosen = self._appraisal.weights, list[Assault]()
        teams = {at: self._teams(at) for at in targets}
        while offers := [
            (team.worth - weights.economy * len(team.parts), at, team)
            for at, each in teams.items()
            for team in each
            if team.worth > self._appraisal.margin(team.parts[0].unit)
        ]:
            _, at, assault = max(offers, key=lambda offer: offer[0])
            if all(map(self._is_free, assault.parts)):
                chosen.append(assault)
                self._commit(assault.parts)
                del teams[at]
            else:
                teams[at] = self._teams(at)
        return chosen

    def _is_free(self, part: Part) -> bool:
        at, unit = part.station.at, part.unit
        is_empty = self._appraisal.taken.get(at, unit).id == unit.id and at not in self._runs
        return unit.id not in self._busy and is_empty

    def _commit(self, parts: Sequence[Part]) -> None:
        self._busy.update(part.unit.id for part in parts)
        self._moves.enter_context(
            self._appraisal.supposing([(p.unit, p.station.at) for p in parts])
        )

    def _teams(self, at: Cell) -> list[Assault]:
        """Ever larger teams. Attackers are added one at a time, each the one who adds the most."""
        assault_worth = self._assault_worths[at]
        free = list(filter(self._is_free, self._parts[at]))
        team: tuple[Part, ...] = ()
        found: list[Assault] = []
        while free and len(team) < self._most:
            parts = _likeliest(free)
            choices = parts if team else [*parts, *(part.leading for part in parts if part.leading)]
            _, added = max(
                ((assault_worth.worth((*team, p)), p) for p in choices), key=lambda x: x[0]
            )
            team = max(_with_a_column((*team, added)), key=assault_worth.worth)
            found.append(assault_worth.in_full(team))
            if len(found) > 1 and found[-2].worth > max(1.0, found[-1].worth - _WORTH_A_UNIT):
                break
            there = added.station.at
            free = [p for p in free if p.unit is not added.unit and p.station.at != there]
        return found

    def _reinforced(self, assault: Assault) -> Assault:
        at = self._appraisal.known.where(assault.target.id)
        while len(assault.parts) < self._most:
            assault_worth, team = self._assault_worths[at], assault.parts
            spare = _likeliest(filter(self._is_free, self._parts[at]))
            teams = [(*team, part) for part in spare]
            if not teams:
                break
            added = max(teams, key=assault_worth.worth)[-1]
            before = assault_worth.in_full(team, len(team))
            after = assault_worth.in_full((*team, added), len(team))
            if after.worth < before.worth + _WORTH_A_UNIT:
                break
            assault = after
            self._commit([added])
        return assault


def _clash(charge: Assault, other: Assault) -> bool:
    (one,), (two,) = charge.parts, other.parts
    crossing = {one.station.at, *charge.run} & {two.station.at, *other.run}
    return charge.target is other.target or one.unit is two.unit or bool(crossing)


def _likeliest(parts: Iterable[Part]) -> list[Part]:
    """For each hex, the first battalion and the first regiment of horse that could stand there."""
    found: dict[tuple[Cell, bool], Part] = {}
    for part in parts:
        found.setdefault((part.station.at, part.unit.is_cavalry), part)
    return list(found.values())


def _with_a_column(team: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
    """The team as it is, and with each line in turn kept in column to lead."""
    yield team
    for index, part in enumerate(team):
        if part.leading:
            yield *team[:index], part.leading, *team[index + 1 :]
