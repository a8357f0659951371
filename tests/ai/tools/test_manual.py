import re
from pathlib import Path

from ai.game import play_game
from ai.ladder import character_from_file
from client_protocol.scenarios import load_scenario
from rules.state import ALL

MANUAL = (Path(__file__).parents[3] / "docs" / "commanders.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manual_s_character_file_opens(tmp_path):
    (tmp_path / "murat.toml").write_text(block("toml"))
    assert character_from_file(tmp_path / "murat.toml").character.aggression > 0


def test_the_manual_s_commander_takes_an_objective():
    names = {}
    exec(block("python"), names)
    battle = load_scenario("generated:bataille:2:size=small:kind=meeting")
    match = play_game(battle, {side: names["Marcher"]() for side in battle.side_names}, "1")
    assert any(match.state.holders[ALL])
