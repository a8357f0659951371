from playwright.sync_api import expect

from client_protocol.client import Client
from client_protocol.scenarios import load_scenario
from tests.web.player import FRIEND, SKIRMISH


def test_choices_stay_as_made_and_the_briefing_is_that_of_the_chosen_side(player):
    def chosen(label):
        return player.page.get_by_role("combobox", name=label).locator("option:checked")

    def play(role):
        player.dialog.get_by_role("radio", name=role).check()

    first, second = load_scenario("halle", edition=2).sides
    player.set_up("Halle")
    expect(player.dialog).to_contain_text(first.briefing[:40])
    player.dialog.get_by_text("Name, clock and lobby").click()
    expect(player.dialog).to_contain_text("for anyone to watch")
    player.choose("Opponent", FRIEND)
    play("Referee")
    player.page.locator(f'[name="side {first.name}"]').select_option(label="Computer: Rush")
    play(second.title)
    expect(chosen("Opponent")).to_have_text(FRIEND)
    expect(player.dialog).to_contain_text("for anyone to join or watch")
    expect(player.dialog).to_contain_text(second.briefing[:40])
    expect(player.dialog).not_to_contain_text(first.briefing[:40])
    play("Referee")
    expect(chosen(first.title).first).to_have_text("Computer: Rush")


def test_the_lobby_offers_no_seat_that_cannot_be_taken(visit, address):
    with Client(address) as host:
        seats = {"french": "referee", "prussian": "referee"}
        host.create(text=SKIRMISH.replace("at Lind", "in Full"), seats=seats, open=True)
    row = visit().page.locator(".matches li", has_text="in Full")
    expect(row).to_contain_text("no free seat")
    expect(row.get_by_role("link")).to_have_text(["Watch"])


def test_an_invited_friend_is_briefed_on_the_handicap_and_a_reload_keeps_his_typing(player, visit):
    player.set_up()
    player.choose("Opponent", "Computer: Rush")
    expect(player.dialog).to_contain_text("Level 1 of")
    player.choose("Opponent", FRIEND)
    player.choose("Handicap", "French at 50% strength")
    player.press("Begin the battle")
    friend = visit(player.link("Invite for Prussian"))
    briefing = friend.page.get_by_role("region", name="Briefing")
    expect(briefing).to_contain_text("Handicap for French: 50%")
    expect(briefing).to_contain_text("Hold Lind.")
    friend.press("Understood")
    friend.press("Chat")
    friend.page.get_by_role("textbox", name="Message").fill("Half an army?")
    friend.page.reload()
    friend.press("Chat")
    expect(friend.page.get_by_role("textbox", name="Message")).to_have_value("Half an army?")
    expect(briefing).to_be_hidden()
