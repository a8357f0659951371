"""R6, and what C9 and fog do to it."""

import pytest

from rules.errors import Illegal
from rules.riksvergen import stances
from rules.riksvergen.attacks import Attack, Charge
from rules.riksvergen.stances import Withdraw
from rules.state import PUBLIC
from tests.rules.riksvergen.position import move, position

BOWS = {"range": 4}
ROAD = "a . . . . . . . . . . . . Z"


def test_initiative_adds_the_bonus_rolls_ties_again_and_holds_for_every_round():
    battle = position("a . Z", red={"initiative": 2}, dice={"initiative": [7, 5, 9, 8]})
    turns = [(battle.state.turn, *battle.state.active)]
    turns += [(battle.end().state.turn, *battle.state.active) for _ in range(3)]
    assert turns == [(1, "red"), (1, "blue"), (2, "red"), (2, "blue")]


@pytest.mark.parametrize(
    ("troop", "run"),
    [({}, 6), ({"mounted": True}, 10), ({"shield": "tower", "testudo": True}, 2)],
)
def test_a_troop_runs_twice_its_speed(troop, run):
    assert max(position(ROAD, a=troop).ends("a")) == (run, 0)


def test_a_troop_may_attack_after_a_move_but_not_after_a_run():
    walker, runner = position("a . . . Z"), position("a . . . . Z")
    walker.order(move("a", 3, 0))
    runner.order(move("a", 4, 0))
    assert walker.offers(Attack("a", "Z"))
    assert not walker.offers(move("a", 2, 0))
    assert not runner.offers(Attack("a", "Z"))


def test_a_troop_attacks_once_and_does_not_move_afterwards():
    battle = position(". a Z")
    battle.order(Attack("a", "Z"))
    assert not battle.view.pieces()
    with pytest.raises(Illegal, match="has had its turn"):
        battle.order(move("a", 0, 0))


def test_woods_cost_two_unless_a_road_runs_through_them():
    wood = "a , , , , , , , . Z"
    assert max(position(wood).ends("a")) == (3, 0)
    assert max(position(wood, roads=[[[0, 0], [9, 0]]]).ends("a")) == (6, 0)


def test_one_square_is_never_too_hard_to_enter_and_attack_from():
    battle = position("a , Z", a={"speed": 1}, tables={"costs": {"woods": 9}})
    battle.order(move("a", 1, 0))
    assert battle.offers(Attack("a", "Z"))


def test_nobody_slips_between_two_squares_of_water():
    battle = position("""
        a ~ . .
        ~ . . Z
    """)
    assert not battle.ends("a")


def test_a_troop_passes_through_a_friend_and_stops_next_to_an_enemy():
    battle = position("""
        a b . . . .
        ~ ~ ~ ~ Z ~
    """)
    assert battle.ends("a") == {(2, 0), (3, 0)}
    with pytest.raises(Illegal, match="stops on coming next to one"):
        battle.order(move("a", 5, 0))


def test_from_next_to_an_enemy_the_first_step_is_to_a_square_next_to_none():
    assert not position("a .\nZ .").ends("a")
    battle = position("""
        . . . .
        . a Z .
    """)
    assert battle.view.preview(move("a", 1, 0)).route[0] < 256


@pytest.mark.parametrize(
    ("drawing", "why"),
    [
        ("a . Z", "covers 2 to 6"),
        ("a . . Z", None),
        ("a . . . . . . Z", None),
        ("a . . . . . . . Z", "covers 2 to 6"),
        ("a b . Z", "stands in the line"),
        ("a , . Z", "too hard"),
        ("a . . . Z\n. Y . . .", "next to another enemy"),
        ("a . . .\n. . . .\n. . . .\n. . . Z", None),
    ],
)
def test_a_charge_needs_a_straight_free_line_of_the_right_length(drawing, why):
    battle = position(drawing)
    assert battle.offers(Charge("a", "Z")) == (why is None)
    if why:
        with pytest.raises(Illegal, match=why):
            battle.order(Charge("a", "Z"))


def test_testudo_needs_big_shields_takes_the_turn_and_forbids_a_charge():
    battle = position("a . . Z . b", a={"shield": "heavy"})
    assert not battle.offers(stances.Testudo("b"))
    battle.order(stances.Testudo("a"))
    assert not battle.ends("a")
    assert not battle.end(2).offers(Charge("a", "Z"))
    assert battle.offers(stances.Testudo("a", form=False))


def test_next_to_an_enemy_a_troop_neither_forms_testudo_nor_withdraws():
    battle = position("a Z", a={"shield": "heavy"})
    assert not battle.offers(stances.Testudo("a"))
    assert not battle.offers(Withdraw("a"))


@pytest.mark.parametrize(
    ("drawing", "may"),
    [("a . . . Z", True), ("a . . . . Z", False), ("a . , . Z", False), ("Y a . . Z", False)],
)
def test_a_bow_needs_range_sight_and_no_enemy_next_to_it(drawing, may):
    assert position(drawing, a=BOWS).offers(Attack("a", "Z")) == may


def test_a_bow_neither_charges_nor_flanks_and_fights_with_its_sidearm():
    battle = position("a . . Z b", a=BOWS, b=BOWS | {"sidearm": "d4"})
    assert not battle.offers(Charge("a", "Z"))
    shot, stab = (battle.order(Attack(id, "Z"))["attacked"] for id in "ab")
    assert (shot.faces, shot.edge, stab.faces) == (8, (), 4)


@pytest.mark.parametrize(
    ("drawing", "flanks"),
    [("a Z b", True), ("a . .\n. Z .\n. . b", True), ("a . .\n. Z b", False), ("a Z Y", False)],
)
def test_a_flank_needs_a_friend_on_the_opposite_side_or_corner(drawing, flanks):
    assert bool(position(drawing).order(Attack("a", "Z"))["attacked"].edge) == flanks


def test_a_troop_withdraws_only_from_its_own_edge():
    battle = position("a b . Z . c")
    assert [battle.offers(Withdraw(id)) for id in "abc"] == [True, False, False]


def test_a_side_with_no_troop_on_the_field_loses():
    beaten, fled = position("a Z", Z={"soldiers": 1}), position("a . Z")
    beaten.order(Attack("a", "Z"), attack=[7])
    fled.order(Withdraw("a"))
    assert (beaten.match.result.winner, fled.match.result.winner) == ("blue", "red")


@pytest.mark.parametrize(
    ("points", "level", "winner"), [(1, 2, "blue"), (0, 2, "red"), (0, 1, None)]
)
def test_at_the_limit_objectives_and_then_standing_wounds_decide(points, level, winner):
    hill = {"name": "Hill", "at": [1, 0], "points": points, "held_by": "red"}
    battle = position("a . . . Z", turns=1, objectives=[hill], Z={"level": level})
    battle.order(move("a", 2, 0))
    assert battle.end(2).match.result.winner == winner


def test_out_of_command_a_troop_moves_half_as_far_and_only_toward_its_leader():
    battle = position("b . . . . . . a . . . . . . . . Z", "Chief:b > a b", command=True).end()
    assert battle.ends("a") == {(4, 0), (5, 0), (6, 0)}
    with pytest.raises(Illegal, match="7 squares from Chief, whose range is 5"):
        battle.order(move("a", 8, 0))


def test_out_of_command_a_troop_only_strikes_back_and_has_no_leadership_from_above():
    battle = position(
        "b . . . . . Y a Z", "Chief:b > a b", command=True, a={"leader": {"level": 0}}
    ).end()
    assert not battle.offers(Attack("a", "Z"))
    battle.end(2).order(Attack("Z", "a"))
    battle.end().end(leadership=[20])
    assert not battle.offers(Attack("a", "Y"))
    assert battle.order(Attack("a", "Z"))["attacked"].check.modifiers == ()
    assert not battle.end(4).offers(Attack("a", "Z"))


def test_what_restricts_a_leader_restricts_the_troop_that_he_rides_with():
    drawing, chain = "c . . . . . a . . Z", "Chief:c > c; Chief > Sergeant:a > a"
    assert not position(drawing, chain, command=True).end().offers(Charge("a", "Z"))


@pytest.mark.parametrize(("roll", "fate"), [(3, "killed"), (4, "wounded")])
def test_under_command_a_d6_gives_the_fate_of_a_leader_whose_troop_is_destroyed(roll, fate):
    battle = position("b a Z", "Chief:a > a b", command=True, a={"soldiers": 1}).end(3)
    battle.order(Attack("Z", "a"), attack=[7], fate=[roll])
    assert battle["Chief"].fate == fate


def test_under_fog_a_move_is_previewed_as_free_and_stops_on_contact():
    battle = position("a . . , . . .", fog=True, Z={"at": [3, 0]})
    assert len(battle.view.preview(move("a", 5, 0)).route) == 5
    battle.order(move("a", 5, 0))
    assert battle.at("a") == (2, 0)
    assert battle.view.state.units["Z"].at is not None
    assert not battle.match.can_undo("blue")


def test_under_fog_a_charge_that_meets_an_unseen_enemy_makes_no_attack():
    battle = position("a . . . . Z\n. . . , . .", fog=True, Y={"at": [3, 1]})
    assert "attacked" not in battle.order(Charge("a", "Z"))
    assert battle.at("a") == (2, 0)


def test_under_fog_a_shot_shows_the_shooter_to_his_target_but_not_to_a_spectator():
    battle = position(", . . Z", fog=True, a=BOWS | {"at": [0, 0]})
    assert battle.match.view("red").state.units["a"].at is None
    battle.order(Attack("a", "Z"))
    assert "a shoots at Z" in battle.told("red")
    assert not battle.told(PUBLIC)
