import json
from pathlib import Path

from playwright.sync_api import expect

from ai.arena import run_arena
from tests.web.player import SKIRMISH


def to_the_end(player):
    player.page.get_by_role("slider", name="Time").press("End")


def test_a_replay_shows_either_sides_view_and_the_computers_reasons(player):
    hidden = SKIRMISH.replace("fog = false", "fog = true")
    player.begin(hidden, against="Computer: Steady")
    expect(player.counter("grenadiers")).not_to_be_attached()
    player.play_on(advised=False)
    record = player.save("Save the record")
    verdict = player.report.get_by_role("heading").first.inner_text()
    player.report.get_by_role("link", name="Watch the replay").click()

    expect(player.counter("grenadiers")).to_be_visible()
    player.choose("Whose view", "View: French")
    expect(player.counter("grenadiers")).not_to_be_attached()
    player.choose("Whose view", "View: both sides")
    expect(player.counter("grenadiers")).to_be_visible()
    while not player.panel.locator("blockquote").is_visible():
        assert verdict not in player.panel.inner_text(), "no order came with a reason"
        player.press("Step forward")
    expect(player.panel).to_contain_text("steady")

    player.page.get_by_role("link", name="Start page").click()
    player.upload("Open a record", record)
    to_the_end(player)
    expect(player.panel).to_contain_text(verdict)


def test_a_file_that_is_no_record_gets_a_clear_message(player):
    player.upload("Open a record", b'{"kind": "marechal-rec')
    expect(player.page.get_by_role("main")).to_contain_text("cut short")


def test_arena_records_play_to_their_recorded_ends(visit, serve, tmp_path):
    """T7, with a forfeit, whose last step belongs to no seat."""
    plug_in = tmp_path / "faint.py"
    plug_in.write_text("class Faint:\n    def decide(self, view):\n        raise RuntimeError\n")
    scenario = str(Path(__file__).parent / "skirmish.toml")
    for name, rival in (("whole", "random"), ("forfeit", f"{plug_in}:Faint")):
        run_arena(["random", rival], scenario, games=2, workers=1, out=tmp_path / name)
    whole, forfeit = (min((tmp_path / name / "games").iterdir()) for name in ("whole", "forfeit"))

    player = visit(serve("replay", whole, "--no-browser"))
    player.press("Play")
    expect(player.panel).to_contain_text(last_words(whole))
    player.page.get_by_role("link", name="Start page").click()
    player.upload("Open a record", forfeit.read_bytes())
    to_the_end(player)
    expect(player.panel).to_contain_text(last_words(forfeit))


def last_words(record):
    return json.loads(record.read_bytes())["steps"][-1]["events"][-1]["result"]["reason"]
