import re
from pathlib import Path

import attrs
import pytest

from rules.errors import MarechalError
from server.settings import Settings, read_settings


def test_a_flag_beats_the_environment_which_beats_the_file(tmp_path):
    (tmp_path / "marechal.toml").write_text("port = 1\nworkers = 1\nburst = 1\n")
    environment = {"MARECHAL_DATA": str(tmp_path), "MARECHAL_PORT": "2", "MARECHAL_WORKERS": "2"}
    settings = read_settings({"port": 3, "workers": None}, None, environment)
    assert (settings.port, settings.workers, settings.burst) == (3, 2, 1)
    assert settings.host == "127.0.0.1"


def test_paths_in_a_file_are_found_from_its_folder(tmp_path):
    file = tmp_path / "club.toml"
    file.write_text(
        'scenarios = "."\npublic_url = "https://club.example/war"\n'
        '[commanders]\nney = "ney.py:Ney"\nquick = "strategist:budget=100"\n'
    )
    settings = read_settings({}, file, {})
    assert settings.scenarios == tmp_path and settings.public_url == "https://club.example/war/"
    assert settings.commanders == {
        "ney": f"{tmp_path}/ney.py:Ney",
        "quick": "strategist:budget=100",
    }


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("prot = 1", "port"),
        ("port = 70000", "0 to 65535"),
        ("port = true", "whole number"),
        ("workers = 0", "above 0"),
        ("rate = nan", "above 0"),
        ("trusted = 'perhaps'", "true or false"),
        ("webhook = 'file:///x'", "http or https"),
        ("public_url = 'http://a:b/'", "public_url"),
        ("scenarios = 'nowhere'", "not a folder"),
        ("commanders = ['ney']", "NAME=COMMANDER"),
        ("port = ", "club.toml"),
    ],
)
def test_a_bad_setting_is_named_with_its_place(tmp_path, content, words):
    (tmp_path / "club.toml").write_text(content)
    with pytest.raises(MarechalError, match=words) as error:
        read_settings({}, tmp_path / "club.toml", {})
    assert "club.toml" in str(error.value)


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text()
    assert set(re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE)) >= set(
        attrs.fields_dict(Settings)
    )
