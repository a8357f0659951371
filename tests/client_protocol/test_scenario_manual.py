"""The manual's page is the format's whole reference."""

import re
from pathlib import Path

import pytest

from client_protocol.rule_sets import package_folder, rule_sets
from client_protocol.scenarios import scenario_from_text
from rules.section import Section
from rules.tables import as_document

PAGE = (Path(__file__).parents[2] / "docs" / "scenario-format.md").read_text("utf-8")
CODE = " ".join(re.findall(r"`([^`\n]+)`", PAGE))


def keys_in(table):
    for key, value in table.items():
        yield key
        if isinstance(value, dict):
            yield from keys_in(value)


def test_the_examples_make_a_scenario():
    whole_file, tables, *_ = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    scenario = scenario_from_text(whole_file + tables)
    assert len(scenario.start.units) == 3
    assert scenario.tables.command.courier_speed == 18


@pytest.mark.parametrize("name", ["bataille", "aldina", "riksvergen"])
def test_every_terrain_table_and_key_that_is_read_is_on_the_page(name, monkeypatch):
    rules, has = rule_sets()[name], Section.has
    words = {kind.name for kind in rules.terrain} | set(keys_in(as_document(rules.tables)))
    monkeypatch.setattr(Section, "has", lambda self, key: words.add(key) or has(self, key))
    starter = (package_folder(name) / "starter.toml").read_text("utf-8")
    scenario_from_text(f'notes = "Not one that has been read before."\n{starter}')
    assert "turns" in words
    assert [word for word in sorted(words) if not re.search(rf"\b{word}\b", CODE)] == []
