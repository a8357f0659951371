"""Bataille's strategist: before he moves, he rehearses the turn in several ways."""

import time
from collections.abc import Hashable, Iterable
from math import tanh
from random import Random
from statistics import fmean

from attrs import define, field

from ai.bataille.forces import Forces
from ai.bataille.officer import Officer
from ai.bataille.outlook import log_odds
from ai.bataille.plan import Effort
from ai.bataille.rehearsal import Rehearsal, imagine
from ai.bataille.variants import refinements, variants
from ai.commander import Decision
from ai.doctrine import Character, Search
from rules.bataille.battle import Battle
from rules.dice import SeededDice
from rules.view import View

_FIRST_ROUND, _SECOND_ROUND = 0.5, 0.65
"""The shares of the budget by which the variants, and then refinements of the best, must end."""
_FINALISTS = 5
_DOUBT = 0.5
"""How far behind the leader a plan may be after one play-out, and still get another."""
_CHANGE_OF_PLACE = 2
_SURE, _SETTLED = 3.0, 5.5
"""The log odds at which more count for little, and at which a search is not worth its time."""
_IN_TOUCH = 20
_OWN_TURN = 0.4
"""How much the outlook after its own turn counts. It is less noisy than that at the horizon."""


class Strategist:
    def __init__(self, character: Character, search: Search, seconds: float | None) -> None:
        self._officer, self._search, self._seconds = Officer(character), search, seconds
        self._next_search = 0

    def decide(self, view: View[Battle], random: Random) -> Decision:
        known, news = view.state, ""
        if known.phase == "movement" and known.turn >= self._next_search and not view.seat.brief:
            self._next_search = known.turn + self._search.every
            council = Council(view, self._officer, self._search, self._seconds)
            best = council.best(str(random.getrandbits(32)))
            if best is not None:
                self._officer, news = (
                    self._officer.bent_on(best),
                    f"play-outs favour the plan: {best}",
                )
        decision = self._officer.decide(view, random)
        return Decision(decision.order, "; ".join(filter(None, (news, decision.reason))))


@define
class _Candidate:
    effort: Effort
    rehearsal: Rehearsal
    worths: list[float] = field(factory=list)


class Council:
    """One search. Every plan meets the same guess at the unseen, and the same dice."""

    def __init__(
        self, view: View[Battle], officer: Officer, search: Search, seconds: float | None
    ) -> None:
        self._view, self._officer, self._search = view, officer, search
        self._began, self._seconds = time.monotonic(), seconds
        self._tried: dict[Hashable, _Candidate] = {}
        self.work = 0
        """The orders played out so far."""

    def best(self, seed: str) -> Effort | None:
        """None if nothing beats the officer's own choice by the margin."""
        view = self._view
        planner, own = self._officer.planner(view)
        if not _is_in_doubt(view, planner.forces):
            return None
        own, *others = variants(planner, own)
        self._try([own], seed, 1.0)
        if not self._tried:
            return None
        self._try(others, seed, _FIRST_ROUND)
        self._try(refinements([each.effort for each in self._ranked()]), seed, _SECOND_ROUND)
        finalists = self._ranked()[:_FINALISTS]
        for sample in range(1, self._search.samples):
            leader = self._worth(finalists[0])
            close = [each for each in finalists if leader - self._worth(each) < _DOUBT / sample]
            if len(close) < 2 or not self._sample(close, f"{seed}/{sample}"):
                break
            finalists = sorted(close, key=self._worth, reverse=True)[: max(2, len(close) - 1)]
        return None if finalists[0].effort is own else finalists[0].effort

    def _sample(self, candidates: list[_Candidate], seed: str) -> bool:
        """One more play-out of each, or of none if the budget runs out on the way."""
        worths = [self._play_out(each.rehearsal, seed) for each in candidates]
        for each, worth in zip(candidates, worths, strict=True):
            if worth is not None and None not in worths:
                each.worths.append(worth)
        return None not in worths

    def _ranked(self) -> list[_Candidate]:
        return sorted(self._tried.values(), key=self._worth, reverse=True)

    def _worth(self, candidate: _Candidate) -> float:
        """Leaving the officer's plan must gain a margin, and a change of place a greater one."""
        own, effort = next(iter(self._tried.values())).effort, candidate.effort
        margins = (effort is not own) + _CHANGE_OF_PLACE * (effort.place != own.place)
        return fmean(candidate.worths) - self._search.margin * margins

    def _try(self, efforts: Iterable[Effort], seed: str, share: float) -> None:
        start = imagine(self._view, seed)
        for effort in efforts:
            if self._spent() >= share:
                return
            officer = self._officer.bent_on(effort)
            rehearsal = Rehearsal.of(start, officer, self._view.seat, self._spend)
            if rehearsal is not None and rehearsal.positions() not in self._tried:
                worth = self._play_out(rehearsal, f"{seed}/0")
                if worth is not None:
                    self._tried[rehearsal.positions()] = _Candidate(effort, rehearsal, [worth])

    def _play_out(self, rehearsal: Rehearsal, seed: str) -> float | None:
        found = rehearsal.play_out(SeededDice(seed), self._search.horizon, self._spend)
        if found is None:
            return None
        # A crushing win is only a win, so one lucky play-out must not outweigh several bad ones.
        soon, late = (tanh(odds / _SURE) for odds in found)
        return _OWN_TURN * soon + (1 - _OWN_TURN) * late

    def _spend(self) -> bool:
        self.work += 1
        return self._spent() >= 1

    def _spent(self) -> float:
        """The share of the budget, or of the time if that is more."""
        late = (time.monotonic() - self._began) / self._seconds if self._seconds else 0.0
        return max(late, self.work / self._search.budget)


def _is_in_doubt(view: View[Battle], forces: Forces) -> bool:
    """Whether the armies are in touch, and the battle is still open. Fog leaves it open."""
    known = view.state
    if not any(forces.enemy_near(at, _IN_TOUCH) for at in known.occupied(view.side)):
        return False
    return known.scenario.fog or abs(log_odds(known, view.side)) < _SETTLED
