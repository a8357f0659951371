"""One search: the general amends the orders to his formations, for as long as play-outs gain."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from attrs import frozen

from ai.doctrine import Search
from ai.doctrines.bataille.evaluation.bodies import bodies_of
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.evaluation.outlook import log_odds
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.search.changes import Change, changed, in_touch, lessons, other_tasks
from ai.doctrines.bataille.search.play_outs import PlayOut, Rehearsal, imagine
from ai.search.budget import Budget
from ai.search.halving import Candidate, best_by_halving
from ai.search.middling_dice import MiddlingDice
from rules.bataille.state import Battle
from rules.dice import Dice, SeededDice
from rules.match import Match
from rules.view import View

_AMENDING = 0.9
"""The share of the budget by which he has done with amending his plan."""
_FOR_A_TASK = 0.08
"""In log odds. A new task has costs that a short play-out does not show."""
_SETTLED = 3.5
"""The log odds at which a search is not worth its time."""
_FINALISTS = 2


@frozen
class _Plan:
    changes: tuple[Change, ...]
    rehearsal: Rehearsal
    played: PlayOut
    """With middling dice."""


_Rivals = Sequence[Candidate[_Plan]]


class Trial:
    """Every plan meets the same guess at the unseen, and the same dice."""

    def __init__(
        self,
        view: View[Battle],
        army: Officer,
        enemy: Officer,
        search: Search,
        budget: Budget,
        seed: int,
    ) -> None:
        self._view, self._army, self._search = view, army, search
        self._budget, self._seed = budget, seed
        self._enemy = self.enemy_after = enemy
        """The imagined enemy, who remembers his plan and his positions as a real one would."""
        self._bodies = bodies_of(view)
        self._seen: set[Hashable] = set()

    def army_with(self, changes: Sequence[Change]) -> Officer:
        tasks = self._army.tasks(self._view, self._bodies)
        return self._army.twin({self._view.state.turn: changed(tasks, changes)})

    def best(self) -> tuple[Change, ...]:
        """Empty if nothing beats his own orders by the margin."""
        view, known = self._view, self._view.state
        estimate = Estimate(known, view.side)
        if not in_touch(estimate, self._bodies) or self._budget.is_spent():
            return ()
        if not known.scenario.fog and abs(log_odds(known, view.side)) > _SETTLED:
            return ()
        if (own := self._try(())) is None:
            return ()
        best = self._confirmed(self._amended(own, estimate))
        # He must not remember what has not happened, nor retreat from an imagined defeat.
        if self._search.horizon == 1 and not best.played.enemy.is_withdrawing:
            self.enemy_after = best.played.enemy
        return best.changes

    def _amended(self, own: _Plan, estimate: Estimate) -> list[_Plan]:
        """Ever better plans, each the last with one change made. `own` is the first."""
        known, bodies = estimate.known, self._bodies
        given = self._army.tasks(self._view, bodies)
        tasks = other_tasks(estimate, bodies, given, self._army.character.retreats)

        def lessons_of(plan: _Plan) -> list[Change]:
            return lessons(known, bodies, plan.rehearsal.match.state, plan.played.match)

        plans, tried, learnt = [own], list[Change](), lessons_of(own)
        while not self._budget.is_spent(_AMENDING):
            best = plans[-1]
            # By turns, so that a large battle has time for some of each.
            ideas = [*tasks, *learnt] if len(tried) % 2 else [*learnt, *tasks]
            if (change := next((idea for idea in ideas if idea not in tried), None)) is None:
                break
            tried.append(change)
            plan = self._try((*filter(change.goes_with, best.changes), change))
            if plan and self._worth(plan) > self._worth(best):
                plans.append(plan)
                learnt = lessons_of(plan)
        return plans

    @cached_property
    def _start(self) -> Match[Battle]:
        return imagine(self._view, str(self._seed))

    def _try(self, changes: tuple[Change, ...]) -> _Plan | None:
        """None if it comes to the same as a plan that has been tried, or the budget is spent."""
        found = Rehearsal.of(self._start, self.army_with(changes), self._view.seat, self._budget)
        if found is None or (key := (found.positions(), _restraints(found, changes))) in self._seen:
            return None
        self._seen.add(key)
        played = self._play(found, MiddlingDice())
        return played and _Plan(changes, found, played)

    def _play(self, rehearsal: Rehearsal, dice: Dice) -> PlayOut | None:
        return PlayOut.of(rehearsal, self._enemy, dice, self._search.horizon, self._budget)

    def _worth(self, plan: _Plan) -> float:
        return plan.played.outlook - self._price(plan)

    def _price(self, plan: _Plan) -> float:
        return sum(self._search.margin + _FOR_A_TASK * c.is_a_new_task for c in plan.changes)

    def _confirmed(self, plans: Sequence[_Plan]) -> _Plan:
        """What is left of the budget tries the last few plans against his own, with true dice."""
        # A play-out with middling dice has about half the noise, and so counts twice.
        standing, *rivals = (
            Candidate(plan, [plan.played.outlook] * 2, self._price(plan))
            for plan in (plans[0], *plans[1:][-_FINALISTS:])
        )

        def play_round(rivals: _Rivals, sample: int) -> _Rivals | None:
            everyone, seed = [standing, *rivals], f"{self._seed}/{sample}"
            played = [self._play(each.plan.rehearsal, SeededDice(seed)) for each in everyone]
            outlooks = [each.outlook for each in played if each]
            if len(outlooks) < len(everyone):
                return None
            for each, outlook in zip(everyone, outlooks, strict=True):
                each.scores.append(outlook)
            return rivals

        samples = range(1, self._search.samples)
        return best_by_halving(standing, rivals, samples, play_round).plan


def _restraints(rehearsal: Rehearsal, changes: Sequence[Change]) -> frozenset[tuple[str, str]]:
    """The changes that may tell in the fighting, though everybody stands where he would have."""
    state, side = rehearsal.match.state, rehearsal.start.side
    zones = state.zones(state.scenario.enemy_of(side))
    engaged = {unit.id for at, unit in state.occupied(side).items() if at in zones}
    posts = {post for id in engaged for post in state.formations_over(id)}
    return frozenset(
        (post, words)
        for post, words, terms in changes
        if "avoided" in terms
        or not engaged.isdisjoint(terms.get("withheld", ()))
        or ("dash" in terms and post in posts)
    )
