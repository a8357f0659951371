import pytest

from rules.aldina.aids import AIDS
from rules.dice import TypedDice
from rules.errors import MarechalError

GIVEN = {"men": 125, "training": "Knights", "cause": "city", "people": "dark elves"}


def answer(**changes):
    (unit,) = AIDS
    return unit.answer(GIVEN | changes, TypedDice([]))


def test_a_unit_is_built_with_its_working():
    found = answer(casters=3, izaks_priests=2, merit=25, tactics=1)
    assert found.values == {"whp": 62, "wmp": 47, "wap": 5}
    assert "Izaks priests, 2: +4 WHP, +4 WMP" in found.working


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"men": 251}, "split it"),
        ({"people": "dwarfs"}, "did you mean `dwarves`"),
        ({"izaks_priests": -1}, "--izaks-priests must be from 0"),
    ],
)
def test_a_wrong_value_is_a_clear_error(change, words):
    with pytest.raises(MarechalError, match=words):
        answer(**change)
