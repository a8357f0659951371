"""`marechal table wounds`, `leadership` and `attack`."""

import json

import pytest

from rules.dice import TypedDice
from rules.errors import MarechalError
from rules.riksvergen.aids import AIDS

BY_NAME = {aid.name: aid for aid in AIDS}
ATTACK = {"soldiers": 2, "weapon": "d8", "armour": "light", "shield": "light"}


def ask(name, dice=(), **given):
    aid, typed = BY_NAME[name], TypedDice(dice)
    answer = aid.answer({q.name: q.default for q in aid.questions} | given, typed)
    typed.check_all_used()
    assert answer.working
    return json.loads(json.dumps(answer.values))


@pytest.mark.parametrize("hit_die", ["10", "d10", "D10"])
def test_wounds(hit_die):
    assert ask("wounds", soldiers=12, hit_die=hit_die, level=5) == {"wounds": 75}


def test_leadership_counts_morale_and_the_leader_above():
    assert ask("leadership", [6], level=5, diplomacy=7, morale=4) == {"total": 19, "lsm": 1}
    assert ask("leadership", [6], level=5, intimidate=7, above=-2) == {"total": 9, "lsm": -1}
    assert ask("leadership", [1], level=1, diplomacy=0) == {"total": 2, "lsm": -6}


def test_a_soldiers_repeat_rolls_follow_his_first():
    assert ask("attack", [8, 5, 3], **ATTACK) == {"key": 6, "wounds": 2}


def test_every_modifier_of_an_attack_counts():
    given = {"shield": "Testudo", "lsm": 1, "charge": True, "flank": True, "lost_initiative": True}
    assert ask("attack", [4, 3], **ATTACK | given) == {"key": 7, "wounds": 1}


@pytest.mark.parametrize(
    ("name", "dice", "given", "message"),
    [
        ("attack", [9, 1], ATTACK, "d8"),
        ("attack", [8, 1], ATTACK, "needs a d8 for soldier 2"),
        ("attack", [], ATTACK | {"weapon": "d7"}, "--weapon must be one of"),
        ("attack", [], ATTACK | {"armour": "hevy"}, "did you mean `heavy`"),
        ("attack", [], ATTACK | {"soldiers": 10**9}, "--soldiers must be from 1"),
        ("leadership", [5], {"level": 1}, "one of --diplomacy and --intimidate"),
        ("leadership", [5], {"level": 1, "diplomacy": 0, "intimidate": 2}, "one of"),
        ("wounds", [], {"soldiers": 1, "hit_die": "8", "level": 0}, "--level must be from 1"),
    ],
)
def test_a_wrong_value_is_a_clear_error(name, dice, given, message):
    with pytest.raises(MarechalError, match=message):
        ask(name, dice, **given)
