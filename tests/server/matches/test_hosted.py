"""A step changes nothing until the store has it."""

import asyncio
import threading

from client_protocol.records import Record, verify
from server.errors import StorageError
from tests.server.harness import PATIENCE
from tests.server.lane import ATTACK, CONCEDE, face_to_face


def test_an_attack_is_unseen_while_it_is_stored_and_spends_no_dice_if_that_fails(
    serve, monkeypatch
):
    # A match that has once been slow is read under its lock, and the second tab would wait.
    monkeypatch.setattr("server.matches.pacing._CALLS_ON_PROBATION", 0)
    server = serve()
    french, prussian, _ = server.sit(face_to_face())
    french.pass_to("fire")
    second_tab, seen = server.again(french), prussian.catch_up()["cursor"]
    offered = second_tab.ok("legal", piece="foot")["orders"]
    assert ATTACK in offered
    storing, looked = threading.Event(), threading.Event()

    async def fail_slowly(change):
        storing.set()
        await asyncio.to_thread(looked.wait, PATIENCE)
        raise StorageError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(server.services.store, "change", fail_slowly)
        french.send("order", seq=french.state["seq"], order=ATTACK)
        assert storing.wait(PATIENCE)
        meanwhile = second_tab.ok("legal", piece="foot")["orders"]
        looked.set()
        assert french.reply()["code"] == "storage"
    assert meanwhile == offered and prussian.catch_up()["cursor"] == seen
    french.order(ATTACK), french.order(CONCEDE)
    record = Record.from_bytes(french.ok("record")["text"].encode())
    assert record.steps[-2].rolls and verify(record).holds
