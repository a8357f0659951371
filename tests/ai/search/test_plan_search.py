from types import SimpleNamespace

from ai.doctrine import Character, Search
from ai.doctrines.bataille import DOCTRINE
from ai.doctrines.bataille.planning.schemes import Scheme
from ai.search.budget import Budget
from ai.search.plan_search import Trial
from ai.strategist import Strategist
from rules.command.delegation import Task
from rules.map.grid import cell
from tests.ai.doctrines.bataille.playing import COLUMN, objective, play
from tests.rules.bataille.position import position

STAY = Scheme(Task.HOLD, cell(0, 0), "the camp")
GO = Scheme(Task.ATTACK, cell(12, 0), "the hill")


def race():
    drawing = "B a" + " ." * 30 + " x R"
    return position(drawing, "B > a", "R > x", a=COLUMN, objectives=[objective((12, 0))], turns=2)


def best_of(plans, budget):
    return Trial(race().view, DOCTRINE, Character(), Search(), budget).best_of(plans, seed=1)


def test_play_outs_find_the_plan_that_wins():
    assert best_of([STAY, GO], Budget(2000)) == GO
    assert best_of([GO, STAY], Budget(2000)) == GO


def test_a_doctrine_with_no_search_of_its_own_has_its_best_plan_followed(monkeypatch):
    doctrine = SimpleNamespace(
        weights={},
        officer=lambda character, plan=None: DOCTRINE.officer(character, plan or STAY),
        plans=lambda view, character: [STAY, GO],
        evaluate=DOCTRINE.evaluate,
    )
    monkeypatch.setattr("ai.strategist.doctrine_for", lambda rules: doctrine)
    battle = race()
    given = play(battle, 2, Strategist())
    assert given[0].reason == "looking ahead, he favours this: attack the hill"
    assert battle.match.result.winner == "blue"


def test_a_search_stops_at_its_budget_and_keeps_the_plan_in_force():
    budget = Budget(5)
    assert best_of([STAY, GO], budget) == STAY
    assert budget.work_done <= 5


def test_a_search_with_no_time_left_keeps_the_plan_in_force():
    budget = Budget(2000, seconds=0)
    assert best_of([STAY, GO], budget) == STAY
    assert budget.work_done <= 1


def test_bataille_offers_its_general_s_own_plan_first():
    assert [str(plan) for plan in DOCTRINE.plans(race().view, Character())] == [
        "attack Hill 12 0",
        "hold the west of the field (1,0)",
    ]
