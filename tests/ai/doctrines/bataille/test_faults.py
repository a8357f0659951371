"""What players of other wargames complain of."""

from collections import defaultdict
from itertools import pairwise

import pytest

from ai.ladder import Bold, Steady, Wary
from rules.dice import SeededDice
from rules.state import ALL
from tests.ai.doctrines.bataille.playing import COLUMN, GUNS, LINE, objective, of_type, play
from tests.rules.bataille.position import position

RIVER = """
    . . . . . ~ . . . . . .
    . . . . . ~ . . . . . .
    . . . . . ~ . . . . . .
    . . . . . b . . . . . .
    . . . . . ~ . . . . . .
    . . . . . ~ . . . . . .
"""


def shuffles(decisions):
    """The moves that take a unit straight back to where its last move began."""
    trails = defaultdict(list)
    for order in of_type(decisions, "move"):
        trails[order.piece].append(order.to)
    return [
        (piece, later)
        for piece, trail in trails.items()
        for (earlier, _), (_, later) in pairwise(pairwise(trail))
        if earlier == later
    ]


@pytest.mark.parametrize("commander", [Steady, Bold, Wary])
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("seed", ["2", "3"])
def test_three_to_one_against_an_idle_enemy_across_a_river_it_crosses_and_wins(
    commander, fog, seed
):
    battle = position(
        """
        . a d . . . . . . . . .
        B b e . . . . . . . . .
        . c f . . . . . . . . .
        . . . . . . x . . y R .
        . . . . . . . . . . . .
        . . . . . . . . . . . .
        """,
        "B > a b c d e f",
        "R > x y",
        terrain=RIVER,
        objectives=[objective((9, 3))],
        turns=16,
        fog=fog,
        **dict.fromkeys("abcdef", COLUMN),
        **dict.fromkeys("xy", LINE),
    )
    battle.match.dice = SeededDice(seed)
    play(battle, 16, commander())
    assert battle.match.result.winner == "blue"


@pytest.mark.parametrize("commander", [Steady, Bold, Wary])
@pytest.mark.parametrize("bait", [(3, 2), (4, 2), (5, 1)])
def test_the_guard_of_the_deciding_objective_is_not_drawn_off_by_bait(commander, bait):
    battle = position(
        """
        . . . . . . . x . .
        . . . . . . . y R .
        . B a . w . . z . .
        . . . . . . . . . .
        """,
        "B > a",
        "R > w x y z",
        objectives=[objective((2, 2), held_by="blue")],
        w={"steps": 2},
        **dict.fromkeys("xyz", COLUMN | {"steps": 8}),
    )
    battle.set("w", at=bait)
    play(battle, 3, commander())
    assert battle.at("a") == (2, 2)


def test_it_turns_from_an_objective_that_cannot_be_reached_to_one_that_can():
    battle = position(
        """
        . . . . . . . . . . . . . . . .
        B a . . . . . . . . . . . x R .
        . b . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . .
        """,
        "B > a b c",
        "R > x y",
        terrain="""
        . . . . . . . . . ~ . . . . . .
        . . . . . . . . . ~ . . . . . .
        . . . . . . . . . ~ . . . . . .
        . . . . . . . . . ~ . . . . . .
        """,
        objectives=[objective((11, 1), 20), objective((8, 3), 2)],
        turns=11,
        # A scenario is refused unless each side has some unit that could reach each objective.
        c={"arrives": 11, "entry": [15, 0]},
        y={"arrives": 11, "entry": [0, 0]},
    )
    given = play(battle, 8)
    assert battle.state.holders[ALL] == ("red", "blue")
    assert not shuffles(given)


def test_a_friend_on_the_only_bridge_does_not_stop_the_crossing():
    battle = position(
        """
        . . . . . . . . . . . .
        . . a . . . . . . . . .
        . B b . . . . . . . . .
        . . c . . g x . . . . .
        . . . . . . . . . . R .
        . . . . . . . . . . . .
        """,
        "B > a b c g",
        "R > x",
        terrain=RIVER,
        objectives=[objective((9, 3))],
        turns=14,
        g=GUNS | {"steps": 1, "formation": "unlimbered"},
        **dict.fromkeys("abc", COLUMN),
    )
    battle.match.dice = SeededDice("bridge")
    given = play(battle, 14)
    assert battle.match.result.winner == "blue"
    assert len(shuffles(given)) <= 1


def test_an_army_with_nothing_to_do_stands_still():
    battle = position(
        """
        . a . . . . . . . . . . . . . . . . . . . . . .
        B b . . . . . . . . . . . . . . . . . . . x y R
        . c . . . . . . . . . . . . . . . . . . . z . .
        """,
        "B > a b c",
        "R > x y z",
        objectives=[objective((3, 1), held_by="blue")],
    )
    commander = Steady()
    play(battle, 3, commander)
    assert not of_type(play(battle, 3, commander), "move")
