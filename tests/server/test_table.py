"""The lobby, presence, chat, draws, rematches, teams and the referee."""

import pytest

from client_protocol.links import Link
from client_protocol.records import Record
from server.lobby import secret_seed
from tests.server.lane import ATTACK, CONCEDE, END, battle, face_to_face, move


def chair(wire, seat):
    return next(chair for chair in wire.catch_up()["table"]["seats"] if chair["name"] == seat)


def heard(wire):
    return [message["line"]["text"] for message in wire.pushed("said")]


def test_the_start_page_is_given_scenarios_with_pictures_and_commanders(server):
    wire = server.wire()
    assert {"random", "steady"} <= {each["name"] for each in wire.ok("hello")["commanders"]}
    halle = next(s for s in wire.ok("scenarios")["scenarios"] if s["name"] == "halle")
    assert halle["sides"][0]["briefing"] and halle["sides"][0]["formations"]
    picture = server.get("/" + halle["picture"])
    assert picture.headers["Content-Type"] == "image/svg+xml" and b"<svg" in picture.body


def test_an_uploaded_scenario_is_described_or_its_fault_is_named(server):
    wire = server.wire()
    assert wire.ok("describe", text=battle())["scenario"]["title"] == "The Lane"
    fault = wire.ask("describe", text=battle().replace("light-cavalry", "dragons"))
    assert fault["code"] == "bad_scenario" and "line" in fault["message"]
    assert (
        wire.refused("describe") == wire.refused("create", scenario="halle", text="") == "invalid"
    )


def test_a_rule_is_read_from_the_manual(server):
    wire = server.wire()
    rule = wire.ok("rule", rules="bataille", number="C1")
    assert (
        rule["title"].startswith("C1") and "superior" in rule["text"] and "# C2" not in rule["text"]
    )
    assert wire.refused("rule", rules="bataille", number="C100") == "invalid"
    assert wire.refused("rule", rules="../command", number="C1") == "invalid"


def test_the_club_s_scenarios_are_offered_and_a_broken_one_is_left_out(serve, tmp_path):
    (folder := tmp_path / "own").mkdir()
    (folder / "broken.toml").write_text("[")
    wire = serve(scenarios=folder).wire()
    (folder / "the lane.toml").write_text(battle())
    names = [scenario["name"] for scenario in wire.ok("scenarios")["scenarios"]]
    assert "the lane" in names and "broken" not in names
    assert wire.ok("create", scenario="the lane")["invites"].keys() == {"french", "prussian"}


@pytest.mark.parametrize(
    "fields",
    [
        {"seats": {"saxon": "human"}},
        {"seats": {"french": "napoleon"}},
        {"seats": {"referee": "steady"}},
        {"formations": {"wing": []}},
        {"formations": {"wing": ["nobody"]}},
        {"formations": {"wing": ["bellac", "dahlen"]}},
        {"formations": {"french": ["bellac"]}},
        {"formations": {"referee": ["bellac"]}},
        {"formations": {"": ["bellac"]}},
        {"formations": {"left": ["bellac"], "right": ["bellac"]}},
        {"clock": {"kind": "bank"}},
        {"clock": {"kind": "days", "days": -1}},
        {"clock": {"kind": "bank", "seconds": 1e300}},
    ],
)
def test_impossible_terms_are_refused(server, fields):
    assert server.wire().refused("create", text=battle(), **fields) in ("invalid", "illegal")


def test_a_host_may_require_a_password_to_create_but_not_to_join(serve):
    server = serve(password="vive")
    wire = server.wire()
    assert wire.ok("hello")["password_required"]
    assert wire.refused("create", text=battle(), password="Vive") == "bad_password"
    assert server.join(server.create(password="vive"), "french").awaited


def test_anyone_may_take_a_free_seat_of_an_open_match_or_watch_it(serve):
    server = serve()
    server.create()
    created, stranger = server.create(open=True, seats={"referee": "human"}), server.wire()
    server.join(created, "french", nickname="Ann")
    (listed,) = stranger.ok("lobby")["matches"]
    assert [(s["nickname"], s["taken"]) for s in listed["seats"][:2]] == [
        ("Ann", True),
        ("", False),
    ]
    match = listed["match"]
    for seat in ("french", "referee", "saxon"):
        assert stranger.refused("join", match=match, seat=seat) == "forbidden"
    assert stranger.ok("join", match=match)["seat"] is None
    assert stranger.ok("join", match=match, seat="prussian")["side"] == "prussian"
    invite = created["invites"]["prussian"]
    assert server.wire().refused("join", match=match, token=invite) == "bad_token"
    stranger.order(CONCEDE)
    assert stranger.ok("lobby")["matches"] == []


def test_unfinished_matches_are_listed_by_their_keys(server):
    french, prussian, _ = server.sit()
    held = [{"match": w.state["match"], "token": w.state["key"]} for w in (french, prussian)]
    found = server.wire().ok("status", matches=[*held, {"match": "x", "token": "y"}])["matches"]
    assert [(m["seat"], m["your_turn"]) for m in found] == [("french", True), ("prussian", False)]


def test_two_people_share_one_connection(server):
    created, screen = server.create(battle(fog=True)), server.wire()
    for seat in ("french", "prussian"):
        screen.ok("join", match=created["match"], token=created["invites"][seat])
        screen.pass_turn()
    assert screen.state["view"]["turn"] == 2
    assert {piece["side"] for piece in screen.state["view"]["pieces"]} == {"prussian"}
    screen.ok("leave")
    assert screen.refused("legal") == "not_joined"


def test_the_table_shows_who_is_there(server):
    french, prussian, _ = server.sit()
    assert chair(french, "prussian")["present"] and french.state["table"]["spectators"] == 1
    prussian.close()
    french.until(lambda: not french.state["table"]["seats"][1]["present"])
    assert chair(french, "prussian")["taken"]


def test_chat_reaches_only_those_it_is_for_and_is_kept(server):
    french, prussian, spectator = server.sit()
    french.ok("chat", text="<b>Bonjour</b> 👩‍✈️")
    french.ok("chat", text="left flank", to="side")
    spectator.ok("chat", text="mind the left")
    assert heard(prussian) == ["<b>Bonjour</b> 👩‍✈️"]
    assert heard(french)[1:] == ["left flank"] and heard(spectator)[1:] == ["mind the left"]
    for wire in (french, prussian, spectator):
        assert [line["text"] for line in wire.rejoin()["chat"]] == heard(wire)
    for text in (" ", "x" * 501, "\x1b[2J"):
        assert french.refused("chat", text=text) == "invalid"


def test_a_draw_needs_both_sides(server):
    french, prussian, spectator = server.sit()
    assert prussian.refused("draw", action="accept") == "invalid"
    assert spectator.refused("draw", action="offer") == "forbidden"
    french.ok("draw", action="offer")
    assert french.refused("draw", action="accept") == "invalid"
    prussian.ok("draw", action="decline")
    assert french.catch_up()["table"]["draw_offer"] is None
    french.ok("draw", action="offer")
    assert prussian.catch_up()["table"]["draw_offer"] == "french"
    prussian.ok("draw", action="accept")
    assert french.catch_up()["result"]["winner"] is None


def test_an_offer_lapses_with_the_turn(server):
    french, prussian, _ = server.sit()
    french.ok("draw", action="offer")
    french.pass_turn(), prussian.catch_up(), prussian.pass_turn()
    assert prussian.catch_up()["table"]["draw_offer"] is None
    assert prussian.refused("draw", action="accept") == "invalid"


def test_a_computer_declines_a_draw(server):
    french, _ = server.sit(seats={"prussian": "random"})
    french.ok("draw", action="offer")
    assert heard(french) == ["The offer is declined."] and french.state["result"] is None


def test_a_rematch_swaps_the_sides_and_gives_each_only_his_own_invite(serve):
    french, prussian, _ = serve(seeds=secret_seed).sit()
    assert french.refused("rematch") == "forbidden"
    french.order(CONCEDE)
    first = french.ok("rematch")
    assert prussian.catch_up()["table"]["rematch"]
    second = prussian.ok("rematch", swap=False)
    assert first["match"] == second["match"] == Link.parse(first["link"]).match
    old_hash = french.state["seed_hash"]
    for wire, invite, side in ((french, first, "prussian"), (prussian, second, "french")):
        assert wire.ok("join", match=invite["match"], token=invite["token"])["side"] == side
    assert french.state["seed_hash"] != old_hash and prussian.awaited


def test_team_mates_each_command_their_own_formations(server):
    chief, prussian, wing, _ = server.sit(seats={"wing": "human"}, formations={"wing": ["bellac"]})
    while chief.catch_up()["view"]["phase"] != "movement":
        next(wire for wire in (chief, wing) if wire.catch_up() and wire.awaited).order(END)
    assert prussian.catch_up()["waiting_for"] == ["french"]
    assert chief.refuses(move("horse", 2, 4)) == wing.refuses(move("foot", 2, 2)) == "illegal"
    assert wing.refused("draw", action="offer") == "forbidden"
    wing.order(move("horse", 2, 4))
    chief.catch_up(), chief.order(END)
    assert wing.catch_up()["waiting_for"] == ["wing"]


def test_the_referee_runs_both_sides_with_dice_from_the_table(server):
    seats = {"french": "referee", "prussian": "referee"}
    referee, spectator = server.sit(face_to_face(fog=True), seats=seats)
    assert referee.piece("fusiliers")["at"] == [14, 0]
    referee.pass_to("fire")
    assert ATTACK in referee.ok("legal", piece="foot")["orders"]
    assert referee.ok("preview", order=ATTACK)["odds"]
    dice = []
    while (reply := referee.ask("order", seq=referee.state["seq"], order=ATTACK, dice=dice)).get(
        "code"
    ):
        assert reply["code"] == "dice" and "needs a d" in reply["message"]
        dice.append(3)
    referee.catch_up(), referee.order(CONCEDE)
    record = Record.from_bytes(spectator.ok("record")["text"].encode())
    assert [roll.value for s in record.steps if s.dice_entered for roll in s.rolls] == dice
    assert spectator.ok("report")["dice"]["entered"] == 1


def test_the_referee_is_offered_his_own_acts_and_the_casualties_at_any_time(server):
    referee, _ = server.sit(scenario="harrow-ford", seats={"referee": "human"})[-2:]
    offered = [template["order"]["type"] for template in referee.ok("legal")["templates"]]
    assert "change_weather" in offered
    report = referee.ok("report")
    assert report["result"] is None and report["casualties"]["rows"]
