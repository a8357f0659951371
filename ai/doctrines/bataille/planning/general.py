"""The general: he reads the ground and the enemy, and gives each body a task and a place."""

from collections.abc import Sequence

from ai.army.tasks import Assignment
from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body, bodies_at
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.planning.attack import plan_attack
from ai.doctrines.bataille.planning.cavalry import escort, raid
from ai.doctrines.bataille.planning.defence import plan_defence
from ai.doctrines.bataille.planning.schemes import Scheme, choose
from ai.doctrines.bataille.planning.situation import NEAR, Situation
from ai.tools.staff import mission_to_come
from rules.bataille.state import Battle
from rules.bataille.units import Wear
from rules.command.delegation import Task
from rules.command.model import Purpose
from rules.view import View


class FieldGeneral:
    """With a `scheme`, he keeps to that whatever happens."""

    def __init__(self, character: Character, scheme: Scheme | None = None) -> None:
        self.character, self._bound = character, scheme
        self._scheme: Scheme | None = None
        self._last: dict[str, Assignment] = {}

    def assign(self, view: View[Battle], formations: Sequence[str]) -> dict[str, Assignment]:
        bodies = bodies_at(view, formations)
        if not bodies:
            return {}
        estimate = Estimate(view.state, view.side)
        situation, foot = (
            Situation(estimate, self.character),
            [body for body in bodies if body.foot] or bodies,
        )
        main = max(foot, key=estimate.strength)
        scheme = self._bound or choose(situation, main, self._scheme, self.character)
        if self._scheme is not None and scheme.task is not self._scheme.task:
            self._last = {}
        if self._scheme is None:
            self._last = _as_last_ordered(view.state, formations)
        self._scheme = scheme
        if scheme.task is Task.WITHDRAW:
            why = "the day is lost, and the army must be saved"
            return {b.post: Assignment(Task.WITHDRAW, situation.way_out(b), why) for b in bodies}
        if scheme.task is Task.ATTACK:
            found = plan_attack(situation, foot, scheme, self._last, self.character.aggression)
        else:
            found = plan_defence(situation, foot, scheme, self._last, self.character.retreats)
        for body in bodies:
            if body.post not in found:
                found[body.post] = raid(situation, body, found) or escort(
                    situation, body, foot, found
                )
        self._last = found
        return found | _reliefs(foot, found) if view.state.scenario.saddle else found


def _reliefs(foot: list[Body], tasks: dict[str, Assignment]) -> dict[str, Assignment]:
    """Left to itself a shaken formation fights until it is spent, and that loses the field."""
    fresh = [b for b in foot if 2 * sum(u.wear is Wear.FRESH for u in b.foot) > len(b.foot)]

    def can_relieve(other: Body, body: Body) -> bool:
        same_place = distance(tasks[other.post].place, tasks[body.post].place) <= NEAR
        return same_place and distance(other.centre, body.centre) <= NEAR

    return {
        body.post: Assignment(Task.SCREEN, body.centre, "it is shaken, and can be spared", 1.0)
        for body in foot
        if body not in fresh and tasks[body.post].task in (Task.ATTACK, Task.HOLD)
        if any(can_relieve(other, body) for other in fresh)
    }


def _as_last_ordered(known: Battle, formations: Sequence[str]) -> dict[str, Assignment]:
    """One who takes over in mid-battle, or is asked for advice, does not countermand a position."""
    missions = {post: mission_to_come(known, post) for post in formations}
    return {
        post: Assignment(Task.HOLD, mission.destination, "those are its orders")
        for post, mission in missions.items()
        if mission is not None and mission.written and mission.purpose is Purpose.HOLD
    }
