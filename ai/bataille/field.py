"""The field as it stands in one movement phase, and what each hex of it is worth to a unit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import frozen

from ai.bataille.forces import body_of
from ai.bataille.front import DEFILES
from ai.bataille.plan import Duty, Effort
from ai.bataille.prizes import bridgeheads, captures, garrisons, lines_of_fire
from ai.bataille.ranges import Ranges, Region
from ai.bataille.stakes import Stakes
from ai.bataille.threats import Threats
from ai.bataille.weights import Weights
from ai.doctrine import Character
from rules.bataille.battle import Battle
from rules.bataille.fire import fire_range, has_line_of_fire
from rules.bataille.gaits import POINT, Gait
from rules.bataille.units import COLUMN, GOOD, LINE, ROUTED, SQUARE, UNLIMBERED, Formation, Unit
from rules.command.delegation import Task
from rules.command.model import Purpose
from rules.grid import Cell
from rules.masks import Layout
from rules.routes import Field as Costs
from rules.view import View

_CAUTION = {Task.SCREEN: 2.0, Task.WITHDRAW: 0.8}
_HASTE = {Task.HOLD: 1.5, Task.SCREEN: 1.5, Task.MARCH: 3.0, Task.WITHDRAW: 3.0}
_SAME_EFFORT = 5
_SHUNNED = 4.0
_CRAMPED = 0.6
"""What horse and guns lose among houses or trees."""
_MARCH_FROM = 10 * POINT
"""Farther than this from its place, infantry reckons by the roads."""


@frozen
class Errand:
    """What one unit makes of its body's duty."""

    duty: Duty
    costs: Costs
    near_enough: int
    """The cost from its place within which it has arrived."""
    haste: float
    """The worth of each half point that it gains toward its place."""
    caution: float


class Field:
    def __init__(
        self,
        view: View[Battle],
        duties: Mapping[str, Duty],
        character: Character,
        weights: Weights,
        push: float,
    ) -> None:
        self.known = known = view.state
        self.side, self.character, self.weights = view.side, character, weights
        self.stakes = Stakes(known, weights, push)
        self.threats = Threats(known, view.side, self.stakes)
        self.ranges = Ranges(view)
        self.foes = known.enemies(view.side)
        self.approaches = self.threats.approaches
        self.taken = self.approaches.friends
        """The hexes that friends stand in or are going to."""
        layout = Layout.of(known.board)
        self.contact = layout.grown(layout.mask(self.foes))
        self.batteries = {
            at for at, u in known.occupied(view.side).items() if u.formation is UNLIMBERED
        }
        self.prizes = captures(known, view.side, self.stakes)
        self.garrisons = garrisons(known, view.side, self.stakes, self.approaches)
        self._lines_of_fire = lines_of_fire(known, view.side, self.stakes)
        self.bridgeheads: dict[Cell, tuple[tuple[Cell, ...], float]] = {}
        """For a hex that bars a defile, all those that do, and the worth of barring it."""
        self._defiles: dict[Cell, float] = {}
        if any(duty.task is not Task.ATTACK for duty in duties.values()):
            for defile, mouth, host in bridgeheads(known, view.side):
                self._defiles[defile] = weights.bridgehead * host
                self.bridgeheads |= dict.fromkeys(mouth, (mouth, weights.bridgehead * host))
        self.spared: Collection[str] = ()
        self._shunned: dict[tuple[str, Cell], float] = {}
        self.runs: set[Cell] = set()
        """The hexes that must stay empty for this turn's charges."""
        self.odds: dict[str, float] = {}
        """For each unit that goes in to attack, the chance that its target is driven off."""
        self._duties = duties
        self._errands: dict[str, Errand] = {}
        self._cannonades: dict[tuple[str, Cell], float] = {}
        self._names: dict[Cell, str] = {}
        self._volleys: dict[tuple[str, str, str, Formation], tuple[float, float]] = {}

    def heed(self, effort: Effort) -> None:
        """Take in what play-outs have warned of."""
        self.spared = effort.spared
        for id, at in effort.shunned:
            for near in (at, *self.known.board.neighbours[at]):
                cost = _SHUNNED if near == at else _SHUNNED / 4
                self._shunned[id, near] = self._shunned.get((id, near), 0.0) + cost

    def errand(self, unit: Unit) -> Errand:
        if unit.id not in self._errands:
            self._errands[unit.id] = self._errand(unit, self._duty(unit))
        return self._errands[unit.id]

    def _duty(self, unit: Unit) -> Duty:
        """Its body's duty, unless the command rules send its commander somewhere else."""
        known, standing = self.known, self.known.standing(unit)
        at, distance = known.where(unit.id), known.board.grid.distance
        posts = (unit.id, *known.formations_over(unit.id))
        duty = next((self._duties[id] for id in posts if id in self._duties), Duty(Task.HOLD, at))
        if standing.joining:
            staff = known.staffs[self.side]
            head = unit.id if unit.id in staff.joining else body_of(known, unit.id)
            return Duty(Task.MARCH, known.headquarters(staff.superiors.get(head, head)))
        mission = standing.mission
        if mission is None:
            return duty
        if mission.purpose is Purpose.WITHDRAW:
            return Duty(Task.WITHDRAW, mission.destination)
        radius = known.command_tables.mission_radius
        on_his_way = (
            distance(known.headquarters(body_of(known, unit.id)), mission.destination) > radius
        )
        if on_his_way and distance(duty.place, mission.destination) > radius:
            return Duty(Task(mission.purpose), mission.destination)
        return duty

    def _errand(self, unit: Unit, duty: Duty) -> Errand:
        known, weights, at = self.known, self.weights, self.known.where(unit.id)
        costs = known.routes(unit.id).field(duty.place)
        if unit.is_infantry:
            costs = known.gait_routes(Gait.COLUMN).field(duty.place)
            if costs[at] <= _MARCH_FROM:
                costs = known.gait_routes(Gait.FOOT).field(duty.place)
        near_enough = 3 * POINT if duty.task in (Task.HOLD, Task.SCREEN) else 0
        haste = weights.progress * _HASTE.get(duty.task, 1 + 2 * duty.urgency) / POINT
        caution = weights.caution * _CAUTION.get(duty.task, 1 - 0.6 * duty.urgency)
        if not unit.is_infantry and duty.task is not Task.WITHDRAW:
            near_enough = max(4 * POINT, self._foremost_foot(duty, costs) - 3 * POINT)
        if unit.is_cavalry:
            haste *= weights.horse_haste
            caution *= weights.horse_caution
        elif unit.is_guns:
            caution *= weights.gun_caution
            if unit.formation is UNLIMBERED and duty.task is not Task.WITHDRAW:
                haste /= 3 if self._cannonade(unit, at) else 1
        if (unit.morale is not GOOD or unit.blown) and duty.task is not Task.WITHDRAW:
            haste /= 3
        return Errand(duty, costs, near_enough, haste, caution)

    def _foremost_foot(self, duty: Duty, costs: Costs) -> int:
        """How far the infantry of an attack has still to go, so that horse and guns keep pace."""
        if duty.task is not Task.ATTACK:
            return 0
        distance = self.known.board.grid.distance
        return min(
            (
                costs[at]
                for at, unit in self.known.occupied(self.side).items()
                if unit.is_infantry and unit.morale is GOOD
                if distance(self.errand(unit).duty.place, duty.place) <= _SAME_EFFORT
            ),
            default=0,
        )

    def worth(
        self,
        unit: Unit,
        at: Cell,
        formation: Formation,
        region: Region | None,
    ) -> float:
        """Of ending the turn at `at`."""
        return self.gain(unit, at, formation, region) - self.risk(unit, at, formation)

    def progress(self, unit: Unit, at: Cell, region: Region | None) -> float:
        """Zero or less, for being short of its place or beyond its commander's range."""
        errand = self.errand(unit)
        worth = -errand.haste * max(0, errand.costs[at] - errand.near_enough)
        if region is not None:
            worth -= self.weights.out_of_range * max(0.0, region.gap(at) + 0.15)
        return worth

    def gain(self, unit: Unit, at: Cell, formation: Formation, region: Region | None) -> float:
        """All but the risk."""
        known, weights, errand = self.known, self.weights, self.errand(unit)
        to_go = max(0, errand.costs[at] - errand.near_enough)
        worth = self._prize(unit, at) + self.progress(unit, at, region)
        worth += self._fire(unit, at, formation)
        if known.in_cover(at):
            worth += weights.cover * (to_go < 4 * POINT) if unit.is_infantry else -_CRAMPED
        if at == errand.duty.place and errand.duty.task is Task.HOLD and unit.is_infantry:
            worth += weights.cover * 3
        if formation is LINE:
            pressed = self.approaches.attackers[at] > self.approaches.horse[at]
            slowed = errand.haste * min(3 * POINT, to_go / 2)
            worth -= weights.mobility + slowed * (0.4 if pressed else 1.0)
        elif formation is SQUARE:
            worth -= 2 * weights.mobility + errand.haste * min(6 * POINT, to_go)
        elif formation is UNLIMBERED:
            worth += 0.1 - errand.haste * min(4 * POINT, to_go / 2)
        if unit.blown and at == unit.at:
            worth += self.stakes.blown / 3
        if known.board.terrain[at].name in DEFILES and not (
            unit.is_infantry and unit.morale is GOOD
        ):
            worth -= 0.5  # It would stand in the way of those who can force or hold it.
        return worth

    def _prize(self, unit: Unit, at: Cell) -> float:
        worth = self.prizes.get(at, 0.0) * (0.1 if unit.is_guns else 1.0)
        worth -= self._lines_of_fire.get(at, 0.0) + self._shunned.get((unit.id, at), 0.0)
        if at in self.garrisons:
            worth += self.garrisons[at] * (1.0 if unit.is_infantry else 0.5 * unit.is_cavalry)
        holds = self.errand(unit).duty.task in (Task.HOLD, Task.SCREEN)
        if at in self.bridgeheads and holds and unit.is_infantry and unit.morale is GOOD:
            mouth, barring = self.bridgeheads[at]
            barred = any(self.taken.get(other, unit).id != unit.id for other in mouth)
            worth += barring * (0.3 if barred else 1.0)
        if holds and self._defiles:
            worth -= self._sally(unit, at)
        return worth

    def _sally(self, unit: Unit, at: Cell) -> float:
        """What a defender throws away by crossing a defile that the enemy has still to force."""
        routes, start = self.known.gait_routes(Gait.COLUMN), self.known.where(unit.id)
        home = routes.field(self.errand(unit).duty.place)
        for defile, barring in self._defiles.items():
            across = routes.field(defile)
            if across[at] + home[defile] <= home[at] and across[start] + home[defile] > home[start]:
                return barring
        return 0.0

    def risk(self, unit: Unit, at: Cell, formation: Formation, odds: float | None = None) -> float:
        """What the enemy's turn may cost it there, less what it may cost him.

        `odds` is the chance that an attack in which it takes part drives its target off.
        """
        weights, approach = self.weights, self.approaches.to(at)
        loss, riposte = self.threats.danger(unit, at, formation, odds)
        if not loss:
            return 0.0
        if formation is COLUMN and not self.known.in_cover(at):
            loss *= 1 + weights.deployed * (approach.pool > approach.horse)
        if unit.morale is not GOOD or unit.is_guns:
            # If it runs, each friend beside it must check morale.
            beside = sum([near in self.taken for near in self.known.board.neighbours[at]])
            loss *= 1 + weights.contagion * beside
        # Nobody stands in harm's way only for the sake of hitting back.
        return max(0.0, self.errand(unit).caution * loss - weights.riposte * riposte)

    def _fire(self, unit: Unit, at: Cell, formation: Formation) -> float:
        """What it gains by its own fire there, less what the muskets next to it take."""
        best = taken = 0.0
        neighbours = self.known.board.neighbours
        for near in neighbours[at]:
            foe = self.foes.get(near)
            if foe is not None:
                given, received = self._exchange(unit, at, formation, foe)
                others = sum(n in self.taken and n != unit.at and n != at for n in neighbours[near])
                best, taken = max(best, given), taken + received / (1 + others)
                if unit.morale is not GOOD and foe.morale is not ROUTED:
                    taken += self.weights.disorder / 2  # It cannot rally there.
        if unit.is_guns:
            # A battery that is still limbered can open fire from there a turn later.
            turns = self.weights.gunnery - (formation is not UNLIMBERED)
            return max(0.0, turns) * self._cannonade(unit, at) - self.weights.musketry * taken
        return self.weights.musketry * (best - taken)

    def _exchange(
        self, unit: Unit, at: Cell, formation: Formation, foe: Unit
    ) -> tuple[float, float]:
        known = self.known
        key = unit.id, foe.id, known.board.terrain[at].name, formation
        if key not in self._volleys:
            there, volley = unit.but(at=at, formation=formation), self.stakes.volley
            self._volleys[key] = (
                volley(there, foe) if fire_range(known, there) else 0.0,
                volley(foe, there) if fire_range(known, foe) else 0.0,
            )
        return self._volleys[key]

    def _cannonade(self, battery: Unit, at: Cell) -> float:
        if (battery.id, at) not in self._cannonades:
            self._cannonades[battery.id, at] = self._nearest_shot(battery, at)
        return self._cannonades[battery.id, at]

    def _nearest_shot(self, battery: Unit, at: Cell) -> float:
        known, distance = self.known, self.known.board.grid.distance
        there = battery.but(at=at, formation=UNLIMBERED)
        farthest = fire_range(known, there)
        gaps = sorted((gap, cell) for cell in self.foes if (gap := distance(at, cell)) <= farthest)
        for _, cell in gaps[:4]:
            if has_line_of_fire(known, at, cell):
                massed = any(near in self.batteries for near in known.board.neighbours[at])
                return self.stakes.volley(there, self.foes[cell]) * (1 + 0.2 * massed)
        return 0.0

    def lift(self, unit: Unit) -> None:
        """Take a unit out of the reckoning while its place is chosen."""
        at = self.known.where(unit.id)
        self.batteries.discard(at)
        self.threats.vacate(at)

    def settle(self, unit: Unit, at: Cell) -> None:
        """Note where a lifted unit is to end the phase."""
        self.threats.post(unit, at)
        if unit.is_guns:
            self.batteries.add(at)
        self.ranges.place(unit.id, at)

    @contextmanager
    def supposing(self, moves: Sequence[tuple[Unit, Cell | None]]) -> Iterator[None]:
        """With some units that have yet to move in other hexes, or in none."""
        threats, starts = self.threats, [(unit, self.known.where(unit.id)) for unit, _ in moves]
        ends = [(unit, at) for unit, at in moves if at is not None]
        threats.shift(starts, ends)
        yield
        threats.shift(ends, starts)

    def describe(self, at: Cell) -> str:
        if at not in self._names:
            self._names[at] = self.known.board.describe(at)
        return self._names[at]
