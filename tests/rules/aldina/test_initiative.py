import pytest

from rules.aldina.initiative import UseMagic
from rules.common_orders import END_PHASE
from tests.rules.aldina.position import Battle

MAGIC = {"magic": {"bonus": 2, "cost": 3, "mp": 5}}


@pytest.mark.parametrize(
    ("rolls", "keys", "first"),
    [
        ([4, 3, 3, 3], {}, "blue"),
        ([3, 3, 4, 3], {}, "red"),
        ([2, 4, 3, 3], {}, "blue"),
        ([2, 4, 3, 3], {"player_side": "red"}, "red"),
    ],
)
def test_the_higher_roll_acts_first_and_a_tie_goes_to_the_players(rolls, keys, first):
    assert Battle("a . x", {"initiative": rolls}, **keys).match.waiting_for == (first,)


def test_it_is_rolled_again_every_round():
    battle = Battle("a . x")
    battle.end_round(initiative=[1, 1, 2, 2])
    assert battle.match.waiting_for == ("red",)


def test_magic_adds_its_bonus_and_is_paid_for_until_the_mp_run_short():
    battle = Battle("a . x", red=MAGIC)
    battle.give(UseMagic(), "red", initiative=[4, 3, 3, 3])
    assert (battle.state.first, battle.state.camps["red"].magic.mp) == ("red", 2)
    battle.end_round()
    assert (battle.state.phase, battle.state.first) == ("actions", "blue")


def test_magic_that_is_not_used_costs_nothing():
    battle = Battle("a . x", red=MAGIC)
    battle.give(END_PHASE)
    assert (battle.state.first, battle.state.camps["red"].magic.mp) == ("blue", 5)


def test_the_choice_is_secret_until_the_roll():
    battle = Battle("a . x", blue=MAGIC, red=MAGIC)
    before = battle.view("red").state.camps
    battle.give(UseMagic(), "blue")
    assert battle.view("red").state.camps == before
    assert not battle.told["red"]


def test_the_preview_counts_ties_for_the_players():
    first, _ = Battle("a . x", blue=MAGIC).view().preview(UseMagic()).odds
    assert first.probability == pytest.approx(986 / 1296)
