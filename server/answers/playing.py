"""Requests about the match in hand."""

from typing import Any

import attrs

from client_protocol import replies, requests
from client_protocol.snapshots import scenario_document, write_snapshot
from rules import limits
from rules.common_orders import Undo
from rules.errors import Illegal, MarechalError, OutOfTurn
from rules.events import Report
from rules.match import Match, Step
from rules.orders import Order, Preview
from rules.view import View
from server.errors import Forbidden, OverLimit, Stale, TimeUp
from server.room import Room
from server.session import Session


async def legal(session: Session, request: requests.Legal) -> replies.Orders:
    room, guest = session.joined()
    return await room.consult(lambda match: _offers(room, match, guest.seat, request))


def _offers(
    room: Room, match: Match[Any], seat: str | None, request: requests.Legal
) -> replies.Orders:
    offers = replies.Orders(id=request.id, orders=[], labels=[], templates=[], pieces=[], names=[])
    if request.piece is not None:
        match.scenario.start.piece(request.piece)
    listed: set[Order[Any]] = set()
    for view in _views_of(room, match, seat):
        # The referee acts for several seats, which all may end the phase.
        orders = [
            order for order in view.orders(request.piece) if not listed or order not in listed
        ]
        if view.seat.name != seat:
            listed.update(orders)
        offers.orders.extend(map(room.codec.dump, orders))
        offers.labels.extend(order.label(view.state) for order in orders)
        offers.templates.extend(view.templates(request.piece))
        offers.pieces.extend(view.pieces())
    offers.names.extend(match.scenario.start.piece(id).name for id in offers.pieces)
    return offers


def _views_of(room: Room, match: Match[Any], seat: str | None) -> list[View[Any]]:
    if seat is None:
        return []
    own = match.view(seat)
    if own.seat.side is None:
        return [own, *map(match.view, match.waiting_for)]
    return [] if room.sitting.stood_in_for(own.seat.side) else [own]


async def preview(session: Session, request: requests.AskPreview) -> replies.Previewed:
    room, seat = session.seated()
    order = _read_order(session, room, request.order)

    def look(match: Match[Any]) -> Preview:
        if isinstance(order, Undo) and not match.can_undo(seat):
            raise Illegal("nothing to undo")
        return match.acting_view(seat, order).preview(order)

    seen = await room.consult(look)
    return replies.Previewed(id=request.id, **attrs.asdict(seen, recurse=False))


def _read_order(session: Session, room: Room, data: dict[str, Any]) -> Order[Any]:
    order = room.codec.order(data)
    if order.type == "delegate":
        session.services.roster.spec(getattr(order, "commander", ""))
    return order


async def order(session: Session, request: requests.GiveOrder) -> None:
    room, seat = session.seated()
    given = _read_order(session, room, request.order)
    if len(request.reason) > limits.NOTE:
        raise MarechalError(f"a reason is at most {limits.NOTE} characters")

    def act(match: Match[Any]) -> Step:
        return match.submit(seat, given, request.reason, request.dice)

    def acknowledge() -> None:
        session.reply(replies.Accepted(id=request.id, seq=request.seq))

    async with room.lock:
        side, ledger = session.joined()[1].side, room.ledger
        if ledger.repeats_last(seat, request.seq, given):
            acknowledge()
            return
        if request.seq != ledger.seq(seat):
            raise Stale(f"the next order's `seq` is {ledger.seq(seat)}, not {request.seq}")
        if room.sitting.clocks:
            await _check_time(room, side, given)
        most = session.services.settings.orders_per_match
        if ledger.steps > most and not given.ends_phase and given.type != "concede":
            raise OverLimit(f"a match holds at most {most} orders; end the phase or concede")
        await room.play(act, acknowledge)


async def _check_time(room: Room, side: str | None, order: Order[Any]) -> None:
    late = await room.call_time()
    if side in late and room.match.result:
        raise TimeUp("your time has run out")
    if room.sitting.stood_in_for(side) and order.type != "concede":
        raise TimeUp("your time has run out, and a computer plays the rest of this turn")


async def history(session: Session, request: requests.AskHistory) -> replies.History | None:
    room, guest = session.joined()
    viewer, cursor = guest.viewer, room.ledger.cursors[guest.viewer]
    if not 0 <= request.since <= cursor:
        raise MarechalError(f"`since` is from 0 to this seat's cursor, {cursor}")
    recent = list(room.ledger.recent[viewer])
    if (skipped := request.since - (cursor - len(recent))) >= 0:
        return replies.History(id=request.id, cursor=cursor, events=recent[skipped:])
    seen: list[Report] = []
    async with room.replayed([viewer], lambda match: seen.extend(match.reports[viewer])):
        session.reply(
            replies.History(id=request.id, cursor=len(seen), events=seen[request.since :])
        )
    return None


async def advice(session: Session, request: requests.AskAdvice) -> replies.Advice:
    room, seat = session.seated()
    awaited = room.match.waiting_for
    if session.joined()[1].side is None and awaited:
        seat = awaited[0]
    if seat not in awaited:
        raise OutOfTurn(f"the match is not waiting for `{seat}`")
    proposals = await session.services.staff.advise(room, seat, request.commander)
    return replies.Advice(id=request.id, proposals=proposals)


async def snapshot(session: Session, request: requests.AskSnapshot) -> replies.Snapshot:
    room, seat = session.seated()
    side = session.joined()[1].side
    if side is None:
        raise Forbidden("a commander cannot play the referee's seat")

    def write(match: Match[Any]) -> replies.Snapshot:
        # Out of turn, the state would tell which phase the enemy is in.
        if seat not in match.waiting_for:
            raise OutOfTurn(f"the match is not waiting for `{seat}`")
        scenario = scenario_document(match.scenario, side) if request.scenario else None
        state = write_snapshot(match.view(seat).state)
        return replies.Snapshot(id=request.id, scenario=scenario, state=state)

    return await room.consult(write)
