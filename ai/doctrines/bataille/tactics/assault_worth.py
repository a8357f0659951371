"""What an attack on one unit is worth, with this team or that."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from attrs import frozen

from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.stations import Station
from rules.bataille.closing import closing_chances
from rules.bataille.facing import turned_to_meet
from rules.bataille.fire import expected_hits
from rules.bataille.melee import MeleeOdds, leaders_edge, odds, outcome_chances, strength
from rules.bataille.troops.fronts import fronts_on
from rules.bataille.units import DISORDERED, GOOD, LINE, ROUTED, Formation, Unit
from rules.map.grid import Cell


@frozen
class Part:
    """One unit's place in an attack, and what being there is worth beside the blow itself."""

    unit: Unit
    station: Station
    risk: float = 0.0
    """Roughly what it has to fear there, which is not part of the station's worth."""
    leading: "Part | None" = None
    """The same in column, which may be worth its weak fire to the unit that leads."""


@frozen
class Assault:
    target: Unit
    parts: tuple[Part, ...]
    """The first leads."""
    worth: float
    odds: float
    """That the target is driven off."""
    run: tuple[Cell, ...] = ()
    """The hexes that a charge gallops over. A melee has none."""


class _Lead(NamedTuple):
    """What depends on who leads."""

    edge: int
    """The modifiers, but for the odds and a flank."""
    in_flank: bool
    closing: tuple[float, float, float]
    """The chances of the closing volley, if he meets it."""


class AssaultWorth:
    """The worth of attacking one target with different teams."""

    def __init__(self, appraisal: Appraisal, target: Unit) -> None:
        self._appraisal, self._target, known = appraisal, target, appraisal.known
        self._leads: dict[tuple[str, Cell, Formation], _Lead] = {}
        self._hits: dict[tuple[str, Cell, Formation], float] = {}
        self._blows: dict[Hashable, tuple[float, float, float]] = {}
        musketry = appraisal.weights.musketry
        self._later_volleys = max(0.0, musketry - 1) * appraisal.combat.hit(target)
        fires = target.morale is not ROUTED and not target.is_cavalry
        self._volley = fires * musketry * (0.35 if target.formation is LINE else 0.23)
        self._around = known.board.neighbours[known.where(target.id)]
        self._pinning = [at for at in self._around if at in appraisal.taken]
        self._front = [at for at in self._around if fronts_on(known, target, at)]

    def _lead(self, part: Part) -> _Lead:
        key = part.unit.id, part.station.at, part.station.formation
        if key not in self._leads:
            known, target, at = self._appraisal.known, self._target, part.station.at
            leader = part.unit.but(at=at, formation=part.station.formation)
            in_flank = at not in self._front
            met = turned_to_meet(target, at) if in_flank and target.morale is GOOD else target
            edge = leaders_edge(known, leader, met)
            self._leads[key] = _Lead(edge, in_flank, closing_chances(known, leader, met))
        return self._leads[key]

    def _fitness(self, part: Part) -> float:
        edge, in_flank, closing = self._lead(part)
        return edge + (
            self._appraisal.known.tables.flanks.melee if in_flank else 8 * closing[0] - 8
        )

    def worth(self, team: Sequence[Part]) -> float:
        """With only a rough allowance for the enemy's turn."""
        risk = sum([part.risk for part in team]) * self._appraisal.weights.exposure / 2
        return self._gain(team)[0] - risk

    def in_full(self, team: Sequence[Part], settled: int = 0) -> Assault:
        """With what the team has to fear once all of it is there, as the first few are."""
        appraisal, (worth, odds) = self._appraisal, self._gain(team)
        if worth > appraisal.margin(team[0].unit):
            with appraisal.supposing([(part.unit, part.station.at) for part in team[settled:]]):
                risks = [
                    appraisal.risk(p.unit, p.station.at, p.station.formation, odds) for p in team
                ]
            worth -= appraisal.weights.exposure * sum(risks)
        return Assault(
            self._target, tuple(sorted(team, key=lambda p: -self._fitness(p))), worth, odds
        )

    def _gain(self, team: Sequence[Part]) -> tuple[float, float]:
        """In this turn, and the chance that the target is driven off."""
        known, target = self._appraisal.known, self._target
        neighbours, table = known.board.neighbours, known.tables.melee
        cells = [part.station.at for part in team]
        flanks = any(
            a != b and a not in neighbours[b] for a in cells for b in cells + self._pinning
        )
        leader = max(team, key=self._fitness)
        lead = self._lead(leader)
        modifier = lead.edge + table.flanked * (flanks and target.facing is None)
        # Unless his front is pinned, a steady defender may turn in time.
        is_free = lead.in_flank and not any(at in self._front for at in cells + self._pinning)
        turns = self._appraisal.combat.nerve(target) if is_free else float(not lead.in_flank)
        trapped = flanks and all(
            at in cells or any(at in neighbours[b] for b in cells) for at in self._around
        )
        pinned = any(part.unit.is_cavalry for part in team)
        quarters = sum([strength(known, part.unit) for part in team])
        key = quarters, modifier, lead, turns, trapped, pinned
        if key not in self._blows:
            self._blows[key] = self._blow(leader.unit, *key)
        firm, shaken, odds = self._blows[key]
        failing = 1 - self._appraisal.combat.nerve(target) + 0.15 * flanks
        hits = sum(map(self._hits_of, team))
        softened = min(0.7, failing * hits)
        worth = firm + softened * (shaken - firm) + sum([part.station.worth for part in team])
        # Each part counts on later volleys, but they are not wanted at a target that has gone.
        worth -= odds * hits * self._later_volleys
        # Each part's worth has the target's whole volley against it, but he fires only once.
        return worth + self._volley * (len(team) - 1), odds + softened * (1 - odds) / 2

    def _blow(
        self,
        leader: Unit,
        quarters: int,
        modifier: int,
        lead: _Lead,
        fronts: float,
        trapped: bool,
        pinned: bool,
    ) -> tuple[float, float, float]:
        """The worth of the melee, the same once a volley has shaken the target, and its odds.

        `fronts` is the chance that a steady target meets it with his front.
        """
        known, combat, target = self._appraisal.known, self._appraisal.combat, self._target

        def against(foe: Unit) -> MeleeOdds:
            added = modifier + odds(known, quarters, strength(known, foe))[1]
            steady = foe.morale is GOOD
            met = fronts if steady else float(not lead.in_flank)
            closes, halts, runs = lead.closing if steady else (1.0, 0.0, 0.0)
            chances = [met * closes * chance for chance in outcome_chances(known, added, foe)]
            if met < 1:
                taken = outcome_chances(known, added + known.tables.flanks.melee, foe)
                chances = [a + (1 - met) * b for a, b in zip(chances, taken, strict=True)]
            return MeleeOdds(met * halts, met * runs, tuple(chances), 0.0)

        as_he_is = against(target)
        firm, shaken = combat.melee(as_he_is, leader, target, trapped, pinned), 0.0
        if target.morale is GOOD:
            weak = target.but(morale=DISORDERED)
            shaken = combat.melee(against(weak), leader, weak, trapped, pinned)
            shaken -= combat.weights.disorder / 2
        elif target.morale is ROUTED:
            shaken = firm
        if firm < 0:
            # It can stand and fire instead.
            return 0.0, max(0.0, shaken), 0.0
        return firm, shaken, sum(as_he_is.outcomes[2:])

    def _hits_of(self, part: Part) -> float:
        key = part.unit.id, part.station.at, part.station.formation
        if key not in self._hits:
            firer, known = part.unit.but(at=key[1], formation=key[2]), self._appraisal.known
            self._hits[key] = expected_hits(known, firer, self._target) * firer.is_infantry
        return self._hits[key]
