"""The officer under the command rules: ranges, couriers, delegation and shared sides."""

import pytest

from ai.ladder import Steady
from rules.command.delegation import Delegate, Relieve, Task
from rules.command.model import Purpose
from rules.map.grid import cell
from rules.pieces import Status
from rules.seats import Seat
from tests.ai.doctrines.bataille.playing import CAVALRY, COLUMN, gap, objective, of_type, play
from tests.rules.bataille.position import position

FIELD = """
    . . . . . . . . . . . . . . . . . . . . . . . . . . . .
    . . . . B a . . . . . . . . . . . . . . . . . . . . . .
    . . D . . b . . . . . . . . . . . . . . . . . . . . x R
    . . . . C c . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . . . . . . .
"""
CHAIN = "D > B > a b; D > C > c"


def division(**more):
    return position(FIELD, CHAIN, "R > x", **dict.fromkeys("ab", COLUMN), **more)


def test_horse_and_foot_on_the_march_stay_in_command():
    battle = division(c=CAVALRY, objectives=[objective((25, 2))])
    commander = Steady()
    for _ in range(3):
        play(battle, 1, commander)
        assert all(battle.in_command(piece) for piece in "BCabc")
    assert battle.at("a")[0] > 15


def test_a_commander_rides_to_troops_that_are_out_of_his_range():
    battle = position("B . . . . . . . . a b", "B > a b", objectives=[objective((9, 0), 5, "blue")])
    assert not battle.in_command("a")
    play(battle)
    assert battle.in_command("a") and battle.in_command("b")


IDLE_WING = {"mission": {"purpose": "hold", "place": [4, 3]}}


def test_a_wing_that_guards_nothing_is_called_in_by_one_courier():
    battle = division(C=IDLE_WING, objectives=[objective((25, 2))])
    (dispatch,) = of_type(play(battle, 2), "dispatch")
    assert (dispatch.formation, dispatch.purpose) == ("C", Purpose.JOIN)


def test_no_courier_is_sent_who_would_come_too_late():
    battle = division(C=IDLE_WING, objectives=[objective((25, 2))], turns=2)
    assert not of_type(play(battle, 2), "dispatch")


def test_with_couriers_switched_off_none_is_sent():
    battle = division(C=IDLE_WING, objectives=[objective((25, 2))])
    assert not of_type(play(battle, 2, Steady(couriers=False)), "dispatch")


def test_reinforcements_are_sent_orders_in_time_to_fight_as_they_arrive():
    late = {"arrives": 3, "entry": [0, 4]}
    drawing = FIELD.replace("C", ".").replace("c", ".")
    battle = position(drawing, CHAIN, "R > x", objectives=[objective((25, 2))], C=late, c=late)
    (dispatch,) = of_type(play(battle), "dispatch")
    assert (dispatch.formation, dispatch.purpose) == ("C", Purpose.ATTACK)


def delegated(task, place, **more):
    battle = division(**more)
    battle.order(Delegate("B", task, cell(*place)))
    return battle


@pytest.mark.parametrize("task", list(Task))
def test_a_subordinate_takes_his_own_formation_to_his_place_and_no_other(task):
    battle = delegated(task, (9, 4))
    given = play(battle, 3, seat="blue/B")
    assert {piece for decision in given for piece in decision.order.actors()} <= set("Bab")
    assert max(gap(battle, unit, (9, 4)) for unit in "ab") <= 3


def test_a_subordinate_goes_no_farther_than_his_superior_can_command():
    battle = delegated(Task.MARCH, (22, 2))
    play(battle, 4, seat="blue/B")
    assert all(battle.in_command(piece) for piece in "Bab")


@pytest.mark.parametrize(("task", "fights"), [(Task.ATTACK, True), (Task.WITHDRAW, False)])
def test_a_subordinate_attacks_a_weak_enemy_in_his_way_unless_he_is_withdrawing(task, fights):
    battle = delegated(task, (10, 2), x={"steps": 3}).set("x", at=(8, 1))
    assert bool(of_type(play(battle, 2, seat="blue/B"), "melee")) == fights


def test_a_new_brief_is_obeyed_by_the_same_subordinate():
    battle, commander = delegated(Task.MARCH, (10, 2)), Steady()
    play(battle, 1, commander, "blue/B")
    battle.order(Delegate("B", Task.MARCH, cell(0, 0)))
    play(battle, 3, commander, "blue/B")
    assert gap(battle, "a", (0, 0)) <= 2


def test_a_chief_moves_a_formation_only_once_he_has_it_back():
    battle, chief = delegated(Task.HOLD, (5, 1), objectives=[objective((25, 2))]), Steady()
    assert not {order.piece for order in of_type(play(battle, 1, chief), "move")} & set("Bab")
    battle.order(Relieve("B"))
    assert {order.piece for order in of_type(play(battle, 1, chief), "move")} >= set("ab")


def test_a_team_seat_with_no_brief_works_toward_the_army_s_objective():
    battle = division(objectives=[objective((25, 2))], seats=[Seat("left", "blue", ("B",))])
    given = play(battle, 1, seat="left")
    assert {order.piece for order in of_type(given, "move")} <= set("Bab")
    assert battle.at("a")[0] > 7


def test_a_formation_whose_commander_has_been_replaced_is_not_sent_a_needless_mission():
    battle = division(objectives=[objective((25, 2))])
    battle.state.change("B", post=None, at=None, status=Status.LOST)
    battle.state.change("C", post="B")
    assert not [order for order in of_type(play(battle), "detach") if order.formation == "B"]
