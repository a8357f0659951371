import pytest

from ai.doctrine import Character, doctrine_for
from ai.doctrines.bataille.evaluation.bodies import bodies_at
from ai.doctrines.bataille.evaluation.estimate import Estimate
from ai.doctrines.bataille.evaluation.threats import Threats
from ai.doctrines.bataille.evaluation.worth import CombatWorth
from ai.doctrines.bataille.planning.general import FieldGeneral
from ai.doctrines.bataille.planning.schemes import Scheme
from ai.doctrines.bataille.planning.situation import Situation
from ai.doctrines.bataille.weights import Weights
from ai.game import play_on
from ai.ladder import Bold, Cadet, Steady, Wary
from ai.strategist import Strategist
from client_protocol.scenarios import load_scenario
from rules.command.delegation import Delegate, Task
from rules.dice import SeededDice
from rules.map.grid import cell, coordinates
from rules.match import Match
from tests.ai.doctrines.bataille.playing import objective
from tests.ai.doctrines.bataille.test_formations import LINE, field, play

FLAG = cell(30, 8)
ARMY = {"D": {"level": "army"}}


def general(**character):
    return doctrine_for("bataille").general(Character(**character))


def row(ids, column, top):
    return {id: (column, top + n) for n, id in enumerate(ids)}


def against_a_line(own, chain, steps=6):
    foes = row("xyz", 28, 7) | {"X": (30, 9)}
    line = dict.fromkeys("xyz", LINE | {"steps": steps})
    return field(own | {"D": (10, 8)}, chain, "X > x y z", foes, **ARMY | line)


def test_one_formation_goes_at_the_front_and_another_round_the_flank():
    own = row("abcd", 20, 6) | {"A": (19, 8)} | row("ef", 20, 1) | {"E": (19, 1)}
    battle = against_a_line(own, "D > A E; A > a b c d; E > e f")
    tasks = general().assign(battle.view, ["A", "E"])
    assert (tasks["A"].task, tasks["A"].place) == (Task.ATTACK, FLAG)
    column, top = coordinates(tasks["E"].place)
    assert tasks["E"].task is Task.ATTACK and column >= 27 and top <= 4


def test_an_advance_guard_waits_for_the_main_body():
    own = row("ab", 21, 7) | {"A": (20, 8)} | row("cdefg", 3, 6) | {"E": (2, 8)}
    battle = against_a_line(own, "D > A E; A > a b; E > c d e f g", steps=8)
    tasks = general().assign(battle.view, ["A", "E"])
    assert (tasks["A"].task, tasks["E"].task) == (Task.SCREEN, Task.ATTACK)


def three_brigades():
    own = row("abc", 14, 5) | row("def", 14, 9) | row("gh", 8, 7)
    own |= {"A": (13, 6), "E": (13, 10), "G": (7, 8)}
    return against_a_line(own, "D > A E G; A > a b c; E > d e f; G > g h")


def test_the_hindmost_of_three_is_the_reserve():
    tasks = general().assign(three_brigades().view, ["A", "E", "G"])
    assert [tasks[post].task for post in "AEG"] == [Task.ATTACK, Task.ATTACK, Task.RESERVE]


def test_a_cadet_keeps_no_reserve_and_sends_one_formation_in_at_a_time():
    tasks = general(lapses=1).assign(three_brigades().view, ["A", "E", "G"])
    assert sorted(task.task for task in tasks.values()) == [Task.ATTACK, Task.HOLD, Task.HOLD]


def test_a_line_in_position_is_not_marched_off_to_help_an_outpost():
    own = row("abcde", 12, 6) | {"A": (11, 8), "f": (14, 16), "F": (13, 16), "D": (9, 8)}
    foes = {"x": (19, 16), "y": (19, 15), "z": (20, 16), "X": (21, 16)}
    units = dict.fromkeys("abcdef", LINE) | {id: {"steps": 9} for id in "xyz"}
    chain = "D > A F; A > a b c d e; F > f"
    battle = field(own, chain, "X > x y z", foes, (9, 8), "blue", **ARMY | units)
    tasks = general().assign(battle.view, ["A", "F"])
    assert (tasks["A"].task, tasks["A"].place) == (Task.HOLD, cell(12, 8))


def test_a_battalion_is_in_more_danger_alone_than_in_a_line():
    def of(own, chain):
        battle = against_a_line(own | {"A": (23, 8)}, chain)
        state = battle.view.state
        threats, unit = Threats(state, "blue", CombatWorth(state, Weights())), state.units["a"]
        return threats.danger(unit, unit.at, unit.formation)[0]

    assert of({"a": (25, 8)}, "D > A; A > a") > 2 * of(row("bac", 25, 7), "D > A; A > a b c")


def test_a_general_who_is_new_to_the_battle_leaves_a_line_where_it_stands():
    own = row("abcde", 18, 6) | {"A": (17, 8), "D": (15, 8)}
    units = dict.fromkeys("abcde", LINE) | {"x": {"steps": 40}}
    battle = field(
        own, "D > A; A > a b c d e", "X > x", {"x": (36, 8)}, (9, 8), "blue", **ARMY | units
    )
    for _ in range(3):
        play(battle, 1, Steady())
    assert battle.at("c") == (18, 8)


def test_an_attack_that_has_lost_its_commander_goes_on_by_a_general_order():
    own = row("abcd", 22, 6) | {"A": (12, 2), "D": (20, 8)}
    battle = field(own, "D > A; A > a b c d", "X > x", {"x": (30, 8)}, **ARMY)
    goal = play(battle, 2).events("goal_set")[0].goal
    assert (goal.mission.purpose, goal.mission.destination) == ("attack", FLAG)


def test_a_battery_beyond_his_range_is_given_to_the_general_beside_it():
    own = row("abg", 25, 6) | {"A": (24, 7), "D": (0, 8), "d": (0, 9)}
    units = {"g": {"arm": "foot-guns"}, "A": {"level": "division"}}
    battle = field(own, "D > A g d; A > a b", "X > x", {"x": (39, 0)}, **ARMY | units)
    assert [(e.troops, e.to) for e in play(battle, 2).events("reassigned")] == [("g", "A")]


def opening(commander, edition, turns):
    scenario = load_scenario("generated:bataille:2:size=small", edition=edition)
    match = Match.begin(scenario, SeededDice("s"))
    seats = dict(zip(scenario.side_names, (commander, Steady()), strict=True))
    play_on(match, seats, "s", lambda match: match.state.turn > turns)
    return match.steps


@pytest.mark.parametrize(("one", "other", "edition"), [(Bold, Wary, 2), (Cadet, Steady, 1)])
def test_two_characters_give_different_orders(one, other, edition):
    first, second = ([s.order for s in opening(each(), edition, 4)] for each in (one, other))
    assert first != second


def test_the_strategist_gives_the_tasks_that_its_play_outs_favour_and_says_so():
    steps = opening(Strategist(budget=400), 2, 6)
    assert any("looking ahead" in step.reason for step in steps)
    assert [step.order for step in steps] != [step.order for step in opening(Steady(), 2, 6)]


def test_of_three_formations_in_one_position_the_last_is_the_reserve_until_they_are_pressed():
    own = row("abc", 10, 5) | row("def", 10, 9) | row("gh", 6, 7)
    own |= {"A": (9, 6), "E": (9, 10), "G": (5, 8), "D": (7, 8)}

    def task_of_the_last(column):
        chain, foes = "D > A E G; A > a b c; E > d e f; G > g h", row("xy", column, 8)
        units = {id: {"steps": 30} for id in "xy"}
        battle = field(own, chain, "X > x y", foes, (9, 8), "blue", **ARMY | units)
        return general().assign(battle.view, ["A", "E", "G"])["G"].task

    assert (task_of_the_last(30), task_of_the_last(14)) == (Task.RESERVE, Task.HOLD)


def test_he_counts_the_courier_s_ride_before_he_moves_a_formation_that_has_a_mission():
    def turns(**mission):
        own = row("ab", 14, 0) | {"A": (13, 0)}
        foes = {"x": (39, 16)}
        view = field(own | {"D": (0, 16)}, "D > A; A > a b", "X > x", foes, A=mission, **ARMY).view
        (body,) = bodies_at(view, ["A"])
        return Situation(Estimate(view.state, "blue"), Character()).turns_for(body, FLAG)

    assert turns(mission={"purpose": "hold", "place": [14, 0]}) >= turns() + 2


def test_he_does_not_reckon_with_troops_that_he_has_delegated():
    battle = field(
        row("abc", 14, 5) | {"B": (13, 5), "D": (12, 6)},
        "D > B c; B > a b",
        "X > x",
        {"x": (39, 0)},
    )
    battle.order(Delegate("B", Task.HOLD, cell(14, 5)))
    assert [unit.id for unit in bodies_at(battle.view, ["D"])[0].units] == ["c"]


def test_he_does_not_march_his_infantry_off_to_a_trifle():
    battle = field(
        row("abcd", 14, 6) | {"A": (13, 8)},
        "A > a b c d",
        "X > x",
        {"x": (30, 8)},
        objectives=[objective((30, 8), 30), objective((14, 0), 2)],
    )
    assert general().assign(battle.view, ["A"])["A"].place == FLAG


def outpost(column, top):
    """A line at a farm, with the flag far behind it, and four battalions of the enemy."""
    own = row("abcd", 20, 1) | {"A": (19, 2), "D": (17, 2)}
    foes = row("wxyz", column, top) | {"X": (column + 1, top)}
    held = [objective((8, 8), 30, "blue"), objective((20, 2), 5, "blue")]
    units = dict.fromkeys("abcd", LINE) | ARMY
    battle = field(own, "D > A; A > a b c d", "X > w x y z", foes, objectives=held, **units)
    return coordinates(general().assign(battle.view, ["A"])["A"].place)


def test_he_gives_up_an_outpost_when_the_enemy_marches_round_it_to_what_matters():
    assert outpost(22, 13) == (8, 8)
    assert outpost(30, 0)[0] == 20


def farm_or_flag(foes, **second):
    """Where the third of three formations is sent, while the first attacks the flag."""
    own = row("abcdef", 22, 6) | {"A": (21, 8), "D": (19, 8)}
    own |= row("gh", 14, 14) | {"G": (13, 14)} | row("ij", 20, 12) | {"I": (19, 12)}
    chain = "D > A G I; A > a b c d e f; G > g h; I > i j"
    wanted = [objective((30, 8), 30), objective((20, 16), 8)]
    enemy = f"X > {' '.join(foes)}"
    battle = field(own, chain, enemy, foes, objectives=wanted, G=second, **ARMY)
    return coordinates(general(aggression=0.6).assign(battle.view, ["A", "G", "I"])["I"].place)


def test_he_does_not_send_two_formations_to_one_farm():
    assert farm_or_flag({"x": (30, 8)}) == (20, 16)
    assert farm_or_flag({"x": (30, 8)}, mission={"purpose": "attack", "place": [20, 16]}) == (30, 8)


def test_he_does_not_leave_the_key_to_his_position_to_win_back_a_lesser_place():
    def task(points):
        own = row("abcd", 12, 6) | {"A": (11, 8), "D": (9, 8)}
        places = [objective((12, 8), 30, "blue"), objective((12, 16), points)]
        foes = row("xyz", 17, 6) | {"X": (18, 7)}
        battle = field(own, "D > A; A > a b c d", "X > x y z", foes, objectives=places, **ARMY)
        eager = general(weights={"attack_ratio": 0.5})
        return eager.assign(battle.view, ["A"])["A"].task

    assert (task(10), task(40)) == (Task.HOLD, Task.ATTACK)


def test_with_no_objective_left_to_take_he_still_goes_at_a_much_weaker_enemy():
    own = row("abcdef", 12, 5) | {"A": (11, 8)}
    held, foes = [objective((12, 8), 1, "blue")], row("wxyz", 17, 6) | {"X": (18, 7)}
    battle = field(own, "A > a b c d e f", "X > w x y z", foes, objectives=held)
    eager = general(weights={"attack_ratio": 0.5})
    assert eager.assign(battle.view, ["A"])["A"].task is Task.ATTACK


def test_a_formation_is_not_called_away_from_a_better_objective_that_is_within_its_grasp():
    own = row("abcde", 6, 6) | {"A": (5, 8), "D": (4, 8)} | row("gh", 27, 7) | {"G": (26, 8)}
    wanted, chain = (
        [objective((30, 8), 40), objective((8, 14), 10)],
        "D > A G; A > a b c d e; G > g h",
    )
    battle = field(own, chain, "X > x", {"x": (7, 15)}, objectives=wanted, x={"steps": 20}, **ARMY)
    bound = FieldGeneral(Character(), Scheme(Task.ATTACK, cell(8, 14), "the farm"))
    assert bound.assign(battle.view, ["A", "G"])["G"].place == FLAG


def test_the_chief_does_not_share_a_hex_under_fire_with_another_general():
    own = row("abc", 26, 7) | {"A": (25, 8), "D": (24, 8)}
    bonuses = {"bonuses": {"infantry": 2, "morale": 2}}
    foes, chief = row("xyz", 28, 7) | {"X": (30, 9)}, ARMY["D"] | bonuses
    battle = play(field(own, "D > A; A > a b c", "X > x y z", foes, A=bonuses, D=chief), 1)
    assert battle.at("A") != battle.at("D")
