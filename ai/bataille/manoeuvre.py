"""The movement phase: attackers go in first, then the other units, then their commanders."""

from collections.abc import Iterator

from attrs import evolve

from ai.bataille.assaults import plan_assaults
from ai.bataille.field import Field
from ai.bataille.headquarters import best_headquarters
from ai.bataille.positions import Station, best_station
from ai.tools.behaviours import Proposal
from rules.bataille.battle import FRESH, Battle
from rules.bataille.movement_orders import Exit, Form, Move
from rules.bataille.units import GOOD, UNLIMBERED, Unit
from rules.command.delegation import Task
from rules.view import View


class Manoeuvre:
    """One phase's movement. Each piece chooses when its turn comes, seeing those before it."""

    def __init__(self, view: View[Battle], field: Field) -> None:
        known, self._field = view.state, field
        pieces = [id for id in view.pieces() if known.marches.get(id, FRESH) == FRESH]
        units = [known.units[id] for id in pieces if id in known.units]
        self._stations: dict[str, Station] = {}
        self._leaders: set[str] = set()
        self._ridden: set[str] = set()
        for assault in plan_assaults(field, units):
            self._leaders.add(assault.parts[0].unit.id)
            for part in assault.parts:
                verb = "move up to charge" if part.station.reason else "close to attack"
                reason = f"{verb} {assault.target.name}"
                self._stations[part.unit.id] = evolve(part.station, reason=reason)
        others = sorted((u for u in units if u.id not in self._stations), key=self._precedence)
        commanders = [id for id in pieces if id in known.commanders]
        commanders.sort(key=lambda id: -len(list(known.formations_over(id))))
        self.sequence = [*self._stations, *(unit.id for unit in others), *commanders]

    def _precedence(self, unit: Unit) -> tuple[bool, bool, int]:
        """The shaken clear the front first; then the foremost go, and the rest close up on them."""
        costs = self._field.errand(unit).costs
        return unit.morale is GOOD, not unit.is_infantry, costs[self._field.known.where(unit.id)]

    def move_unit(self, view: View[Battle], id: str) -> Iterator[Proposal]:
        unit = view.state.units.get(id)
        if unit is None:
            return
        if unit.at is None:
            if id in self._stations:
                self._field.taken.discard(self._stations[id].at)
            return
        station = self._stations.get(id)
        if station is None:
            station = self._stations[id] = best_station(self._field, view.state, unit)
            self._field.settle(unit, station.at)
        if self._leaves(view.state, unit):
            yield Proposal(3, Exit(id), "leave the field while it can")
        moved = view.state.marches.get(id, FRESH).moved
        if unit.at != station.at and not moved and unit.formation is not UNLIMBERED:
            yield Proposal(2, Move(id, station.at), station.reason)
        if unit.formation is not station.formation:
            yield Proposal(1, Form(id, station.formation), station.reason)

    def _leaves(self, known: Battle, unit: Unit) -> bool:
        duty, exits = self._field.errand(unit).duty, known.scenario.side(unit.side).exits
        return duty.task is Task.WITHDRAW and duty.place in exits and unit.at in exits

    def place_commander(self, view: View[Battle], id: str) -> Iterator[Proposal]:
        man = view.state.commanders.get(id)
        if man is None or man.at is None or id in self._ridden:
            return
        self._ridden.add(id)
        at, reason = best_headquarters(self._field, view.state, man, self._leaders)
        if man.post is not None:
            self._field.ranges.place(man.post, at)
        if at != man.at:
            yield Proposal(1, Move(id, at), reason)
