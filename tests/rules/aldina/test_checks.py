import pytest

from rules.aldina import RULES
from rules.aldina.duel import SendChampion
from rules.aldina.leaving import Withdraw
from rules.aldina.supply import DrawSupply
from tests.rules.aldina.position import Battle

BASE = {"bases": [[0, 0]]}


def coming(kind, round=1):
    return {"reinforcements": [{"round": round, "kind": kind, "joins": "a"}]}


@pytest.mark.parametrize(
    ("weather", "wmp"), [("clear", 25), ("storm", 23), ("blizzard", 21), ("sweltering", 21)]
)
def test_weather_costs_every_unit_nerve(weather, wmp):
    battle = Battle("a . x", weather=weather)
    battle.end_round()
    assert (battle["a"].wmp, battle["x"].wmp) == (wmp, wmp)


def test_the_weather_turns_in_the_rounds_that_the_scenario_names():
    battle = Battle("a . x", weather=[{"from": 2, "kind": "storm"}, {"from": 3, "kind": "clear"}])
    for _ in range(3):
        battle.end_round()
    assert battle["a"].wmp == 23


def test_supply_gives_5_and_5_up_to_the_maximums_after_the_weather_and_before_the_checks():
    battle = Battle(". a b . x", blue=BASE, weather="storm")
    battle.set("a", whp=3, wmp=7)
    battle.set("b", whp=38)
    battle.until("supply").give(DrawSupply())
    assert [(battle[id].whp, battle[id].wmp) for id in "ab"] == [(8, 10), (40, 25)]


def test_supply_is_drawn_once_a_round_and_three_times_a_battle():
    battle = Battle(". a . x", blue=BASE)
    battle.set("a", whp=10)
    for round in (1, 2, 3):
        assert battle.until("supply").state.turn == round
        battle.give(DrawSupply())
    battle.give(battle.view().orders()[0])
    battle.give(battle.view().orders()[0])
    assert (battle.state.turn, battle["a"].whp) == (5, 25)


@pytest.mark.parametrize(
    ("drawing", "whp"),
    [
        (". b x a\n. . . .", 15),
        (". b x a\n. . ~ .", 10),
        (". b x a\n. y . .", 10),
        (". b a x", 15),
    ],
)
def test_supply_needs_an_orthogonal_path_past_no_enemy_and_no_water(drawing, whp):
    battle = Battle(drawing, blue=BASE)
    battle.set("a", whp=10)
    battle.set("b", whp=10)
    battle.until("supply").give(DrawSupply())
    assert (battle["a"].whp, battle["b"].whp) == (whp, 15)


@pytest.mark.parametrize(("drawing", "camp"), [(". a x", {}), ("x a .", BASE)])
def test_with_no_base_or_an_enemy_on_it_there_is_nothing_to_be_had(drawing, camp):
    battle = Battle(drawing + " y", blue=camp, red={"bases": [[3, 0]]})
    battle.set("a", whp=10)
    battle.set("y", whp=10)
    assert battle.until("supply").match.waiting_for == ("red",)


@pytest.mark.parametrize(
    ("kind", "gain"), [("great-beast", 20), ("knights", 15), ("regulars", 10), ("volunteers", 5)]
)
def test_reinforcements_add_to_both_in_their_round_and_pass_the_maximums(kind, gain):
    battle = Battle("a . x", blue=coming(kind, 2))
    battle.end_round()
    assert battle["a"].whp == 40
    battle.end_round()
    assert (battle["a"].whp, battle["a"].wmp) == (40 + gain, 25 + gain)


def test_reinforcements_come_before_the_checks():
    battle = Battle("a . x", blue=coming("regulars"))
    battle.set("a", whp=0, wmp=0)
    battle.end_round()
    assert (battle["a"].fate, battle["a"].whp) == (None, 10)


def test_help_for_a_unit_that_has_left_is_lost():
    battle = Battle("a b . . . x", blue=coming("knights"))
    battle.give(Withdraw("a"))
    battle.end_round()
    assert (battle["a"].whp, battle["b"].whp) == (40, 40)


@pytest.mark.parametrize(
    ("whp", "wmp", "fate", "left"),
    [
        (40, 0, "destroyed", 40),
        (40, 1, "routed", 40),
        (40, 5, "routed", 40),
        (40, 6, None, 36),
        (40, 9, None, 36),
        (40, 10, None, 40),
        (0, 25, "destroyed", 0),
        (1, 25, "routed", 1),
        (5, 25, "routed", 5),
        (6, 25, None, 6),
        (0, 5, "destroyed", 0),
        (5, -1, "destroyed", 5),
        (9, 9, "routed", 5),
        (4, 9, "destroyed", 0),
    ],
)
def test_the_checks_at_each_edge_with_deserters_first_and_the_worse_result(whp, wmp, fate, left):
    battle = Battle("a b . x")
    battle.set("a", whp=whp, wmp=wmp)
    battle.end_round(deserters=[4])
    assert (battle["a"].fate, battle["a"].whp) == (fate, left)
    assert (battle["a"].at is None) == bool(fate)


def people(battle):
    rows = RULES.casualties(battle.state)
    assert len({tuple(row) for row in rows}) == 1
    return {row["name"]: (row["outcome"], row["hp"]) for row in rows}


def test_a_player_character_in_a_broken_unit_falls_only_on_double_one():
    battle = Battle("a b . x", a={"characters": ["Pip", "Odo"]}, b={"characters": ["Una"]})
    battle.set("a", wmp=3)
    battle.end_round(survival=[1, 2, 1, 1, 4, 5, 1, 1])
    assert people(battle) == {
        "a": ("routed", ""),
        "Pip": ("survived", ""),
        "Odo": ("fell in the press", -9),
        "b": ("on the field", ""),
        "Una": ("survived", ""),
        "x": ("on the field", ""),
    }
    assert "life-or-death roll belongs to the role-playing game" in battle.log()


def test_a_player_character_who_fell_in_a_duel_does_not_roll_again():
    pip = {"characters": ["Pip"], "champion": {"name": "Pip", "skill": 0, "hp": 1}}
    battle = Battle("a . x", a=pip, x={"champion": {"name": "Xan", "skill": 9, "hp": 9}})
    battle.give(SendChampion("a"), "blue")
    battle.give(SendChampion("x"), "red")
    battle.end_round(survival=[1, 1])
    assert (battle["a"].fate, people(battle)["Pip"]) == ("routed", ("fell in a duel", -2))
