"""Bad input, limits, and clients that are slow or gone."""

import asyncio
import gc
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from server.guards import client_address, origin_allowed
from server.room import Room
from server.settings import Settings
from tests.server.harness import eventually
from tests.server.lane import CONCEDE, END, UNDO, battle


@pytest.mark.parametrize(
    ("frame", "id", "words"),
    [
        ("{", None, "not JSON"),
        ("[]", None, "an object"),
        (b'{"id": 1, "type": "hello"}', None, "text frames"),
        ('{"type": "hello"}', None, "`id`"),
        ('{"id": true, "type": "hello"}', None, "`id`"),
        ('{"id": "a"}', "a", "`type`"),
        ('{"id": 1, "type": "helo"}', 1, "hello"),
        ('{"id": 1, "type": "hello", "more": 1}', 1, "more"),
        ('{"id": 1, "type": "history", "since": "0"}', 1, "since"),
        ('{"id": 1, "type": "order", "seq": 0.0, "order": {}}', 1, "seq"),
        ('{"id": 1, "type": "order", "seq": false, "order": {}}', 1, "seq"),
        ('{"id": 1, "type": "order", "seq": 0, "order": []}', 1, "order"),
        ('{"id": 1, "type": "chat", "text": "\\ud800"}', None, "not JSON"),
        ('{"id": 1, "type": "preview", "order": {"a": ' + "[" * 20 + "]" * 20 + "}}", 1, "nested"),
        ("[" * 100_000, None, "not JSON"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_frame_gets_its_cause_and_the_connection_stays_open(server, frame, id, words):
    wire = server.wire()
    wire.socket.send(frame)
    reply = wire.reply()
    assert (reply["id"], reply["code"]) == (id, "malformed") and words in reply["message"]
    assert wire.ok("lobby")


def test_a_frame_over_the_limit_closes_the_connection(serve):
    wire = serve(frame_bytes=1000).wire()
    with pytest.raises(ConnectionClosed) as closed:
        wire.ask("describe", text="x" * 1000)
    assert closed.value.rcvd.code == 1009


def test_the_rate_is_counted_over_all_of_a_client_s_connections(serve):
    server = serve(trusted=False, rate=0.001, burst=3)
    codes = [server.wire().ask("leave").get("code") for _ in range(5)]
    assert codes == [None] * 3 + ["rate_limited"] * 2


def test_a_client_s_connections_and_matches_are_limited_unless_it_is_trusted(serve):
    limits = {"connections_per_client": 2, "matches_per_client": 1}
    server = serve(trusted=False, **limits)
    first, second = server.wire(), server.wire()
    made = first.ok("create", text=battle())
    assert second.refused("create", text=battle()) == "limit"
    with pytest.raises(InvalidStatus, match="429"):
        server.wire()
    first.ok("join", match=made["match"], token=made["invites"]["french"]), first.order(CONCEDE)
    second.ok("create", text=battle())
    trusting = serve(matches=3, **limits)
    codes = [trusting.wire().ask("create", text=battle()).get("code") for _ in range(4)]
    assert codes == [None] * 3 + ["limit"]


def test_a_match_s_orders_and_chat_are_limited_but_it_can_always_be_ended(serve):
    french, *_ = serve(orders_per_match=2, lines_per_match=1).sit()
    french.order(END), french.order(UNDO), french.order(END), french.ok("chat", text="one")
    assert french.refuses(UNDO) == french.refused("chat", text="two") == "limit"
    french.order(CONCEDE)


def test_a_page_from_another_site_cannot_connect(server):
    with pytest.raises(InvalidStatus, match="403"):
        server.wire(origin="https://elsewhere.example")
    assert server.wire(origin=server.address.rstrip("/")).ok("lobby")


@pytest.mark.parametrize(
    ("origin", "host", "settings", "allowed"),
    [
        ("http://localhost:1", "localhost:1", {}, True),
        ("http://localhost:2", "localhost:1", {}, False),
        ("null", "localhost:1", {}, False),
        ("http://[", "localhost:1", {}, False),
        ("http://rebound.example:1", "rebound.example:1", {}, False),
        ("http://club.example:1", "club.example:1", {"host": "192.0.2.1"}, True),
        (
            "https://club.example",
            "127.0.0.1:1",
            {"public_url": "https://club.example:443/a/"},
            True,
        ),
        ("http://club.example", "127.0.0.1:1", {"public_url": "https://club.example/a/"}, False),
        ("https://friend.example", "127.0.0.1:1", {"origins": ("https://friend.example",)}, True),
    ],
)
def test_which_origins_are_allowed(origin, host, settings, allowed):
    assert origin_allowed(origin, host, Settings(**settings)) == allowed


def test_a_forwarded_address_is_believed_only_from_a_proxy_and_only_its_last_part():
    forwarded, proxied = ["198.51.100.1, 192.0.2.7"], Settings(behind_proxy=True)
    assert client_address("127.0.0.1", forwarded, Settings()) == "127.0.0.1"
    assert client_address("127.0.0.1", forwarded, proxied) == "192.0.2.7"
    assert client_address("2001:db8::1", [], proxied) == client_address("2001:db8::2", [], proxied)


def test_pages_come_from_a_table_with_a_strict_policy(server):
    page = server.get("/?from=somewhere")
    assert page.status == 200 and b"<html" in page.body.lower()
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert server.get("/", **{"If-None-Match": page.headers["ETag"]}).status == 304
    assert server.get("/healthz").body == b"ok\n" and server.get("/", "POST").status == 405
    for path in ("/../app.py", "/%2e%2e/app.py", "//etc/hostname", "/pictures/../x.svg", "/%00"):
        assert server.get(path).status == 404


def test_head_gets_no_body(server):
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert link.makefile("rb").read().endswith(b"\r\n\r\n")


def deaf_spectator(server, created):
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.connect(("127.0.0.1", server.port))
    wire = server.wire(sock=link, max_queue=1)
    wire.ok("join", match=created["match"], token=created["watch"])
    return wire


def test_a_spectator_who_stops_reading_is_dropped_and_nobody_waits(serve):
    server = serve(outbox_bytes=10_000)
    created = server.create()
    deaf_spectator(server, created)
    french = server.join(created, "french")
    (guest,) = (g for g in server.services.lobby._rooms[created["match"]].audience if not g.seat)
    # The kernel would take megabytes before the server's own buffer began to fill.
    link = guest.push.__self__._transport.get_extra_info("socket")
    link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    while french.state["table"]["spectators"]:
        french.order(END), french.order(UNDO), french.ok("chat", text="é" * 500)
    assert server.metric("connections_dropped_total") == 1


def test_sigterm_stops_the_server_even_with_a_client_that_does_not_read(launch):
    server = launch("serve", "--trusted")
    created = server.create(scenario="halle")
    deaf = deaf_spectator(server, created)
    for _ in range(40):
        deaf.send("join", match=created["match"], token=created["watch"])
    french = server.join(created, "french")
    with socket.create_connection(("127.0.0.1", server.port)):
        assert server.stop() == 0
    assert json.loads(server.log.read_text().splitlines()[-1])["event"] == "stopped"
    assert french.socket.close_code == 1001


def test_a_script_that_answers_no_ping_while_it_thinks_stays_connected(serve):
    server = serve(ping_seconds=0.02)

    async def script():
        async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as link:
            time.sleep(0.5)
            await link.send('{"id": 1, "type": "lobby"}')
            return json.loads(await link.recv())

    with ThreadPoolExecutor() as apart:
        assert apart.submit(asyncio.run, script()).result()["type"] == "lobby"


def rooms_of(server):
    gc.collect()
    store = server.services.store
    return [o for o in gc.get_objects() if type(o) is Room and o.house.store is store]


def test_finished_matches_leave_no_room_task_or_alarm_behind(serve):
    server, clock = serve(), {"kind": "days", "days": 1}
    wire = server.wire()
    tasks = server.metric("tasks")
    for _ in range(100):
        made = wire.ok("create", scenario="harrow-ford", clock=clock)
        for token in made["invites"].values():
            wire.ok("join", match=made["match"], token=token)
        wire.order(CONCEDE)
    wire.ok("leave")
    assert eventually(lambda: not rooms_of(server) and server.metric("tasks") <= tasks)
    assert not server.services.lobby._alarms and server.metric("matches_in_memory") == 0
    assert wire.rejoin()["result"]


def test_abandoned_lobbies_expire_and_a_slow_match_only_leaves_memory(serve):
    server = serve(idle_seconds=0.02, lobby_seconds=9000)
    slow, *_ = server.sit(clock={"kind": "days", "days": 3})
    begun = server.join(server.create(), "french")
    begun.order(END)
    wire = server.wire()
    abandoned = [wire.ok("create", scenario="harrow-ford") for _ in range(100)]
    server.hang_up()
    assert eventually(lambda: server.metric("matches_in_memory") == 0)
    server.pass_time(10_000), server.restart()
    wire = server.wire()
    held = [{"match": made["match"], "token": made["watch"]} for made in abandoned]
    assert eventually(lambda: not wire.ok("status", matches=held)["matches"])
    server.again(slow).order(END), server.again(begun).order(END)
