"""Bataille's strategist: he plays out other orders for his formations, and gives the best."""

from collections.abc import Sequence
from random import Random

from ai.commander import Decision
from ai.doctrine import Character, Search
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.search.changes import Change
from ai.doctrines.bataille.search.trial import Trial
from ai.search.budget import Budget
from ai.search.reasons import plan_news, with_news
from rules.bataille.state import Battle
from rules.view import View


class Strategist:
    def __init__(self, character: Character, search: Search, seconds: float | None) -> None:
        self._search, self._seconds = search, seconds
        self._army, self._next_search = Officer(character), 0
        self._enemy = Officer(Character())

    def decide(self, view: View[Battle], random: Random) -> Decision:
        known, news = view.state, ""
        if known.phase == "movement" and known.turn >= self._next_search and not view.seat.brief:
            self._next_search = known.turn + self._search.every
            budget = Budget(self._search.budget, self._seconds)
            trial = Trial(
                view, self._army, self._enemy, self._search, budget, random.getrandbits(32)
            )
            best = trial.best()
            self._army, self._enemy = trial.army_with(best), trial.enemy_after
            news = plan_news(_in_words(known, best)) if best else ""
        return with_news(self._army.decide(view, random), news)


def _in_words(known: Battle, changes: Sequence[Change]) -> str:
    return "; ".join(
        f"{known.posts[post].name} is {' and '.join(c.words for c in changes if c.post == post)}"
        for post in dict.fromkeys(change.post for change in changes)
    )
