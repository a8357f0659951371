"""Who is winning, by how much and why, in words."""

import pytest

from rules.bataille.units import Wear
from rules.display.picture import picture
from rules.state import ALL
from tests.rules.aldina.position import Battle
from tests.rules.bataille.position import position
from tests.rules.riksvergen.position import position as troops

TEN = {"steps": 10}


def farm(points, holder):
    return [{"name": "Farm", "at": [3, 0], "points": points, "held_by": holder}]


def score(battle, viewer="blue"):
    return picture(battle.match, viewer)["score"]


@pytest.mark.parametrize(
    ("holder", "threshold", "leader", "words"),
    [
        ("red", 0, "red", "Red would win on points, 5 to 0. Blue must gain 6 more."),
        ("blue", 2, "blue", "Blue would win on points, 5 to 0. Red must gain 4 more."),
        ("blue", 5, None, "it would be drawn on points, 5 to 0: Blue must lead by more than 5."),
        (
            "blue",
            8,
            "red",
            "Red would win on points, 0 to 5. Blue must lead by more than 8, and so gain 4 more.",
        ),
        (
            "red",
            -8,
            "blue",
            "Blue would win on points, 0 to 5. Red must lead by more than 8, and so gain 4 more.",
        ),
    ],
)
def test_the_side_said_to_be_ahead_wins_if_nothing_changes(holder, threshold, leader, words):
    more = {"objectives": farm(5, holder), "victory": {"threshold": threshold}, "turns": 1}
    battle = position("a . . .", "B > a", **more)
    assert score(battle)["summary"] == f"As things stand, {words}"
    assert score(battle)["leader"] == leader == battle.next_turn().match.result.winner


def test_a_win_by_breaking_the_enemy_explains_the_winners_fewer_points():
    battle = position("a . . .", "B > a", a=TEN, objectives=farm(30, "blue")).set("a", steps=6)
    assert "Blue would break, and lose whatever the points" in score(battle)["summary"]
    assert dict(score(battle)["sides"]) == {
        "blue": "30 points for flags, 0 for fighting; 40% lost or routed, breaks at 40%",
        "red": "0 points for flags, 4 for fighting; 0% lost or routed, breaks at 40%",
    }
    assert score(battle.next_turn())["summary"].endswith("So Red won, though behind on points.")
    breaking, on_points = picture(battle.match, "blue")["ways_to_win"]
    assert "40%" in breaking and "on points" in on_points


def test_the_second_edition_tells_its_own_ways_to_win():
    battle = position("a . . .", "B > a", objectives=farm(5, "red"), edition=2)
    _, on_points, wearing_out = picture(battle.match, "blue")["ways_to_win"]
    assert "3 steps or more" in on_points and "passed through" not in on_points
    assert "gives up the field" in wearing_out


def test_a_flag_that_is_worth_more_to_one_side_is_said_to_be():
    battle = position("a . . .", "B > a", objectives=farm({"blue": 9, "red": 4}, "red"), edition=2)
    on_points = picture(battle.match, "blue")["ways_to_win"][1]
    assert "Farm is worth 9 to Blue and 4 to Red." in on_points


def test_a_worn_out_army_is_said_to_lose_its_flags():
    battle = position("a b . .", "D > B > a; D > E > b", objectives=farm(5, "blue"), edition=2)
    assert score(battle)["leader"] == "blue"
    battle.set("a", wear=Wear.SPENT).set("b", wear=Wear.SPENT)
    assert "give up the field and its flags, and Red would win" in score(battle)["summary"]


def test_under_fog_the_score_leaves_out_losses_that_are_not_seen():
    def twin(steps):
        battle = position("a" + "." * 20 + "x", "B > a", "X > x", x=TEN, fog=True)
        return battle.set("x", steps=steps)

    assert score(twin(10)) == score(twin(3))
    assert score(twin(3))["summary"].startswith("As far as you can see")
    assert score(twin(3), ALL)["leader"] == "blue"


def test_aldina_without_flags_is_won_only_by_clearing_the_field():
    battle = Battle("a . x y")
    battle.set("x", whp=0)
    battle.end_round()
    assert score(battle)["leader"] is None
    assert dict(score(battle)["sides"])["red"] == "1 of 2 units left"


def test_in_riksvergen_standing_wounds_decide_unless_fog_hides_them():
    assert score(troops("a b . . X"))["leader"] == "blue"
    hidden = score(troops("a b . . X", fog=True))
    assert (hidden["leader"], dict(hidden["sides"])["red"]) == (None, "wounds unknown")
