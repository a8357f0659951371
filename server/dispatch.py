"""Reading a connection's requests, and giving each exactly one reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from attrs import frozen
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from client_protocol import requests
from client_protocol.codec import parse_json
from client_protocol.replies import Error, Reply
from client_protocol.table import RequestId
from client_protocol.wire import read_request, request_id
from rules.errors import Malformed, MarechalError
from server.answers import after, before, joining, playing, table_talk
from server.errors import Internal, RateLimited, StorageError
from server.logs import log, log_failure
from server.session import Session

_BYTES_PER_REQUEST = 2**16
"""A large frame counts against the rate as one more request for each so many bytes."""
_MOST_ASIDE = 4
_TURN = 8
"""After so many requests in a row, other connections are let in."""
_LONGEST_MESSAGE = 20_000


@frozen
class Answer:
    give: Callable[[Session, Any], Awaitable[Reply | None]]
    cost: int = 1
    """As how many requests it counts against the rate."""
    aside: bool = False
    """Whether it is so slow that later requests may overtake it."""


ANSWERS: dict[type[requests.Request], Answer] = {
    requests.Hello: Answer(before.hello),
    requests.ListScenarios: Answer(before.scenarios, 5),
    requests.Describe: Answer(before.describe, 50),
    requests.AskRule: Answer(before.rule),
    requests.ListOpenMatches: Answer(before.lobby, 5),
    requests.AskStatus: Answer(before.status, 10),
    requests.Create: Answer(before.create, 20),
    requests.Join: Answer(joining.join, 5),
    requests.Leave: Answer(joining.leave),
    requests.Legal: Answer(playing.legal),
    requests.AskPreview: Answer(playing.preview),
    requests.GiveOrder: Answer(playing.order),
    requests.AskHistory: Answer(playing.history, 20),
    requests.AskAdvice: Answer(playing.advice, 50, aside=True),
    requests.AskSnapshot: Answer(playing.snapshot, 2),
    requests.Chat: Answer(table_talk.chat, 20),
    requests.Draw: Answer(table_talk.draw, 20),
    requests.Rematch: Answer(table_talk.rematch, 20),
    requests.AskReport: Answer(after.report, 50, aside=True),
    requests.AskReplay: Answer(after.replay, 50, aside=True),
    requests.AskRecord: Answer(after.record, 50),
    requests.OpenRecord: Answer(after.open_record),
}


async def converse(connection: ServerConnection, session: Session) -> None:
    aside: set[asyncio.Task[None]] = set()
    served = 0
    try:
        while True:
            await _serve(session, await connection.recv(), aside)
            served += 1
            if session.outbox.is_busy():
                await session.outbox.drain()
            elif served % _TURN == 0:
                await asyncio.sleep(0)
    except ConnectionClosed:
        return
    finally:
        for task in aside:
            task.cancel()
        session.leave()


async def _serve(session: Session, frame: str | bytes, aside: set[asyncio.Task[None]]) -> None:
    id = None
    try:
        try:
            if not isinstance(frame, str):
                raise Malformed("requests are text frames")
            data = parse_json(frame)
            id = request_id(data)
        finally:
            session.allowance.spend(1 + len(frame) // _BYTES_PER_REQUEST)
        request = read_request(data, session.services.settings.nesting)
        answer = ANSWERS[type(request)]
        if answer.cost > 1:
            session.allowance.spend(answer.cost - 1)
        if answer.aside and len(aside) >= _MOST_ASIDE:
            raise RateLimited(f"wait for one of the {_MOST_ASIDE} slow requests already made")
    except Exception as error:
        _refuse(session, id, error)
        return
    if answer.aside:
        task = asyncio.create_task(_answer(session, answer, request))
        aside.add(task)
        task.add_done_callback(aside.discard)
        await asyncio.sleep(0)  # It must see the session as it is before the next request.
    else:
        await _answer(session, answer, request)


async def _answer(session: Session, answer: Answer, request: requests.Request) -> None:
    try:
        if reply := await answer.give(session, request):
            session.reply(reply)
    except Exception as error:
        _refuse(session, request.id, error)


def _refuse(session: Session, id: RequestId | None, error: Exception) -> None:
    match = session.place[0].id if session.place else None
    if isinstance(error, StorageError):
        log("storage_failed", logging.ERROR, match=match, cause=str(error))
    if not isinstance(error, MarechalError):
        log_failure("request_failed", match=match)
        error = Internal()
    session.services.metrics.errors.labels(error.code).inc()
    session.reply(Error(id=id, code=error.code, message=str(error)[:_LONGEST_MESSAGE]))
