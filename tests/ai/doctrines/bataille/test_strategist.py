"""Rehearsing a turn: the outlook, the luck, the guesses and the search."""

from random import Random
from statistics import correlation, fmean, pstdev

import pytest

from ai.army.tasks import Assignment
from ai.doctrine import Character, Search
from ai.doctrines.bataille.evaluation.bodies import bodies_of
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.evaluation.luck import luck
from ai.doctrines.bataille.evaluation.outlook import fitted, log_odds, terms
from ai.doctrines.bataille.officer import Officer
from ai.doctrines.bataille.search.changes import lessons, other_tasks
from ai.doctrines.bataille.search.play_outs import imagine
from ai.doctrines.bataille.search.trial import Trial
from ai.game import play_on
from ai.ladder import Steady
from ai.search.budget import Budget
from ai.search.middling_dice import MiddlingDice
from ai.strategist import Strategist
from client_protocol.scenarios import load_scenario
from rules.bataille.fire import Fire
from rules.bataille.units import DISORDERED, ROUTED, Facing, Formation
from rules.command.delegation import Delegate, Task
from rules.common_orders import END_PHASE
from rules.dice import SeededDice
from rules.map.grid import cell
from rules.match import Match
from tests.ai.doctrines.bataille.playing import COLUMN, GUNS, objective, of_type, play
from tests.ai.doctrines.bataille.test_formations import HORSE, LINE, Idle, field
from tests.rules.bataille.position import position


def skirmish(**more):
    battle = position(
        """
        . a . . . . x . . . . . .
        B b . . . . . . . . . y R
        . c . . . . . . . . . z .
        """,
        "B > a b c",
        "R > x y z",
        **dict.fromkeys("abcxyz", COLUMN),
        **more,
    )
    while battle.state.phase != "movement":
        battle.order(END_PHASE)
    return battle


def best_changes(budget):
    search = Search(horizon=1, samples=3)
    army, enemy = Officer(Character()), Officer(Character())
    return Trial(skirmish().view, army, enemy, search, budget, 1).best()


@pytest.mark.parametrize("harm", [{"steps": 4}, {"morale": DISORDERED}, {"morale": ROUTED}])
def test_harm_to_either_side_moves_the_outlook_the_right_way(harm):
    even = log_odds(skirmish().state, "blue")
    assert log_odds(skirmish().set("x", **harm).state, "blue") > even
    assert log_odds(skirmish().set("a", **harm).state, "blue") < even
    assert log_odds(skirmish().state, "red") == -even


@pytest.mark.parametrize("edition", [1, 2])
def test_the_fitted_outlook_has_a_weight_for_each_term(edition):
    state = skirmish(edition=edition).state
    assert fitted(state, "terms").weights.keys() == terms(state).keys()


def test_a_lead_in_points_counts_for_more_as_time_runs_out():
    def outlook(turns):
        held = [objective((0, 0), held_by="blue")]
        return log_odds(skirmish(objectives=held, turns=turns).state, "blue")

    assert outlook(1) > outlook(4) > outlook(12)


def test_luck_averages_nothing_and_accounts_for_much_of_how_a_turn_goes():
    battle = load_scenario("generated:bataille:6:size=small")
    start, side = Match.begin(battle, SeededDice("1")), battle.side_names[0]
    officers = {name: Steady() for name in battle.side_names}
    play_on(start, officers, "1", lambda match: match.state.turn > 2)

    def turn_with(dice):
        match = start.copy()
        match.dice, match.steps = dice, []
        play_on(match, {side: Steady()}, "1", lambda match: match.state.side != side)
        return luck(start.state, match.steps, side), log_odds(match.state, side)

    lucks, outlooks = zip(*(turn_with(SeededDice(str(seed))) for seed in range(30)), strict=True)
    assert abs(fmean(lucks)) < pstdev(lucks) / 2
    assert correlation(lucks, outlooks) > 0.7
    lucky, middling = turn_with(MiddlingDice())
    assert abs(middling - lucky - fmean(outlooks)) < pstdev(outlooks) / 2


def test_with_middling_dice_a_long_shot_misses_and_its_chance_is_added_back():
    battle = position("B g . . . . x R", "B > g", "R > x", g=GUNS | {"formation": "unlimbered"})
    start, battle.match.dice = battle.state, MiddlingDice()
    while battle.state.phase != "fire":
        battle.order(END_PHASE)
    battle.order(Fire("g", "x"))
    (shot,) = battle.events("fired")
    assert shot.steps == 0 < shot.expected
    assert luck(start, battle.match.steps, "blue") < 0


def test_it_imagines_that_a_beset_enemy_gives_ground_and_that_a_safe_one_stands():
    imagined = imagine(skirmish().set("z", at=(12, 2)).view, "1").state
    assert [imagined.units[id].gives_ground for id in "xz"] == [True, False]


def test_it_imagines_a_distant_enemy_brigade_in_command():
    battle = position(
        "B a . . . . x S" + " ." * 20 + " R y", "B > a", "R > y; R > S > x", S={"level": "brigade"}
    )
    assert list(imagine(battle.view, "1").state.staffs["red"].missions) == ["S"]


def test_play_outs_find_the_attack_that_a_timid_officer_would_not_make():
    timid = {"attack_margin": 1000}
    assert not of_type(play(skirmish().set("x", steps=3), 1, Steady(**timid)), "melee")
    given = play(skirmish().set("x", steps=3), 1, Strategist(budget=400, **timid))
    assert "looking ahead, he favours this" in given[0].reason
    assert any("to attack x" in decision.reason for decision in given)


@pytest.mark.parametrize("work", [5, 60])
def test_a_search_stops_at_its_budget(work):
    budget = Budget(work)
    best_changes(budget)
    assert work / 2 <= budget.work_done <= work + 2


def test_with_no_time_left_the_officer_s_plan_stands():
    budget = Budget(400, seconds=0)
    assert best_changes(budget) == ()
    assert budget.work_done == 0


def test_in_a_delegated_seat_it_carries_out_its_brief():
    battle = position("D B a . . . . . . . . . . . . . x R", "D > B > a", "R > x", a=COLUMN)
    battle.order(Delegate("B", Task.MARCH, cell(6, 0)))
    play(battle, 1, Strategist(budget=50), "blue/B")
    assert battle.at("a") == (6, 0)


def test_its_decision_is_legal_under_fog():
    battle = skirmish(fog=True)
    assert battle.view.allows(Strategist(budget=100).decide(battle.view, Random(0)).order)


def test_it_can_call_off_an_attack_by_troops_who_would_stand_there_anyway():
    def melees(**terms):
        battle = position("B a . . . .\n. c x . . R", "B > a c", "R > x", x={"steps": 6})
        battle.set("a", at=(2, 0)).set("x", morale=DISORDERED)
        while battle.state.phase != "melee":
            battle.order(END_PHASE)
        task = Assignment(Task.ATTACK, cell(5, 1), **terms)
        army = Officer(Character()).twin({1: {"B": task}})
        return [{o.piece, *o.support} for o in of_type(play(battle, 1, army), "melee")]

    assert melees() == [{"a", "c"}]
    assert melees(withheld=frozenset("c")) == [{"a"}]
    assert melees(avoided=frozenset("x")) == []


def told(battle, **terms):
    """The battle after one turn, in which its brigade held the flag on those terms."""
    task = Assignment(Task.HOLD, cell(10, 8), **terms)
    play(battle, 1, Officer(Character()).twin({1: {"B": task}}))
    return battle


def line_of_three(**foe):
    own = {"a": (10, 7), "b": (10, 8), "c": (10, 9), "B": (9, 8)}
    units = dict.fromkeys("abc", LINE) | {"x": foe}
    return field(own, "B > a b c", "X > x", {"x": (14, 8)}, (10, 8), "blue", **units)


def test_a_formation_does_what_the_search_may_ask_of_it():
    plain = told(line_of_three())
    assert (plain.at("a"), plain["a"].formation, plain["a"].gives_ground) == (
        (10, 7),
        "line",
        False,
    )
    assert told(line_of_three(), shunned=frozenset([cell(10, 7)])).at("a") != (10, 7)
    assert told(line_of_three(), in_square=frozenset("a"))["a"].formation == "square"
    assert told(line_of_three(), yielding=frozenset("a"))["a"].gives_ground


def test_a_front_is_shifted_as_it_is_told():
    def rows(**terms):
        own = {"a": (6, 7), "b": (6, 8), "c": (6, 9), "B": (5, 8)}
        battle = field(own, "B > a b c", "X > x", {"x": (18, 8)}, (30, 8), x={"steps": 20})
        return fmean(told(battle, **terms).at(id)[1] for id in "abc")

    assert rows(shift=(-2, 0)) < rows() < rows(shift=(2, 0))


def test_a_battalion_that_is_charged_in_a_play_out_suggests_a_square():
    own = {"a": (10, 8), "B": (8, 8)}
    battle = field(own, "B > a", "X > x", {"x": (14, 8), "X": (15, 8)}, (10, 8), "blue", x=HORSE)
    battle.set("a", steps=3, formation=Formation.LINE, facing=Facing.WEST)
    known, bodies = battle.view.state, bodies_of(battle.view)
    players = {"blue": Idle(), "red": Steady()}
    play_on(battle.match, players, "1", lambda match: match.state.turn > 1)
    assert lessons(known, bodies, known, battle.match)[0].terms == {"in_square": {"a"}}


@pytest.mark.parametrize("retreats", [True, False])
def test_one_who_never_retreats_does_not_think_of_falling_back(retreats):
    view = skirmish(edition=2).view
    bodies = bodies_of(view)
    tasks = Officer(Character()).tasks(view, bodies)
    ideas = {c.words for c in other_tasks(Estimate(view.state, "blue"), bodies, tasks, retreats)}
    assert "to press on" in ideas
    assert ("to fall back" in ideas, "to keep its distance" in ideas) == (retreats, retreats)


def test_he_thinks_first_of_the_formation_that_is_at_grips():
    own = {"a": (6, 3), "B": (5, 3), "b": (12, 8), "C": (11, 8), "D": (8, 6)}
    battle = field(own, "D > B > a; D > C > b", "X > x", {"x": (13, 8)}, D={"level": "corps"})
    bodies = bodies_of(battle.view)
    tasks = Officer(Character()).tasks(battle.view, bodies)
    posts = [c.post for c in other_tasks(Estimate(battle.view.state, "blue"), bodies, tasks, True)]
    assert "B" in posts
    assert posts == sorted(posts, reverse=True)
