"""What the officer works out once in a turn: each troop's duty, and where the danger lies."""

from collections.abc import Sequence
from functools import cached_property

from attrs import Factory, define, frozen

from ai.riksvergen.plans import GUARD, NEAR, Plan, centre_of, is_ahead, might_near, objectives
from ai.riksvergen.weights import Weights
from ai.riksvergen.worth import blows, might
from ai.tools.routes import nearest
from ai.tools.threats import ThreatMap
from rules.command.delegation import Task
from rules.command.model import Purpose
from rules.grid import Cell
from rules.pieces import Status
from rules.riksvergen.state import Battle
from rules.riksvergen.troop import Troop

_BY_CHARGE, _BY_ARROW, _WHEN_ENGAGED = 0.8, 0.7, 0.5
"""How much of an enemy's blows a square must fear, beside one that he can walk up to."""
_TASKS = {Purpose.ATTACK: Task.ATTACK, Purpose.HOLD: Task.HOLD, Purpose.WITHDRAW: Task.WITHDRAW}


@frozen
class Duty:
    task: Task
    place: Cell
    reason: str


@define(slots=False)
class Survey:
    known: Battle
    side: str
    plan: Plan
    weights: Weights
    troops: Sequence[Troop]
    """Those of this seat."""
    settled: set[str] = Factory(set)
    """The troops that have had their chance to move."""
    aims: dict[str, tuple[str, float]] = Factory(dict)
    """For each troop that is in place to attack: its target, and the wounds that it expects."""

    @cached_property
    def foes(self) -> dict[Cell, Troop]:
        return dict(self.known.occupied(self.known.scenario.enemy_of(self.side)))

    @cached_property
    def can_wait(self) -> bool:
        return is_ahead(self.known, self.side)

    @cached_property
    def danger(self) -> ThreatMap:
        """The wounds that a troop of key number 6 may expect to take, by square."""
        known, threats = self.known, ThreatMap(self.known.board)
        routes, distance = known.paths, known.board.grid.distance
        layout, friends = routes.layout, known.occupied(self.side)
        for at, foe in self.foes.items():
            charges = not foe.range and not foe.testudo
            span = 2 * foe.pace + 1 if charges else foe.pace + max(1, foe.range)
            gaps = [distance(at, there) - span - friend.pace for there, friend in friends.items()]
            if min(gaps, default=0) > 2 * known.tables.mounted_speed:
                continue
            share = blows(foe) / (1 + self.weights.sharing * max(0, sum(g <= 0 for g in gaps) - 1))
            walk = routes.reach(at, foe.pace, at_least_one_step=True).mask
            close = layout.grown(walk)
            if charges:
                far, part = layout.grown(routes.reach(at, 2 * foe.pace).mask), _BY_CHARGE
            else:
                far, part = layout.grown(walk, max(1, foe.range)), _BY_ARROW
            if known.is_engaged(foe):
                threats.add(known.board.neighbours[at], share * (1 - _WHEN_ENGAGED))
                share *= _WHEN_ENGAGED
            threats.add(layout.cells(close), share)
            threats.add(layout.cells(far & ~close), share * part)
        return threats

    @cached_property
    def stakes(self) -> dict[Cell, float]:
        """What it is worth to stand on each objective."""
        known, found = self.known, {}
        distance, left = known.board.grid.distance, known.scenario.turns - known.turn
        urgency = self.weights.objective * (1 + 8 / (1 + left * left))
        for objective, holder in zip(
            known.scenario.objectives, known.holders[self.side], strict=True
        ):
            coveted = any(distance(at, objective.at) <= 2 * f.pace for at, f in self.foes.items())
            if holder != self.side or coveted:
                found[objective.at] = objective.points * urgency
        return found

    @cached_property
    def errands(self) -> dict[str, Duty]:
        """Without the command rules, single troops are sent for unguarded objectives."""
        known, found = self.known, dict[str, Duty]()
        if known.command or self.plan.task is Task.WITHDRAW or not self.plan.gather:
            return found
        enemy = known.scenario.enemy_of(self.side)
        for objective in objectives(known, self.side, centre_of(known, self.troops), held=False):
            free = [t for t in self.troops if t.id not in found and not known.is_engaged(t)]
            if objective.at != self.plan.place and len(free) > 2:
                field = known.paths.field(objective.at)
                runner = min(free, key=lambda troop: field[known.where(troop.id)] / troop.pace)
                if might_near(known, enemy, objective.at, GUARD) < might([runner]) / 2:
                    reason = f"{objective.name} is weakly held"
                    found[runner.id] = Duty(Task.ATTACK, objective.at, reason)
        return found

    def duty_of(self, troop: Troop) -> Duty:
        known, plan = self.known, self.plan
        at, standing = known.where(troop.id), known.standing(troop)
        for piece in (troop, *known.riders(troop.id)):
            if post := known.standing(piece).heads_for:
                return Duty(Task.MARCH, known.headquarters(post), "to get back in command")
        if standing.joining and (leader := known.superior(troop.id)) and leader.at is not None:
            return Duty(Task.MARCH, leader.at, "keeping up with its leader")
        if standing.mission is not None and standing.mission.purpose in _TASKS:
            place = standing.mission.destination
            task = _TASKS[standing.mission.purpose]
            if task is Task.ATTACK and place not in self._wanted:
                task = Task.HOLD
            return Duty(task, place, f"its mission is {known.board.describe(place)}")
        if troop.id in self.errands:
            return self.errands[troop.id]
        if plan.place is not None:
            return Duty(plan.task, plan.place, f"to {plan}")
        quarry = self._quarry
        if quarry is None:
            return Duty(Task.HOLD, at, "no enemy can be reached")
        close = [there for there in self.foes if known.board.grid.distance(at, there) <= NEAR]
        place = min(close, key=lambda there: known.board.grid.distance(at, there), default=quarry)
        return Duty(Task.ATTACK, place, "closing with the enemy")

    @cached_property
    def _wanted(self) -> set[Cell]:
        held = zip(self.known.scenario.objectives, self.known.holders[self.side], strict=True)
        return {objective.at for objective, holder in held if holder != self.side}

    @cached_property
    def _quarry(self) -> Cell | None:
        """The nearest enemy. If none is seen: where one was, or started, or may have gone."""
        known = self.known
        start, distance = centre_of(known, self.troops), known.board.grid.distance
        places = sorted(self.foes, key=lambda at: distance(at, start))
        if not places:
            seen = known.last_seen[self.side]
            unseen = (t.id for t in known.units.values() if t.status is Status.UNSEEN)
            listed = (known.scenario.start.piece(id) for id in unseen)
            traces = (seen[t.id].at if t.id in seen else t.at or t.entry for t in listed)
            places = [at for at in traces if at is not None]
            places.sort(key=lambda at: (distance(at, start) <= 1, distance(at, start)))
        return next((at for at in places if nearest(known.paths, start, [at]) is not None), None)
