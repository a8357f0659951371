from collections import Counter

import pytest

from rules.dice import SeededDice, TypedDice
from rules.errors import DiceError


def rolls(dice, stream, count=8):
    return [dice.roll(20, stream, "a test") for _ in range(count)]


def test_a_seed_gives_the_same_rolls_on_every_platform():
    assert rolls(SeededDice("halle"), "fire/32nd") == [12, 9, 18, 6, 19, 11, 11, 15]


def test_rolls_of_one_stream_shift_no_other():
    disturbed = SeededDice("halle")
    rolls(disturbed, "rally/hidden")
    assert rolls(disturbed, "fire/32nd") == rolls(SeededDice("halle"), "fire/32nd")


def test_every_face_is_as_likely_as_any_other():
    counts = Counter(rolls(SeededDice("fair"), "fire", 20_000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 21))
    assert chi_squared < 43.8  # The 99.9th percentile for 19 degrees of freedom.


def test_typed_dice_say_what_is_needed_next():
    dice = TypedDice([5])
    assert dice.roll(8, "", "the first blow") == 5
    with pytest.raises(DiceError, match="needs a d8 for the second blow"):
        dice.roll(8, "", "the second blow")


def test_a_typed_die_must_be_one_that_the_die_can_show():
    with pytest.raises(DiceError, match="is 9, which a d8"):
        TypedDice([9]).roll(8, "", "a blow")
