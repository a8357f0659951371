"""Small positions with one right answer."""

import pytest

from ai.ladder import Steady
from rules.bataille.units import DISORDERED, LINE, ROUTED, UNLIMBERED
from tests.ai.doctrines.bataille import playing
from tests.ai.doctrines.bataille.playing import CAVALRY, COLUMN, GUNS, gap, objective, of_type, play
from tests.rules.bataille.position import position

SQUARE = {"formation": "square"}
TWO_TARGETS = """
    . . . . . . . x .
    . . . . . . . . .
    B a . . . . . . .
    . . . . . . . . .
    . . . . . . . y .
"""


def test_cavalry_charges_shaken_infantry_and_not_the_square_beside_it():
    battle = position(TWO_TARGETS, "B > a", "R > x y", a=CAVALRY, x=SQUARE, y=playing.LINE)
    battle.set("y", morale=DISORDERED)
    assert [order.target for order in of_type(play(battle), "charge")] == ["y"]


def test_cavalry_leaves_squares_alone():
    battle = position(TWO_TARGETS, "B > a", "R > x y", a=CAVALRY, x=SQUARE, y=SQUARE)
    given = play(battle, 3)
    assert not of_type(given, "charge") + of_type(given, "melee")


def test_cavalry_rides_round_to_charge_a_battery_in_flank():
    guns = GUNS | {"formation": "unlimbered", "facing": "north"}
    battle = position(
        """
        . . . . a . . . .
        . . . . . . . . .
        . . . B . . . . .
        . . . . x . . . .
        . . . . . . . . .
        . . . . . . . . R
        """,
        "B > a",
        "R > x",
        edition=2,
        a=CAVALRY,
        x=guns,
    ).load(turn=1)
    assert [order.target for order in of_type(play(battle), "charge")] == ["x"]
    (fought,) = battle.events("melee_fought")
    assert any("flank" in modifier.name for modifier in fought.modifiers)


@pytest.mark.parametrize(
    ("behind", "flags", "targets"),
    [(".", [], ["x"]), ("w", [], []), ("w", [objective((4, 0), 30)], ["x"])],
)
def test_cavalry_charges_skirmishers_who_have_nowhere_to_run_or_hold_a_flag(behind, flags, targets):
    battle = position(
        "B a . . x . . . . . . . . R",
        "B > a",
        "R > x",
        terrain=f". . . . . . {behind} . . . . . . .",
        edition=2,
        objectives=flags,
        a=CAVALRY,
        x={"light": True, "formation": "open"},
    )
    assert [order.target for order in of_type(play(battle), "charge")] == targets


def test_with_charges_switched_off_it_never_charges():
    battle = position(TWO_TARGETS, "B > a", "R > x y", a=CAVALRY, x=SQUARE, y=playing.LINE)
    battle.set("y", morale=DISORDERED)
    assert not of_type(play(battle, 2, Steady(charges=False)), "charge")


def test_two_battalions_take_a_lone_one_in_the_flank_and_attack_together():
    battle = position(
        """
        . . . . . . . .
        . a . . . . . .
        B . . . x . . .
        . b . . . . . R
        . . . . . . . .
        """,
        "B > a b",
        "R > x",
        a=COLUMN,
        b=COLUMN,
    )
    (attack,) = of_type(play(battle), "melee")
    (fought,) = battle.events("melee_fought")
    assert {attack.piece, *attack.support} == {"a", "b"}
    assert "defender flanked" in [modifier.name for modifier in fought.modifiers]


def test_an_unguarded_battery_is_taken():
    battle = position("B a . . . x . . . . . . . . . . R y", "B > a", "R > x y", a=COLUMN, x=GUNS)
    assert [order.target for order in of_type(play(battle), "melee")] == ["x"]


def test_a_weak_battalion_does_not_storm_a_village_held_by_a_strong_one():
    battle = position(
        "B a . x R",
        "B > a",
        "R > x",
        terrain=". . . v .",
        a={"steps": 3},
        x={"steps": 9, "rating": "elite"},
    )
    assert not of_type(play(battle, 3), "melee")


def test_a_battery_unlimbers_and_fires_at_the_column_and_not_at_the_village():
    battle = position(
        """
        . . . . . . . x
        B a . . . . . R
        b . . . . . y .
        """,
        "B > a b",
        "R > x y",
        terrain="""
        . . . . . . . v
        . . . . . . . .
        . . . . . . . .
        """,
        a=GUNS | {"steps": 6, "formation": "unlimbered"},
        x=playing.LINE,
        y=SQUARE,
    )
    assert [order.target for order in of_type(play(battle), "fire") if order.piece == "a"] == ["y"]


def test_a_battery_comes_into_action_when_it_has_a_target():
    battle = position("B a . . . . . x R", "B > a", "R > x", a=GUNS, x=SQUARE)
    play(battle, 2)
    assert battle["a"].formation is UNLIMBERED
    assert battle.events("fired")


def test_a_column_that_holds_open_ground_deploys_when_infantry_comes_near():
    battle = position(
        """
        . . . . . . . x .
        B a . . . . . y R
        . . . . . . . z .
        """,
        "B > a",
        "R > x y z",
        objectives=[objective((1, 1), held_by="blue")],
        **dict.fromkeys("axyz", COLUMN),
    )
    play(battle)
    assert (battle.at("a"), battle["a"].formation) == ((1, 1), LINE)


SHAKEN = """
    . . . . . . . . x .
    . . . . . B . a y R
    . . . . . . . . . .
"""


def test_a_disordered_battalion_leaves_a_lost_fight():
    battle = position(SHAKEN, "B > a", "R > x y").set("a", morale=DISORDERED)
    play(battle)
    assert gap(battle, "a", "y") > 1


def test_with_retreats_switched_off_it_stays():
    battle = position(SHAKEN, "B > a", "R > x y").set("a", morale=DISORDERED)
    play(battle, commander=Steady(retreats=False))
    assert gap(battle, "a", "y") == 1
    assert not battle["a"].gives_ground


def test_in_the_last_turn_it_takes_the_empty_objective_that_wins_the_battle():
    battle = position(
        """
        . . . . . . . . . . . . . .
        B a . . . . . . . . . . x R
        . . . . . . . . . . . . . .
        """,
        "B > a",
        "R > x",
        a=COLUMN,
        turns=1,
        objectives=[objective((7, 0))],
    )
    play(battle)
    assert battle.match.result.winner == "blue"


def test_a_beaten_army_leaves_by_its_exit_before_it_breaks():
    battle = position(
        ". . . a b B . . . . . . . . . . . . x y z R",
        "B > a b",
        "R > x y z",
        a=COLUMN | {"steps": 10},
        b=COLUMN | {"steps": 10},
        blue={"exits": [[0, 0]]},
        objectives=[objective((20, 0))],
    )
    battle.set("a", steps=7).set("b", steps=7)
    assert len(of_type(play(battle, 3), "exit")) == 2


RIVER = """
    . . . . . ~ . . . . . .
    . . . . . ~ . . . . . .
    . . . . . b . . . . . .
    . . . . . ~ . . . . . .
    . . . . . ~ . . . . . .
"""


def test_a_defender_bars_the_mouth_of_the_bridge_and_does_not_cross_it():
    battle = position(
        """
        . . . . . . . . . . . .
        . a . . . . . . w x . .
        B . . . . . . . y z . R
        . b . . . . . . . . . .
        . . . . . . . . . . . .
        """,
        "B > a b",
        "R > w x y z",
        terrain=RIVER,
        objectives=[objective((1, 2), held_by="blue")],
        **dict.fromkeys("abwxyz", COLUMN),
    )
    play(battle, 2)
    assert all(battle.at(unit)[0] < 5 for unit in "ab")
    assert min(gap(battle, unit, (5, 2)) for unit in "ab") == 1


def test_cavalry_joins_an_attack_that_needs_no_more_weight_so_that_it_cannot_be_evaded():
    battle = position(
        """
        . . a . .
        B b x . R
        . . c . .
        """,
        "B > a b c",
        "R > x",
        a={"steps": 9},
        b={"steps": 9},
        c=CAVALRY | {"steps": 2},
        x={"steps": 4, "rating": "guard"},
    ).set("x", gives_ground=True)
    (attack,) = of_type(play(battle, commander=Steady(charges=False)), "melee")
    assert "c" in (attack.piece, *attack.support)
    assert not battle.events("gave_ground")


def test_cavalry_does_not_chase_fugitives_into_the_enemy_s_reserves():
    battle = position(
        """
        . . . . . . . . w . . .
        B a . . . . v . x . R .
        . . . . . . . y z . . .
        """,
        "B > a",
        "R > v w x y z",
        a=CAVALRY,
        **dict.fromkeys("vwxyz", COLUMN),
    ).set("v", morale=ROUTED, steps=3)
    given = play(battle)
    assert not of_type(given, "charge") + of_type(given, "melee")


def test_friends_keep_off_the_ground_that_a_charge_is_to_cross():
    battle = (
        position(
            """
        . . b . . . . . . .
        B a . . . . x . . R
        . . c . . . . . . y
        """,
            "B > a b c",
            "R > x y",
            objectives=[objective((9, 0))],
            a={"arm": "heavy-cavalry"},
            b=playing.LINE,
            c=playing.LINE,
        )
        .set("x", morale=DISORDERED)
        .set("b", morale=DISORDERED)
        .set("c", morale=DISORDERED)
    )
    assert [order.target for order in of_type(play(battle), "charge")] == ["x"]


def test_a_battery_does_not_go_ahead_of_its_infantry_within_the_enemy_s_reach():
    battle = position(
        """
        . . . . . . . . . . . . . . x .
        B b a . . . . . . . . . . . y R
        . . . . . . . . . . . . . . z .
        """,
        "B > a b",
        "R > x y z",
        objectives=[objective((14, 1))],
        a=GUNS | {"arm": "horse-guns"},
        b=playing.LINE,
        **dict.fromkeys("xyz", COLUMN),
    )
    play(battle)
    assert gap(battle, "a", "y") > 7 or gap(battle, "a", "y") >= gap(battle, "b", "y")


def test_a_weak_vanguard_that_is_behind_on_points_waits_for_its_reinforcements():
    battle = position(
        """
        . . . . . . . . . . . . . . x .
        B a . . . . . . . . . . . . y R
        . . . . . . . . . . . . . . z .
        """,
        "B > a b c d",
        "R > x y z",
        objectives=[objective((14, 1))],
        turns=12,
        a=COLUMN,
        **{unit: COLUMN | {"arrives": 5, "entry": [0, 0]} for unit in "bcd"},
    )
    play(battle, 3)
    assert gap(battle, "a", "y") > 7


def test_a_battery_left_in_the_open_before_cavalry_limbers_up_and_joins_the_infantry():
    battle = position(
        """
        . b . . . . . . . . . . . . . .
        B c . . . a . . . . . . . . x R
        . d . . . . . . . . . . . . y .
        """,
        "B > a b c d",
        "R > x y",
        objectives=[objective((1, 1), held_by="blue")],
        a=GUNS | {"steps": 6, "formation": "unlimbered"},
        B={"level": "corps"},
        x=CAVALRY,
        y=CAVALRY,
    )
    play(battle)
    assert min(gap(battle, "a", unit) for unit in "bcd") == 1
