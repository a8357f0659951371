"""Ending a turn, and knowing how the battle stands."""

from playwright.sync_api import expect

from tests.web.player import SKIRMISH


def test_ending_the_turn_stops_only_for_a_move_given_up_or_an_attack_not_made(player):
    player.begin()
    warning = player.page.locator(".question")
    player.press("End the turn")
    expect(warning).to_contain_text("You have moved nobody")
    player.press("Cancel")
    player.select("voltigeurs")
    player.click(4, 4)
    player.press("End the turn")
    expect(warning).to_contain_text("Guns can still attack in the fire phase")
    assert [order["type"] for order in player.orders] == ["end_phase", "move", "end_phase"]
    player.press("End it anyway")
    expect(player.page.locator(".turn-bar")).to_contain_text("Turn 2 of 2")
    assert player.await_turn()
    expect(player.panel).to_contain_text("Your command phase")


def test_ending_the_turn_goes_on_once_a_subordinate_has_moved(player):
    player.begin()
    player.press("Hand a formation to the computer")
    expect(player.panel.get_by_label("Bellac")).to_be_checked()
    player.choose("Place", "Lind")
    player.press("Give the order")
    player.wait()
    player.press("End the turn")
    player.press("End it anyway")
    expect(player.page.locator(".question")).to_contain_text("Guns can still attack")
    expect(player.log).to_contain_text("Voltigeurs moves")


def test_there_is_no_warning_after_the_advice_has_been_gone_through(player):
    player.begin()
    player.go_to("fire")
    player.press("Advice")
    player.page.keyboard.press("Escape")
    expect(player.page.locator(".advice")).to_have_count(0)
    player.wait()
    player.press("Advice")
    player.press("Drop")
    player.page.keyboard.press("t")
    expect(player.page.locator(".turn-bar")).to_contain_text("Turn 2 of 2")


def test_a_phase_ended_while_advice_is_being_accepted_ends_after_the_last_proposal(player):
    player.begin()
    player.go_to("movement")
    player.press("Advice")
    player.button("Accept all").wait_for()
    proposed = player.page.locator(".advice li").count()
    # Both clicks in one task, so that the server cannot have answered between them.
    player.button("Accept all").evaluate(
        "all => { all.click(); document.querySelector('.end-phase').click(); }"
    )
    expect(player.page.locator(".end-phase")).not_to_contain_text("movement")
    ends = [order["type"] == "end_phase" for order in player.orders]
    assert ends == [True, *[False] * proposed, True]


def test_a_notice_does_not_hide_who_is_winning(player):
    player.begin()
    player.go_to("movement")
    player.press("Undo")
    score = player.page.get_by_role("region", name="Who is winning").bounding_box()
    assert player.notice.bounding_box()["y"] >= score["y"] + score["height"]


def test_who_is_winning_stays_in_sight_and_the_result_explains_itself(player):
    # Points for Lind go to the defender, but he breaks at the first loss.
    brittle = SKIRMISH.replace("breaks_at_percent = 100", "breaks_at_percent = 1")
    guns = next(line for line in SKIRMISH.splitlines() if "foot-guns" in line)
    more = [guns.replace("Guns", f"Guns {row}").replace("4, 1", f"5, {row}") for row in (0, 2, 3)]
    brittle = brittle.replace(guns, "\n".join([guns, *more]))
    player.begin(brittle.replace("points = 6", "points = 60"))
    score = player.page.get_by_role("region", name="Who is winning")
    expect(player.panel).not_to_contain_text("0% of")
    player.select("voltigeurs")
    expect(score).to_contain_text("Prussian would win on points, 60 to 0. French must gain 61 more")
    player.press("How to win")
    expect(player.dialog).to_contain_text("Break the enemy")
    expect(player.dialog).to_contain_text("ahead on points after turn 2")
    player.press("Close")
    player.go_to("fire")
    player.press("Fire at the best targets")
    expect(score).to_contain_text("Prussian would break, and lose whatever the points")
    player.end_phase()
    expect(player.report).to_contain_text("So French won, though behind on points")
