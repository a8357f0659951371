"""A formation's commander: he carries out one task with his troops as a body."""

from attrs import evolve

from ai.army.lapses import is_alert
from ai.army.tasks import Assignment
from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.evaluation.ways import route_to
from ai.doctrines.bataille.formation import fronts
from ai.doctrines.bataille.formation.flags import take_flags
from ai.doctrines.bataille.formation.fronts import STAND_OFF, Front
from ai.doctrines.bataille.formation.intents import Duty, Remit
from ai.doctrines.bataille.formation.lines import Array
from ai.doctrines.bataille.formation.marches import march, withdraw
from ai.doctrines.bataille.formation.mass import in_mass
from ai.doctrines.bataille.formation.remits import remit_for
from ai.doctrines.bataille.formation.roles import roles_in
from ai.doctrines.bataille.formation.wings import post_wings, ride
from ai.doctrines.bataille.weights import Weights
from rules.bataille.mechanics.compass import toward, turn_to
from rules.bataille.options import FACING
from rules.bataille.state import Battle
from rules.command.delegation import Task
from rules.map.grid import Cell

_ARRIVED, _IN_TOUCH, _CRAWL = 8, 5, 2
_SCREEN_KEEPS_OFF = 6
_OUTFLANKED = 75
"""In degrees off its front."""
_RASHNESS, _UNSEEN_CHANCE = 1.2, 3.0
"""In steps, for each unit of an attack."""


class Leader:
    def __init__(self, character: Character) -> None:
        self.character = character
        self.front: Front | None = None
        self._position: tuple[Cell, Front] | None = None
        self._waited = 0
        """The turns for which it has stood before the enemy, or made no headway."""
        self._stood: Cell | None = None

    def plan(
        self, estimate: Estimate, body: Body, task: Assignment, weights: Weights, taken: set[Cell]
    ) -> dict[str, Duty]:
        """Each unit's part. `taken` holds the hexes given out so far, and gains this body's."""
        known, given, task = estimate.known, task, self._as_it_stands(estimate, body, task)
        holds = self._holds(estimate, body, task)
        self._count_the_wait(estimate, body, task, holds)
        # One that has got back to its place still starts no fight.
        bound = given if given.task is Task.WITHDRAW else task
        remit = self._fallible(
            remit_for(estimate, body, bound, weights, holds, self._waited), known
        )
        if task.task is Task.WITHDRAW:
            self.front, intents = None, withdraw(estimate, body, task.place)
        elif known.plays(FACING):
            array = self._draw_up(estimate, body, task, taken, holds)
            self.front, intents = array.front, array.intents
        else:
            intents = in_mass(estimate, body, task, weights.frontage)
        return {id: Duty(intent, remit) for id, intent in intents.items()}

    def _fallible(self, remit: Remit, known: Battle) -> Remit:
        """One with lapses misses a chance in one turn, and overrates it in the next."""
        lapses = self.character.lapses
        error = -_RASHNESS * lapses if is_alert(lapses, known.turn) else _UNSEEN_CHANCE
        return evolve(
            remit,
            reluctance=remit.reluctance + error,
            horse_reluctance=remit.horse_reluctance + error,
        )

    def _count_the_wait(
        self, estimate: Estimate, body: Body, task: Assignment, holds: bool
    ) -> None:
        known, before = estimate.known, self._stood
        gap = min(estimate.gap(known.where(unit.id)) for unit in body.foot or body.units)
        self._stood = body.centre if task.task is Task.ATTACK else None
        stalled = before is not None and distance(before, body.centre) <= _CRAWL
        waits = gap <= _IN_TOUCH or stalled
        self._waited = 0 if holds else max(0, self._waited + (1 if waits else -1))

    def _draw_up(
        self, estimate: Estimate, body: Body, task: Assignment, taken: set[Cell], holds: bool
    ) -> Array:
        busy = take_flags(estimate, body, task, taken)
        if not body.foot and any(unit.is_cavalry for unit in body.units):
            return ride(estimate, body, task, taken, busy)
        # It keeps clear of other formations, but not of its own men on an objective.
        others = taken - {intent.to for intent in busy.values()}
        front = self._front_for(estimate, body, task, others, holds)
        if front is None:
            return march(estimate, body, task.place, taken, busy)
        if any(task.shift):
            front = evolve(front, centre=estimate.passable(front.at(*task.shift)))
        roles = roles_in(estimate, body, front)
        # One who is slow to react deploys late, and leaves the shaken in the line.
        lapses = self.character.lapses
        late = lapses and estimate.gap(body.centre) > 5 - 4 * lapses
        if late and not fronts.as_drawn_up(estimate, body, _OUTFLANKED):
            front = evolve(front, deployed=False)
        array = Array(estimate, front, holds, taken, self.character.retreats and not lapses)
        array.draw_up(roles, busy)
        post_wings(array, body, roles.width)
        return array

    def _as_it_stands(self, estimate: Estimate, body: Body, task: Assignment) -> Assignment:
        """A place that has been taken is held, and so is one that it has got back to."""
        known, arrived = estimate.known, distance(body.centre, task.place) <= 3
        if task.task is Task.WITHDRAW and arrived:
            leaves = task.place in known.scenario.side(estimate.side).exits
            return task if leaves else evolve(task, task=Task.MARCH)
        if task.task is Task.ATTACK and arrived and estimate.gap(task.place) > 4:
            return evolve(task, task=Task.HOLD)
        return task

    def _holds(self, estimate: Estimate, body: Body, task: Assignment) -> bool:
        if task.task is Task.ATTACK or distance(body.centre, task.place) > _ARRIVED:
            return False
        walk = estimate.known.courier_routes().field(task.place)[body.centre]
        return walk <= 1.5 * _ARRIVED * estimate.known.point

    def _front_for(
        self, estimate: Estimate, body: Body, task: Assignment, taken: set[Cell], holds: bool
    ) -> Front | None:
        """None if it is to stay in march column."""
        centre = body.centre
        rough = self.front or Front(centre, toward(centre, estimate.danger_from(centre)))
        width = roles_in(estimate, body, rough).width
        if holds:
            front = self._position_for(estimate, body, task, width, taken)
            if task.task is Task.SCREEN:
                front = fronts.kept_off(estimate, front, _SCREEN_KEEPS_OFF)
            at_ease = task.task in (Task.RESERVE, Task.MARCH) and estimate.gap(front.centre) > 6
            return evolve(front, deployed=not at_ease)
        self._position = None
        attacking = task.task is Task.ATTACK
        route = route_to(estimate, centre, task.place)
        # One that is only going somewhere deploys only against an enemy who is in its way.
        if not attacking and all(estimate.gap(at) > STAND_OFF for at in route[2:9]):
            return None
        found = fronts.advancing(estimate, body, task.place, self.front)
        if found is None or found.forcing:
            return found
        side = 1 if found.measure(centre)[0] >= 0 else -1
        return fronts.clear_of(estimate, found, width, taken, side)

    def _position_for(
        self, estimate: Estimate, body: Body, task: Assignment, width: int, taken: set[Cell]
    ) -> Front:
        """It keeps to a position until the enemy comes from another quarter."""
        if self._position and distance(self._position[0], task.place) <= 2:
            front = self._position[1]
            turn = turn_to(front.facing, front.centre, estimate.danger_from(front.centre))
            if abs(turn) <= _OUTFLANKED or estimate.gap(front.centre) <= 2:
                return front
        standing = fronts.as_drawn_up(estimate, body, _OUTFLANKED)
        if self._position is None and standing and distance(standing.centre, task.place) <= 3:
            front = fronts.clear_of(estimate, standing, width, taken)
        else:
            front = fronts.position_at(estimate, task.place, width, taken)
        self._position = task.place, front
        return front
