"""The strategist: he picks a plan for the army, and then a temper for the turn, by play-outs."""

from random import Random

from attrs import evolve

from ai.commander import Decision
from ai.doctrine import Character, Search
from ai.doctrines.riksvergen.officer import Officer
from ai.doctrines.riksvergen.planning.general import FieldGeneral
from ai.doctrines.riksvergen.planning.plans import alternatives
from ai.doctrines.riksvergen.search.tempers import TEMPERS
from ai.doctrines.riksvergen.search.trial import Course, Trial
from ai.search.budget import Budget
from ai.search.reasons import plan_news, with_news
from rules.riksvergen.state import ACTION_PHASE, RiksvergenState
from rules.view import View

_PLANS_SHARE = 0.5
"""Of a turn's budget and time. Tempers have whatever is left."""


class Strategist:
    def __init__(self, character: Character, search: Search, seconds: float | None) -> None:
        self._character, self._search, self._seconds = character, search, seconds
        self._course = Course()
        self._officer = Officer(character)
        self._next_plan = self._tempered = 0
        self._spent = 0, 0.0, 0.0
        """A turn, with the work and the time that have gone into it."""

    def decide(self, view: View[RiksvergenState], random: Random) -> Decision:
        known, news = view.state, []
        if known.turn >= self._next_plan and not view.seat.brief:
            self._next_plan = known.turn + self._search.every
            before, self._course = self._course.plan, self._choose_plan(view, random)
            self._officer = self._course.officer(self._character)
            if self._course.plan not in (None, before):
                news.append(plan_news(self._course.plan))
        if known.phase == ACTION_PHASE and known.turn > self._tempered:
            self._tempered = known.turn
            course = self._choose_temper(view, random)
            self._officer = course.officer(self._character)
            if course.temper is not None:
                news.append(f"looking ahead, he chooses to {course.temper.name}")
        return with_news(self._officer.decide(view, random), *news)

    def _choose_plan(self, view: View[RiksvergenState], random: Random) -> Course:
        if view.state.turn == view.state.scenario.turns:
            return self._course
        own = FieldGeneral(self._character).plan_for(view)
        others = [Course(plan) for plan in alternatives(view.state, view.side, own)]
        budget = self._budget(view, _PLANS_SHARE)
        trial = self._trial(view, random, budget, self._search.horizon + 1)
        courses = list(dict.fromkeys((Course(), self._course, *others)))
        best = trial.best_of(courses, skip_twins=False)
        self._spent = view.state.turn, budget.work_done, budget.elapsed
        return best

    def _choose_temper(self, view: View[RiksvergenState], random: Random) -> Course:
        trial = self._trial(view, random, self._budget(view, 1.0), self._search.horizon)
        courses = [evolve(self._course, temper=temper) for temper in (None, *TEMPERS)]
        return trial.best_of(courses, skip_twins=True)

    def _budget(self, view: View[RiksvergenState], share: float) -> Budget:
        """What is left of a share of the turn's. The time between two searches does not count."""
        turn, work, elapsed = self._spent
        if turn != view.state.turn:
            work, elapsed = 0.0, 0.0
        seconds = None if self._seconds is None else self._seconds * share - elapsed
        return Budget(int(self._search.budget * share - work), seconds)

    def _trial(
        self, view: View[RiksvergenState], random: Random, budget: Budget, horizon: int
    ) -> Trial:
        search = evolve(self._search, horizon=horizon)
        return Trial(view, self._character, search, budget, random.getrandbits(32))
