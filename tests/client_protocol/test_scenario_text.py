"""Files as people save them."""

import unicodedata

import pytest

from client_protocol.rule_sets import package_folder
from client_protocol.scenarios import load_scenario, scenario_from_text
from rules.errors import MarechalError
from tests.client_protocol.authoring import SKIRMISH, battle, edited, line_of, problems

CLEAN = battle(scenario_from_text(SKIRMISH))
SAVINGS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "an indent": lambda text: text.replace("\n", "\n    ").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def starter(rules):
    return (package_folder(rules) / "starter.toml").read_text("utf-8")


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_a_file_is_saved_it_is_the_same_battle(saving, tmp_path):
    file = tmp_path / "my battle (2).TOML"
    file.write_bytes(SAVINGS[saving](SKIRMISH))
    assert battle(load_scenario(str(file))) == CLEAN


@pytest.mark.parametrize("saving", ["UTF-16", "Windows-1252", "trailing spaces", "an indent"])
@pytest.mark.parametrize("rules", ["bataille", "aldina", "riksvergen"])
def test_a_starter_survives_notepad(rules, saving, tmp_path):
    text = starter(rules).replace('title = "', 'title = "Æbeltoft – ')
    file = tmp_path / "battle.toml"
    file.write_bytes(SAVINGS[saving](text))
    assert battle(load_scenario(str(file))) == battle(scenario_from_text(text))


@pytest.mark.parametrize("name", ["Mühlhausen", "Bjørn’s", "Бородино", "関ケ原", "حطين", "पानीपत"])
def test_utf8_is_never_mistaken_for_windows_1252(name, tmp_path):
    file = tmp_path / "battle.toml"
    file.write_bytes(starter("bataille").replace("Erlenbach", name, 1).encode())
    assert load_scenario(str(file)).title == f"The Bridge at {name}"


def test_commanders_may_be_named_in_any_script():
    text = SKIRMISH.replace("Frère", "Кутузов").replace("Werlé", "徳川 家康")
    start = scenario_from_text(text).start
    assert start.superior("徳川-家康").name == "Кутузов"


@pytest.mark.parametrize(
    "change",
    [
        ("turns =", "Turns ="),
        ("held_by", "held by"),
        ("held_by", "Held-By"),
        ("[[objectives]]", "[[Objectives]]"),
        ("colour", "color"),
        ('"light-cavalry"', '"Light Cavalry"'),
        ('"bataille"', '" BATAILLE "'),
        ('under = "Frère"', 'under = "FRÈRE"'),
        ('at = "Mühlhausen"', 'at = "mühlhausen"'),
        ("fog = true", "fog = True"),
        ("fog = true", 'fog = "yes"'),
        ("turns = 6", 'turns = "6"'),
        ("turns = 6", "turns = 6.0"),
        ("at = [0, 1]", 'at = ["0", 1.0]'),
        ('"09:30"', "09:30:00"),
        ('"09:30"', "9:30"),
        (". . . b . v . .", "...B.V.."),
    ],
)
def test_a_spelling_that_leaves_no_doubt_is_the_same_battle(change):
    assert battle(scenario_from_text(edited(change))) == CLEAN


def test_armor_is_armour():
    text = starter("riksvergen")
    assert "armour" in text
    american = scenario_from_text(text.replace("armour", "armor"))
    assert battle(american) == battle(scenario_from_text(text))


def test_what_is_in_quotes_is_not_mended():
    title = "held by = True # 9:30"
    assert scenario_from_text(edited(("Mühlhausen", title))).title == title


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"division"', "“division”", "straight quotes"),
        ('"division"', "division", "needs quotes"),
        ("turns = 6", "turns = 06", "leading zero"),
        ("at = [0, 1]", "at = 0, 1", "[column, row]"),
        ("fog = true", "turns = 7", "given twice"),
        ('rules = "bataille"', "```toml", "code fences"),
        ('"Frère"', '"Frère', "missing quote"),
    ],
)
def test_a_slip_in_the_syntax_is_named_with_its_line(old, new, cause):
    [(line, message)] = problems(edited((old, new)))
    assert cause in message
    assert line == line_of(old, SKIRMISH)


def test_a_file_that_is_not_text_is_refused(tmp_path):
    file = tmp_path / "picture.toml"
    file.write_bytes(b"\x89PNG\r\n\x1a\n\x81\x8d\x00\xff\x90")
    with pytest.raises(MarechalError, match="save it as UTF-8"):
        load_scenario(str(file))
