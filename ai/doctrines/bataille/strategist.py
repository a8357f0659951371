"""Bataille's strategist: he plays out other orders for his formations, and gives the best."""

from random import Random

from ai.commander import Decision
from ai.doctrine import Character, Search
from ai.doctrines.bataille.officer import Officer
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
            plan = ", ".join(f"{known.posts[each.post].name} is {each.words}" for each in best)
            news = plan and plan_news(plan)
        return with_news(self._army.decide(view, random), news)
