"""What an author is told about a faulty scenario, and on which line."""

import pytest

from client_protocol.scenarios import scenario_from_text
from tests.client_protocol.authoring import SKIRMISH, edited, line_of, problems

LEGEND = "[[objectives]]", '[map.legend]\nt = "wods"\n[[objectives]]'
FAULTS = {
    "unknown terrain `wods`; did you mean `woods`?": (LEGEND, "wods"),
    "row 2 has 7 cells, but the map is 8 wide; add 1": (
        (". . . ~ . . . .", ". . . ~ . . c"),
        ". . c",
    ),
    "unknown symbol `q` at [6, 0]": (("w w", "q w"), "q w"),
    "27th already stands at [2,1]; [1, 0] is free": (("4, at = [2, 2]", "4, at = [2, 1]"), "Huss"),
    "unknown key `ratng`; did you mean `rating`?": (("rating", "ratng"), "ratng"),
    "unknown key `fogg`; did you mean `fog`?": (("fog", "fogg"), "fogg"),
    "unknown level `divison`; did you mean `division`?": (("division", "divison"), "divison"),
    "unknown held_by `prusian`; did you mean `prussian`?": (('"prussian"', '"prusian"'), "prusian"),
    "[9, 1] is off the map, which runs from [0, 0] to [7, 3]": (("[7, 1]", "[9, 1]"), "[9, 1]"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_reported_once_on_its_line(message):
    change, mark = FAULTS[message]
    text = edited(change)
    [(line, found)] = problems(text)
    assert found.startswith(message)
    assert line == line_of(mark, text)


def test_every_fault_is_reported_at_once_in_the_order_of_the_file():
    text = edited(*(change for change, _ in FAULTS.values()))
    lines = sorted(line_of(mark, text) for _, mark in FAULTS.values())
    assert [line for line, _ in problems(text)] == lines


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('"division"', '"division"\nunder = "Werlé"'), "cycle: Werlé under Frère under Werlé"),
        (('under = "Frère"', 'under = "Frere"'), "did you mean `Frère`?"),
        (('under = "Frère"', ""), "Frère is already commander-in-chief"),
        (("at = [2, 2]", "at = [3, 2]"), "nobody can stand in the river"),
        (("at = [2, 2]", "arrives = 2"), "needs an `entry`"),
        (("at = [2, 2]", 'at = "2, 2"'), "with no quotes"),
        (("[3, 1], [4, 1]", "[3, 2], [4, 1]"), "the road runs into the river at [3,2]"),
        (("steps = 6", "steps = 6.5"), "`steps` must be a whole number"),
        (("turns = 6", "turns = 1806-10-14"), "`turns` must be a whole number"),
        (("turns = 6", "turns = nan"), "`turns` must be a whole number"),
        (("turns = 6", "turns = 6\nTurns = 7"), "given twice"),
        (("[map]", "[mpa]"), "did you mean `map`?"),
        (("[map]", "[map]\nvisibility = 3"), "move it above the file's first [header]"),
        (("[[objectives]]", "[objectives]"), "two brackets"),
        (('name = "prussian"', 'name = "prussian"\nnation = "frensh"'), "did you mean `french`?"),
        (('"27th"', '"27th\\u001b[2J"'), "control character"),
        (("[5, 1] }]", '[5, 1] }, { name = "Mühlhausen", at = [0, 0] }]'), "more than one place"),
        (("turns = 6", "turns = 6\nformat = 2"), "needs a newer Marechal"),
        (("[map]", "[tables.command]\ncourier_sped = 9\n[map]"), "did you mean `courier_speed`?"),
        (("[map]", "[tables.command]\ncourier_speed = 0\n[map]"), "must be from 1 to 1000"),
    ],
)
def test_a_fault_is_named(change, message):
    assert any(message in found for _, found in problems(edited(change)))


def test_an_objective_beyond_an_unbridged_river_cannot_be_reached():
    text = edited((". b .", ". ~ ."), ("roads =", "# roads ="))
    [(line, message)] = problems(text)
    assert message.startswith("no unit of `french` can reach The village at [5,1]")
    assert line == line_of('at = "Mühlhausen"', text)


def test_a_wrong_number_of_turns_is_not_blamed_on_the_arrivals():
    text = edited(("turns = 6", "turns = 0"), ("at = [2, 2]", "arrives = 3, entry = [0, 1]"))
    assert problems(text) == [(3, "`turns` must be from 1 to 1000")]


def test_lines_are_found_past_comments_strings_and_quoted_keys_that_look_like_toml():
    decoy = "notes = '''\n[[sides]]\nx = [ # \"\n'''\n# [map] \"\n"
    text = edited(("[map]", f"{decoy}tables . \"fire\".'at_sqare' = 1\n[map]"), ("men", "mne"))
    assert {line for line, _ in problems(text)} == {line_of("sqare", text), line_of("mne", text)}


def test_a_scenario_overrides_a_table_for_itself_alone():
    slow = scenario_from_text(f"{SKIRMISH}[tables.command]\nCourier_Speed = 9")
    assert slow.tables.command.courier_speed == 9
    assert scenario_from_text(SKIRMISH).tables.command.courier_speed == 24


def test_a_unit_with_no_cell_makes_way_for_one_that_has():
    text = edited((", at = [2, 1] }", " }"), ('"veteran", at = [5, 1]', '"veteran", at = [1, 1]'))
    start = scenario_from_text(text).start
    assert start.board.grid.distance(start.where("27th"), start.where("fusiliers")) == 1
