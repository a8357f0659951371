"""The heuristic player: all troops take their places first, so that all attack with flanks."""

import math
from collections.abc import Callable, Iterator
from random import Random

from attrs import evolve

from ai.commander import Decision
from ai.doctrine import Character
from ai.riksvergen import tactics
from ai.riksvergen.appraisal import Appraisal
from ai.riksvergen.plans import Plan, choose_plan
from ai.riksvergen.staff import direct_the_wings
from ai.riksvergen.survey import Survey
from ai.riksvergen.weights import Weights
from ai.tools.behaviours import BehaviourLoop, PieceByPiece, Proposal, best_first, moment
from ai.tools.staff import fill_empty_posts
from rules.command.delegation import Task
from rules.command.state import COMMAND_PHASE
from rules.riksvergen.state import ACTION_PHASE, Battle
from rules.riksvergen.troop import Stage, Troop
from rules.view import View

Tactic = Callable[[Appraisal], Iterator[Proposal]]


class Officer:
    """Replace an entry of `tactics` to change one behaviour and keep the rest."""

    def __init__(self, character: Character, plan: Plan | None = None) -> None:
        self.character, self.plan, self.weights = character, plan, Weights.of(character)
        self.tactics: list[Tactic] = [tactics.march, tactics.close_in, tactics.close_shields]
        self.tactics += [tactics.charge] * character.charges
        self.tactics += [tactics.quit_the_field] * character.retreats
        self._places = PieceByPiece(_marching_order, self._take_place)
        self._blows = PieceByPiece(_marching_order, self._strike)
        self._loop = BehaviourLoop(fill_empty_posts, self._command, self._act)
        self._surveyed: tuple[object, Survey] | None = None

    def decide(self, view: View[Battle], random: Random) -> Decision:
        return self._loop.decide(view, random)

    def plan_for(self, view: View[Battle]) -> Plan:
        known, brief = view.state, view.seat.brief
        if brief is not None:
            return Plan(Task(brief.task), brief.place, known.board.describe(brief.place), False)
        plan = self.plan
        if plan is not None and plan.task is Task.ATTACK:
            held = zip(known.scenario.objectives, known.holders[view.side], strict=True)
            if any(objective.at == plan.place and by == view.side for objective, by in held):
                plan = None
        return plan or choose_plan(known, view.side, self.weights, self.character.retreats)

    def _command(self, view: View[Battle]) -> Iterator[Proposal]:
        if view.state.phase == COMMAND_PHASE and not view.seat.formations:
            plan = self.plan_for(view)
            yield from best_first(direct_the_wings(view, plan, self.character.couriers))

    def _act(self, view: View[Battle]) -> Iterator[Proposal]:
        if view.state.phase == ACTION_PHASE:
            yield from self._places(view)
            yield from self._blows(view)

    def _survey(self, view: View[Battle]) -> Survey:
        """Made afresh for each turn, and whenever an enemy is destroyed or sighted."""
        known = view.state
        now = moment(view), view.seat.brief
        foes = known.occupied(known.scenario.enemy_of(view.side))
        if self._surveyed is None or self._surveyed[0] != now:
            survey = Survey(known, view.side, self.plan_for(view), self.weights, _troops(view))
            self._surveyed = now, survey
        elif (old := self._surveyed[1]).foes.keys() != foes.keys():
            self._surveyed = now, evolve(old, known=known, troops=_troops(view))
        return self._surveyed[1]

    def _take_place(self, view: View[Battle], piece: str) -> Iterator[Proposal]:
        known, troop = view.state, view.state.units[piece]
        if troop.at is None or troop.stage is Stage.DONE:
            return
        survey = self._survey(view)
        mind = Appraisal(known, survey, troop)
        survey.settled.add(piece)
        survey.aims.pop(piece, None)
        if mind.from_here:
            _, wounds, target = max(mind.from_here, key=lambda attack: attack[0])
            survey.aims[piece] = target.id, wounds
        stays = not self.character.retreats and known.is_engaged(troop)
        if troop.stage is Stage.READY and not stays:
            for tactic in self.tactics:
                yield from tactic(mind)

    def _strike(self, view: View[Battle], piece: str) -> Iterator[Proposal]:
        troop = view.state.units[piece]
        if troop.at is not None and troop.stage is not Stage.DONE:
            yield from tactics.strike(Appraisal(view.state, self._survey(view), troop))


def _troops(view: View[Battle]) -> list[Troop]:
    return [troop for troop in view.state.occupied(view.side).values() if view.commands(troop.id)]


def _marching_order(view: View[Battle]) -> list[str]:
    """Leaders' troops first, from the top down; then those nearest the enemy."""
    known, distance = view.state, view.state.board.grid.distance
    foes = known.occupied(known.scenario.enemy_of(view.side))

    def place(troop: Troop) -> tuple[float, int]:
        riders = known.riders(troop.id) if known.command else []
        depth = min((len(list(known.posts_from(r.post))) for r in riders), default=math.inf)
        return depth, min((distance(known.where(troop.id), at) for at in foes), default=0)

    return [troop.id for troop in sorted(_troops(view), key=place)]
