"""One search: the general plays out other orders for his formations, and finds the best."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import chain, combinations, zip_longest
from statistics import fmean

from attrs import frozen

from ai.doctrine import Search
from ai.doctrines.bataille.evaluation.bodies import bodies_of
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.evaluation.outlook import log_odds
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.search.changes import Change, changed, in_touch, lessons, other_tasks
from ai.doctrines.bataille.search.play_outs import PlayOut, Rehearsal, imagine
from ai.search.budget import Budget
from ai.search.halving import Candidate, best_by_halving, ranked
from rules.bataille.state import Battle
from rules.dice import SeededDice
from rules.match import Match
from rules.view import View

_FIRST_ROUND, _JOINING = 0.5, 0.7
"""The shares of the budget by which changes are first tried, and the best tried together."""
_OWN_TURN = 0.35
"""How much the outlook after its own turn counts. It is less noisy than that at the horizon."""
_DOUBT = 2
"""A plan is judged as if it had gained nothing in so many more play-outs."""
_FOR_A_TASK = 0.08
"""In log odds. A new task has costs that a short play-out does not show."""
_HOPELESS = 0.6
"""How far behind a plan may be after its own turn, and still have the enemy's answer played."""
_SETTLED = 4.5
"""The log odds at which a search is not worth its time."""


@frozen
class _Plan:
    changes: tuple[Change, ...]
    rehearsal: Rehearsal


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
        self._usual: list[tuple[float, float, Match[Battle]]] = []
        """By sample, with no change: the outlook after its turn and at the end, and the game."""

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
        if self._own is None or not self._play_as_usual(1):
            return ()
        learnt = lessons(known, self._bodies, (match for *_, match in self._usual))
        others = other_tasks(estimate, self._bodies, self._army.tasks(view, self._bodies))
        ideas = [(change,) for change in chain(*zip_longest(learnt, others)) if change]
        rivals = self._first_trials(ideas, _FIRST_ROUND)
        samples = range(1, self._search.samples)
        standing = Candidate(self._own, [0.0])
        rivals = ranked(rivals)[: _survivors(len(rivals), 0)]
        return best_by_halving(standing, rivals, samples, self._play_round, _survivors).plan.changes

    @cached_property
    def _start(self) -> Match[Battle]:
        return imagine(self._view, str(self._seed))

    @cached_property
    def _own(self) -> _Plan | None:
        return self._rehearse(())

    def _rehearse(self, changes: tuple[Change, ...]) -> _Plan | None:
        """None if it comes to the same as a plan that has been tried, or the budget is spent."""
        found = Rehearsal.of(self._start, self.army_with(changes), self._view.seat, self._budget)
        if found is None or (key := (found.positions(), _restraints(found, changes))) in self._seen:
            return None
        self._seen.add(key)
        return _Plan(changes, found)

    def _first_trials(self, ideas: Sequence[tuple[Change, ...]], share: float) -> _Rivals:
        found = []
        for changes in ideas:
            if not self._budget.is_spent(share) and (plan := self._rehearse(changes)):
                found.append(Candidate(plan))
                self._play(found[-1], 0)
        return found

    def _play_round(self, rivals: _Rivals, sample: int) -> _Rivals | None:
        if not self._play_as_usual(sample):
            return None
        if sample == 2:
            rivals = [*rivals, *self._together(rivals)]
        for rival in rivals:
            while 0 < len(rival.scores) <= sample and self._play(rival, len(rival.scores)):
                pass
        return None if self._budget.is_spent() else [r for r in rivals if r.scores]

    def _together(self, rivals: _Rivals) -> _Rivals:
        """The best two changes that do not contradict each other, if both have gained."""
        gains = [rival.plan.changes[0] for rival in ranked(rivals) if rival.worth > 0]
        pairs = [(one, other) for one, other in combinations(gains, 2) if one.goes_with(other)]
        return self._first_trials(pairs[:1], _JOINING)

    def _play_as_usual(self, sample: int) -> bool:
        """Up to that sample. False if the budget ran out."""
        assert self._own is not None
        while len(self._usual) <= sample:
            play_out = self._play_out(self._own, len(self._usual))
            soon, late = play_out.after_its_turn(), play_out.after(self._search.horizon)
            if soon is None or late is None:
                return False
            self._usual.append((soon, late, play_out.match))
            # He must not remember what has not happened, nor retreat from an imagined defeat.
            if self._search.horizon == 1 and not play_out.enemy.is_withdrawing:
                self.enemy_after = play_out.enemy
        return True

    def _play(self, rival: Candidate[_Plan], sample: int) -> bool:
        """Add its gain over his own orders to its scores, unless it is not worth playing on."""
        play_out, (usual_soon, usual_late, _) = (
            self._play_out(rival.plan, sample),
            self._usual[sample],
        )
        soon = play_out.after_its_turn()
        if soon is None or (not sample and soon < usual_soon - _HOPELESS):
            return False
        if (late := play_out.after(self._search.horizon)) is None:
            return False
        rival.scores.append(_OWN_TURN * (soon - usual_soon) + (1 - _OWN_TURN) * (late - usual_late))
        least = self._search.margin + _FOR_A_TASK * sum(c.is_a_new_task for c in rival.plan.changes)
        rival.handicap = least + fmean(rival.scores) * _DOUBT / (_DOUBT + len(rival.scores))
        return True

    def _play_out(self, plan: _Plan, sample: int) -> PlayOut:
        dice = SeededDice(f"{self._seed}/{sample}")
        return PlayOut(plan.rehearsal, self._enemy, dice, self._budget)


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
        or (terms.get("dash", 0) < 0 and post in posts)
    )


def _survivors(count: int, sample: int) -> int:
    """One play-out says little, so they are dropped more slowly than by halves."""
    return min(count, max(2, (3 * count + 2) // 5))
