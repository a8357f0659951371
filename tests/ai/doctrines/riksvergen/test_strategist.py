"""The strategist, and the imagined matches that he looks ahead in."""

from random import Random

from ai.doctrines.riksvergen.search.play_outs import Luckless, imagine
from ai.game import play_on
from ai.ladder import Steady
from ai.strategist import Strategist
from client_protocol.scenarios import load_scenario
from rules.command.delegation import Delegate, Task
from rules.command.judgement import judge
from rules.dice import SeededDice
from rules.map.grid import cell
from rules.match import Match
from rules.riksvergen.attacks import Attack
from tests.ai.doctrines.riksvergen.test_officer import Idle, hill
from tests.rules.riksvergen.position import position


def opening():
    return Match.begin(load_scenario("generated:riksvergen:7:size=small"), SeededDice("1"))


def first_round(commander):
    match = opening()
    first, second = match.scenario.side_names
    play_on(match, {first: commander, second: Steady()}, "1", lambda match: match.state.turn > 1)
    return [step.order for step in match.steps]


def test_an_imagined_attack_deals_what_it_should_whatever_the_dice():
    battle = position("a Z", Z={"level": 5})
    expected = Attack("a", "Z").strike(battle.state).expected
    for seed in "12":
        match = imagine(battle.view, seed)
        match.submit("blue", Luckless(Steady()).decide(match.view("blue"), Random(1)).order)
        assert match.state.units["Z"].wounds == battle["Z"].wounds - round(expected)


def test_an_imagined_enemy_wing_is_not_taken_to_be_out_of_command():
    match = opening()
    view = match.view(match.waiting_for[0])
    enemy = match.scenario.enemy_of(view.side)
    plain, guessed = (judge(m.state, enemy).values() for m in (view.imagine(1), imagine(view, "1")))
    assert not all(standing.in_command for standing in plain)
    assert all(standing.in_command for standing in guessed)


def test_his_games_repeat_exactly():
    assert first_round(Strategist(budget=120, horizon=1)) == first_round(
        Strategist(budget=120, horizon=1)
    )


def test_with_no_work_or_no_time_he_plays_as_the_officer_does():
    orders = first_round(Steady())
    assert first_round(Strategist(budget=1)) == first_round(Strategist(time_limit=1e-9)) == orders


def test_he_sees_that_a_headlong_officer_would_be_struck_first_and_says_so():
    battle = position("a . . . . . . . . . . Z", objectives=[hill(11, 0, "red")])
    decision = Strategist(caution=0.15, every=9, budget=100).decide(battle.view, Random(1))
    assert decision.order.to <= cell(3, 0)
    assert "looking ahead" in decision.reason


def test_in_a_delegated_seat_he_moves_only_his_formation():
    battle = position(
        ". . . . . . . . b a . . . . . . . . . . . Z", "Chief:a > a; Chief > Sergeant:b > b"
    )
    battle.order(Delegate("Sergeant", Task.MARCH, cell(3, 0)))
    commanders = {"blue": Idle(), "red": Idle(), "blue/Sergeant": Strategist()}
    play_on(battle.match, commanders, "test", lambda match: match.state.turn > 3)
    assert (battle.at("a"), battle.at("b")) == ((9, 0), (3, 0))
