"""B5, and B8 for a commander under fire."""

import pytest

from rules.bataille.fire import Fire, FireAtBest, expected_hits, fire_targets, firepower
from rules.bataille.units import Morale
from rules.pieces import Status
from tests.rules.bataille.position import position

LINE = {"formation": "line"}
GUNS = {"arm": "foot-guns", "formation": "unlimbered"}


def duel(**more):
    return position("B a x X", "B > a", "X > x", **{"a": LINE, "x": LINE, **more})


@pytest.mark.parametrize(
    ("target", "ground", "steps"),
    [
        (LINE, ".", 0.35),
        ({"formation": "column"}, ".", 0.6),
        ({"formation": "square"}, ".", 0.8),
        ({"formation": "square"}, "v", 0.15),
        ({"formation": "column"}, "w", 0.25),
        ({"arm": "foot-guns"}, ".", 0.6),
        (GUNS, ".", 0.25),
        (LINE, "c", 0.3),
        (LINE, "u", 0.2),
        (LINE, "b", 0.5),
    ],
)
def test_what_a_volley_from_a_line_is_worth(target, ground, steps):
    battle = duel(x=target, terrain=f"..{ground}.")
    assert expected_hits(battle.state, battle["a"], battle["x"]) == pytest.approx(steps)


@pytest.mark.parametrize(
    ("unit", "ground", "distance", "power"),
    [
        (LINE | {"steps": 10}, ".", 1, 8),
        ({"steps": 8}, ".", 1, 2),
        ({"formation": "square"}, ".", 1, 2),
        ({}, "v", 1, 6),
        ({}, "w", 1, 6),
        *((GUNS | {"steps": 5}, ".", d, p) for d, p in ((2, 10), (3, 5), (6, 5), (7, 2), (10, 2))),
        (GUNS | {"steps": 7}, ".", 1, 12),
    ],
)
def test_firepower(unit, ground, distance, power):
    battle = duel(a=unit, terrain=f".{ground}..")
    assert firepower(battle.state, battle["a"], distance) == power
    assert (
        firepower(battle.state, battle["a"].but(morale=Morale.DISORDERED), distance) == power // 2
    )


@pytest.mark.parametrize(("roll", "lost"), [(11, 0), (12, 1), (19, 1), (20, 2)])
def test_twenty_takes_a_step_and_twenty_eight_two_and_a_loss_checks_morale(roll, lost):
    battle = duel(a=LINE | {"steps": 8}).to("fire").load(fire=roll)
    battle.order(Fire("a", "x"))
    assert 6 - battle["x"].steps == lost
    assert len(battle.events("morale_checked")) == bool(lost)
    assert not battle.view.allows(Fire("a", "x"))


def test_the_commander_s_bonus_for_the_arm_is_added():
    leader = {"bonuses": {"infantry": 2, "artillery": 4}}
    foot, guns = duel(B=leader), duel(B=leader, a=GUNS)
    bonuses = [b.to("fire").view.preview(Fire("a", "x")).modifiers[-1] for b in (foot, guns)]
    assert [(bonus.name, bonus.value) for bonus in bonuses] == [("commander", 1), ("commander", 2)]


@pytest.mark.parametrize(
    ("drawing", "terrain", "height", "can"),
    [
        ("a.........x", None, None, True),
        ("a..........x", None, None, False),
        ("a...x", "..w..", None, False),
        ("a...x", "..c.w", None, True),
        ("a...x", None, "00100", False),
        ("a...x", None, "00101", True),
        ("a.b.x", None, None, False),
        ("a.b.x", None, "10000", True),
    ],
)
def test_guns_need_range_and_a_line_of_sight(drawing, terrain, height, can):
    chain = "B > a b" if "b" in drawing else "B > a"
    battle = position(drawing, chain, "X > x", a=GUNS, terrain=terrain, height=height)
    assert bool(list(fire_targets(battle.state, battle["a"]))) == can


def test_defensive_fire_comes_first_at_the_adjacent_enemy_that_is_likeliest_to_be_hurt():
    battle = position("a x b", "B > a b", "X > x", a=LINE).to("fire")
    assert [(shot.piece, shot.target) for shot in battle.events("fired")] == [("x", "b")]


@pytest.mark.parametrize(("drawing", "targets"), [("a . x . .", ["a"]), ("a . . x .", [])])
def test_guns_defend_within_two_hexes(drawing, targets):
    battle = position(drawing, "B > a", "X > x", x=GUNS).to("command", "red")
    assert [shot.target for shot in battle.events("fired")] == targets


def test_one_order_fires_every_unit_at_its_best_target():
    battle = position("x a y b", "B > a b", "X > x y", x=LINE).to("fire")
    shots = [e for e in battle.order(FireAtBest()).events if e.type == "fired"]
    assert [(shot.piece, shot.target) for shot in shots] == [("a", "y"), ("b", "y")]
    assert not battle.view.allows(FireAtBest())


@pytest.mark.parametrize(
    ("roll", "status", "checks"),
    [(1, Status.LOST, 2), (2, Status.WAITING, 2), (3, Status.PRESENT, 1)],
)
def test_a_commander_whose_unit_loses_a_step_may_be_killed_or_wounded(roll, status, checks):
    battle = position("B a x", "B > a", "X > x", a=LINE).to("fire").load(fire=14, danger=roll)
    battle.order(Fire("a", "x"))
    assert battle["X"].status is status
    assert len(battle.events("morale_checked")) == checks
