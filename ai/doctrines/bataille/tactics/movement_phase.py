"""The movement phase: attackers go in first, then the other units, then their commanders."""

from collections.abc import Callable, Iterator

from attrs import evolve

from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.assaults import plan_assaults
from ai.doctrines.bataille.tactics.headquarters import best_headquarters, has_nobody_left
from ai.doctrines.bataille.tactics.reactions import set_reactions
from ai.doctrines.bataille.tactics.stations import Station, best_station
from ai.tools.behaviours import Proposal
from rules.bataille.facing import Face
from rules.bataille.mechanics.compass import is_in_arc, toward
from rules.bataille.movement import why_no_exit
from rules.bataille.movement_orders import Exit, Form, Move
from rules.bataille.state import FRESH, Battle
from rules.bataille.units import GOOD, ROUTED, UNLIMBERED, Unit
from rules.view import View


class MovementPhase:
    """One phase's movement. Each piece chooses when its turn comes, seeing those before it."""

    def __init__(self, view: View[Battle], survey: Callable[[View[Battle]], Appraisal]) -> None:
        known, self._survey = view.state, survey
        self._pieces = [id for id in view.pieces() if known.marches.get(id, FRESH) == FRESH]
        self._stations: dict[str, Station] = {}
        self._appraisal = survey(view)
        self._appraisal.dress(self._units(known))
        self._leaders: set[str] = set()
        self._ridden: set[str] = set()

    def shaken(self, view: View[Battle]) -> list[str]:
        """They clear the front first, so that fresh troops can take their places."""
        zones = view.state.zones(view.state.scenario.enemy_of(view.side))
        return [u.id for u in self._units(view.state) if u.morale is not GOOD and u.at in zones]

    def the_rest(self, view: View[Battle]) -> list[str]:
        known = view.state
        if known is not self._appraisal.known:
            # Those who went first may have drawn fire, or lost sight of an enemy.
            self._appraisal = self._survey(view)
            self._appraisal.dress(self._units(known))
        units, attackers = self._units(known), []
        for assault in plan_assaults(self._appraisal, units):
            self._leaders.add(assault.parts[0].unit.id)
            for part in assault.parts:
                reason = f"{'to charge' if assault.run else 'to attack'} {assault.target.name}"
                station = evolve(part.station, reason=reason, aim=assault.target.at)
                self._stations[part.unit.id] = station
                attackers.append(part.unit.id)
        others = sorted((u for u in units if u.id not in self._stations), key=self._precedence)
        commanders = [id for id in self._pieces if id in known.commanders]
        commanders.sort(key=lambda id: -len(list(known.formations_over(id))))
        return [*attackers, *self._making_room(known, others), *commanders]

    def _making_room(self, known: Battle, units: list[Unit]) -> list[str]:
        """A unit moves after the one that stands in its place."""
        own, spots = known.occupied(self._appraisal.side), self._appraisal.spots
        waiting, order = {unit.id for unit in units}, list[str]()

        def add(id: str) -> None:
            if id in waiting:
                waiting.remove(id)
                if id in spots and spots[id] in own:
                    add(own[spots[id]].id)
                order.append(id)

        for unit in units:
            add(unit.id)
        return order

    def everyone(self, view: View[Battle]) -> list[str]:
        own = view.state.occupied(view.side).values()
        return [unit.id for unit in own if view.commands(unit.id)]

    def _units(self, known: Battle) -> list[Unit]:
        """Those that are still to be given a station."""
        waiting = (known.units.get(id) for id in self._pieces if id not in self._stations)
        return [
            unit for unit in waiting if unit and unit.at is not None and unit.morale is not ROUTED
        ]

    def _precedence(self, unit: Unit) -> tuple[bool, bool, int]:
        """The foremost foot go first, and the rest close up on them or shelter behind."""
        costs = self._appraisal.course(unit).costs
        return (
            unit.morale is not GOOD,
            not unit.is_infantry,
            costs[self._appraisal.known.where(unit.id)],
        )

    def move_unit(self, view: View[Battle], id: str) -> Iterator[Proposal]:
        unit = view.state.units.get(id)
        if unit is None:
            return
        if unit.at is None:
            self._appraisal.lift(unit)
            return
        station = self._stations.get(id)
        if station is None:
            station = self._stations[id] = best_station(self._appraisal, view.state, unit)
            self._appraisal.settle(unit, station.at)
        if self._appraisal.course(unit).intent.leaves and not why_no_exit(view.state, unit):
            yield Proposal(3, Exit(id), "to leave the field while it can")
        moved = view.state.marches.get(id, FRESH).moved
        if unit.at != station.at and not moved and unit.formation is not UNLIMBERED:
            yield Proposal(2, Move(id, station.at), station.reason)
        if unit.formation is not station.formation:
            yield Proposal(1, Form(id, station.formation), station.reason)
        aim = station.aim
        if aim is not None and unit.facing and not is_in_arc(unit.facing, unit.at, aim):
            yield Proposal(0.5, Face(id, toward(unit.at, aim)), station.reason)

    def react(self, view: View[Battle], id: str) -> Iterator[Proposal]:
        return set_reactions(view, id, self._appraisal)

    def place_commander(self, view: View[Battle], id: str) -> Iterator[Proposal]:
        man = view.state.commanders.get(id)
        if man is None or man.at is None or id in self._ridden:
            return
        self._ridden.add(id)
        if has_nobody_left(view.state, id) and not why_no_exit(view.state, man):
            yield Proposal(2, Exit(id), "his troops have left the field")
        at, reason = best_headquarters(self._appraisal, view.state, man, self._leaders)
        if man.post is not None:
            self._appraisal.ranges.place(man.post, at)
        if at != man.at:
            yield Proposal(1, Move(id, at), reason)
