"""The player of one seat: a general and his formations or, with a brief, one formation."""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy, deepcopy
from functools import partial
from itertools import chain
from random import Random

from ai.army.lapses import is_alert, with_lapses
from ai.army.tasks import Assignment, briefed
from ai.commander import Decision
from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body, bodies_of
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.evaluation.worth import CombatWorth, lead_of, nearness_to_breaking
from ai.doctrines.bataille.formation.intents import Duty
from ai.doctrines.bataille.formation.leader import Leader
from ai.doctrines.bataille.planning.general import FieldGeneral
from ai.doctrines.bataille.planning.schemes import Scheme
from ai.doctrines.bataille.planning.staff import give_away_strays, send_orders, within_mission
from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.combat_phases import pick_charges, pick_melees, pick_target
from ai.doctrines.bataille.tactics.movement_phase import MovementPhase
from ai.doctrines.bataille.weights import Weights, tempered, weights_of
from ai.tools.behaviours import Behaviour, BehaviourLoop, PieceByPiece, Proposal, moment
from ai.tools.staff import fill_empty_posts, roll_for_light_cavalry
from rules.bataille.options import FACING
from rules.bataille.state import Battle
from rules.command.delegation import Task
from rules.view import View

_UNTAUGHT = 0.5
"""With so many lapses, he never thinks of standing orders."""


class Officer:
    def __init__(self, character: Character, scheme: Scheme | None = None) -> None:
        self.character = character
        self._general = with_lapses(FieldGeneral(character, scheme), character.lapses)
        self._changed: Mapping[int, Mapping[str, Assignment]] = {}
        self._assigned: tuple[object, Mapping[str, Assignment]] = None, {}
        self._leaders: dict[str, Leader] = {}
        self._planned: Hashable = None
        self._duties: dict[str, Duty] = {}
        self._weights = Weights()
        self.appraisal: Appraisal | None = None
        """As he saw it when he last moved."""
        self._moment: object = None
        self._loop = BehaviourLoop()

    def twin(self, changed: Mapping[int, Mapping[str, Assignment]] | None = None) -> "Officer":
        """Himself, with all that he remembers. In some turns he may give `changed` tasks."""
        twin = Officer(self.character)
        twin._general = deepcopy(self._general)
        twin._leaders = {post: copy(leader) for post, leader in self._leaders.items()}
        twin._assigned, twin._changed = self._assigned, changed or {}
        return twin

    def in_mid_turn(self) -> "Officer":
        """A twin who goes on with the turn that he has planned."""
        twin = self.twin()
        twin._planned, twin._duties, twin._weights = self._planned, self._duties, self._weights
        twin.appraisal = self.appraisal
        return twin

    @property
    def is_withdrawing(self) -> bool:
        return any(task.task is Task.WITHDRAW for task in self._assigned[1].values())

    def decide(self, view: View[Battle], random: Random) -> Decision:
        if (now := (moment(view), view.seat)) != self._moment:
            self._moment, self._loop = now, BehaviourLoop(*self._behaviours(view))
        decision = self._loop.decide(view, random)
        if decision.order.ends_phase:
            # A formation that is handed back can make the same phase wait for this seat again.
            self._moment = None
        return decision

    def tasks(self, view: View[Battle], bodies: list[Body]) -> Mapping[str, Assignment]:
        if brief := view.seat.brief:
            return {body.post: briefed(view, brief) for body in bodies}
        # What he meant in the command phase stands, unless some formation has come or gone.
        if (now := (view.state.turn, [body.post for body in bodies])) != self._assigned[0]:
            self._assigned = now, self._general.assign(view, now[1])
        return self._assigned[1]

    def _behaviours(self, view: View[Battle]) -> list[Behaviour]:
        phase = view.state.phase
        if phase == "command":
            return [fill_empty_posts, *self._dispatches(view), roll_for_light_cavalry]
        if phase == "movement":
            self._plan(view)
            return [self._movement(view)]
        blows: dict[str, Behaviour] = {
            "fire": PieceByPiece(_guns_first, self._fire),
            "melee": self._melee,
            **({"charge": self._charge} if self.character.charges else {}),
        }
        if phase in blows and self._planned != (view.state.turn, view.seat):
            self._plan(view)
            self._survey(view)
        return [blows[phase]] if phase in blows else []

    def _dispatches(self, view: View[Battle]) -> list[Behaviour]:
        if view.seat.formations:
            return []
        bodies = bodies_of(view)
        tasks = self.tasks(view, bodies)
        return [
            lambda view: send_orders(view, bodies, tasks, self.character.couriers),
            give_away_strays,
        ]

    def _plan(self, view: View[Battle]) -> None:
        """Each formation shares out its task."""
        known, estimate, bodies = view.state, Estimate(view.state, view.side), bodies_of(view)
        tasks = {**self.tasks(view, bodies), **self._changed.get(known.turn, {})}
        self._planned, self._duties = (known.turn, view.seat), {}
        self._weights = _in_the_mood(known, view.side, self.character)
        # The hexes of other seats' units are spoken for. Those nearest the enemy choose first.
        taken = {at for at, unit in known.occupied(view.side).items() if not view.commands(unit.id)}
        for body in sorted(bodies, key=lambda b: (not b.foot, estimate.gap(b.centre) // 4)):
            leader = self._leaders.setdefault(body.post, Leader(self.character))
            task = within_mission(known, body, tasks[body.post])
            self._duties |= leader.plan(estimate, body, task, self._weights, taken)

    def _movement(self, view: View[Battle]) -> Behaviour:
        phase, lapses = MovementPhase(view, self._survey), self.character.lapses
        # In a turn in which he is not alert, he forgets to keep his commanders up.
        commanders = (phase.place_commander,) if is_alert(lapses, view.state.turn) else ()
        stages = [
            PieceByPiece(phase.shaken, phase.move_unit),
            PieceByPiece(phase.the_rest, phase.move_unit, *commanders),
        ]
        if self.character.retreats and lapses < _UNTAUGHT:
            stages.append(PieceByPiece(phase.everyone, phase.react))
        return partial(_in_turn, stages)

    def _survey(self, view: View[Battle]) -> Appraisal:
        self.appraisal = Appraisal(view, self._duties, self.character, self._combat(view))
        return self.appraisal

    def _combat(self, view: View[Battle]) -> CombatWorth:
        remits = [duty.remit for duty in self._duties.values()]
        push = self._weights.push * max((remit.task.urgency for remit in remits), default=0.0)
        defiles = {at for remit in remits for at in remit.defiles}
        return CombatWorth(view.state, self._weights, push, defiles)

    def _charge(self, view: View[Battle]) -> Iterable[Proposal]:
        return pick_charges(view, self._combat(view), self.appraisal or self._survey(view))

    def _fire(self, view: View[Battle], piece: str) -> Iterable[Proposal]:
        if view.state.has("fired", piece):
            return ()
        return pick_target(view, piece, CombatWorth(view.state, self._weights))

    def _melee(self, view: View[Battle]) -> Iterable[Proposal]:
        appraisal = self.appraisal or self._survey(view)
        return pick_melees(view, self._combat(view), appraisal.course)


def _in_the_mood(known: Battle, side: str, character: Character) -> Weights:
    """He presses an enemy who is near breaking, and spares a worn army, the more if it leads."""
    weights = weights_of(character, known.plays(FACING))
    own, theirs = (
        min(1.0, nearness_to_breaking(known, s)) ** 2 for s in (side, known.scenario.enemy_of(side))
    )
    thrift = weights.thrift * own * (1.0 if lead_of(known, side) > 0 else 0.5)
    return tempered(weights, weights.scent * theirs - thrift)


def _in_turn(stages: Iterable[Behaviour], view: View[Battle]) -> Iterable[Proposal]:
    return chain.from_iterable(stage(view) for stage in stages)


def _guns_first(view: View[Battle]) -> list[str]:
    """Batteries have the most choice, so they see to the targets that muskets then finish."""
    units = view.state.units
    return sorted((id for id in view.pieces() if id in units), key=lambda id: not units[id].is_guns)
