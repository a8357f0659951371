"""C7."""

import pytest

from rules.bataille.movement_orders import Exit, Move
from rules.command.succession import Appoint, Fate, fall
from rules.common_orders import END_PHASE
from rules.errors import Illegal
from rules.map.grid import cell
from rules.pieces import Status
from rules.play import Play
from tests.rules.bataille.position import position


def division(**more):
    drawing = ". . . C . . . D . B a . E e"
    return position(drawing, "C > D > B > a; D > E > e", C={"entry": [0, 0]}, **more)


def fell(battle, id, fate=Fate.KILLED):
    fall(Play(battle.state, battle.match.dice), id, fate)
    return battle.set(id)


def successors(battle):
    return {order.successor for order in battle.view.orders()[1:]}


def test_the_choice_is_his_own_staff_the_staff_above_or_a_direct_subordinate():
    assert successors(fell(division(), "D")) == {"D-staff", "C-staff", "C-staff-2", "B", "E"}


def test_until_he_is_replaced_those_directly_under_him_are_out_of_command():
    battle = fell(division(), "D")
    assert [battle.in_command(id) for id in "BEae"] == [False, False, True, True]


@pytest.mark.parametrize(("successor", "column"), [("D-staff", 10), ("C-staff", 3), ("E", 12)])
def test_each_kind_of_replacement_starts_in_his_place_at_replacement_range(successor, column):
    battle = fell(division(), "D")
    battle.order(Appoint("D", successor))
    assert battle.at(successor) == (column, 0)
    assert battle.state.range_of(battle[successor]) == 5
    assert battle.state.superior("B").id == successor


def test_a_subordinate_on_a_neighbouring_field_starts_at_the_entry_hex():
    battle = position(". . D a", "D > B > b; D > a", D={"entry": [0, 0]}, B={"arrives": 9})
    fell(battle, "D").order(Appoint("D", "B"))
    assert battle.at("B") == (0, 0)


def test_what_a_promoted_man_commanded_is_out_of_command_at_once_and_stays_so():
    battle = fell(division(), "D")
    assert "a" in battle.view.preview(Appoint("D", "B")).warnings[0]
    battle.order(Appoint("D", "B"))
    assert not battle.in_command("a")
    with pytest.raises(Illegal, match="left by promotion"):
        battle.order(Appoint("B", "B-staff"))


def test_a_staff_officer_holds_only_one_post():
    battle = fell(fell(division(), "B"), "E")
    battle.order(Appoint("B", "D-staff"))
    assert successors(battle) == {"E-staff"}


def test_named_staff_officers_keep_their_bonuses():
    battle = fell(division(B={"staff": [{"name": "Aide", "bonuses": {"morale": 2}}]}), "B")
    battle.order(Appoint("B", "B-staff"))
    assert battle.state.superior("a").bonuses.morale == 2


def test_a_wounded_commander_returns_and_his_replacement_goes_back_to_his_own_troops():
    battle = fell(division().load(wound=2), "D", Fate.WOUNDED)
    battle.order(Appoint("D", "B"))
    assert battle.next_turn(2).to("movement").at("D") is None
    assert battle.next_turn().to("movement").at("D") == (0, 0)
    assert battle.standing("D").exception == "reinforcement"
    battle.order(Move("D", cell(8, 0)))
    assert battle.next_turn()["B"].post == "D"
    assert battle.to("movement").moves("D") == {(9, 0)}
    battle.order(Move("D", cell(9, 0)))
    battle.order(Move("B", cell(11, 0)))
    battle.next_turn()
    assert [(battle[id].post, battle[id].replacement) for id in "DB"] == [
        ("D", False),
        ("B", False),
    ]
    assert battle.in_command("a")


def test_if_he_finds_his_post_empty_he_takes_it_in_his_first_command_phase_on_the_map():
    battle = fell(division().load(wound=1), "D", Fate.WOUNDED).next_turn(2)
    assert battle["D"].post is None
    assert battle.next_turn()["D"].post == "D"


def test_a_staff_officer_goes_back_to_the_staff():
    battle = fell(division().load(wound=1), "B", Fate.WOUNDED)
    battle.order(Appoint("B", "B-staff"))
    battle.next_turn(2).to("movement").order(Move("B", cell(10, 0)))
    assert battle.next_turn()["B-staff"].status is Status.WAITING
    assert "B-staff" in successors(fell(battle, "B"))


SENIOR = {"seniors": [{"commander": "W", "id": "W", "takes_over": "C", "arrives": 2}]}


def test_a_senior_takes_over_the_same_way_at_regular_range():
    battle = division(blue=SENIOR).next_turn().to("movement")
    battle.order(Move("W", cell(3, 0)))
    assert battle.next_turn().state.superior("D").id == "W"
    assert battle.state.range_of(battle["W"]) == 12


def test_the_enemy_does_not_imagine_that_a_senior_takes_over_twice():
    battle = division(blue=SENIOR).next_turn().to("movement")
    battle.order(Move("W", cell(3, 0)))
    battle.next_turn()
    while battle.state.side == "blue":
        battle.order(END_PHASE)
    imagined = battle.view.imagine(1)
    while imagined.state.side == "red":
        imagined.submit("red", END_PHASE)
    assert imagined.state.holder("C").id == "W"


def test_a_senior_is_not_relieved_by_the_wounded_man_whom_he_outranks():
    battle = fell(division(blue=SENIOR).load(wound=2), "C", Fate.WOUNDED)
    assert battle.next_turn(6).state.superior("D").id == "W"


@pytest.mark.parametrize("fate", [Fate.KILLED, Fate.WOUNDED])
def test_the_post_that_a_promoted_man_left_can_be_filled_once_he_has_fallen(fate):
    battle = fell(division(), "D")
    battle.order(Appoint("D", "B"))
    fell(battle, "B", fate).order(Appoint("B", "B-staff"))
    assert battle.in_command("a")


def with_the_replacement_gone(fate):
    battle = fell(division(blue={"exits": [[10, 0]]}), "D", fate)
    battle.order(Appoint("D", "D-staff"))
    battle.to("movement").order(Exit("D-staff"))
    return battle


def test_a_post_whose_holder_has_left_the_field_can_be_filled():
    battle = with_the_replacement_gone(Fate.KILLED).next_turn()
    assert Appoint("D", "C-staff") in battle.view.orders()
    battle.order(Appoint("D", "C-staff"))
    assert (battle.state.holder("D").id, battle["D-staff"].post) == ("C-staff", None)


def test_a_returning_commander_takes_the_post_of_a_replacement_who_has_left():
    battle = with_the_replacement_gone(Fate.WOUNDED).next_turn(5)
    assert battle.state.holder("D").id == "D"
    assert battle["D-staff"].status is Status.LEFT
