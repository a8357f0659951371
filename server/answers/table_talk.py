"""Chat, draws and rematches."""

from typing import Literal

from attrs import evolve

from client_protocol import replies, requests
from client_protocol.links import Link
from client_protocol.table import HUMAN, Line
from rules import limits
from rules.errors import MarechalError, OutOfTurn
from rules.seats import REFEREE
from server import tokens
from server.audience import EVERYONE
from server.errors import Forbidden
from server.room import Room
from server.session import Session
from server.sitting import has_controls
from server.tokens import Use


async def chat(session: Session, request: requests.Chat) -> None:
    room, guest = session.joined()
    text = request.text.strip()
    if not 0 < len(text) <= limits.NOTE or has_controls(text):
        raise MarechalError(f"a line is 1 to {limits.NOTE} characters, with no control character")
    async with room.lock:
        to: Literal["all", "side", "spectators"] = request.to
        if guest.seat is None and (to == "side" or room.match.result is None):
            to = "spectators"
        nickname = room.sitting.taken.get(guest.seat or "", guest.nickname)
        line = Line(
            kind="chat",
            seat=guest.seat,
            nickname=nickname,
            to=to,
            text=text,
            turn=room.sitting.turn,
        )
        audience = EVERYONE if to == "all" else guest.viewer
        most = session.services.settings.lines_per_match
        await session.services.store.add_line(room.id, audience, line, most)
        session.reply(replies.Ok(id=request.id))
        room.audience.say(line, audience)


async def draw(session: Session, request: requests.Draw) -> None:
    room, seat = session.seated()
    if seat not in room.battle.scenario.side_names:
        raise Forbidden("only a side's main seat can offer, accept or decline a draw")
    enemy = room.battle.scenario.enemy_of(seat)

    def acknowledge() -> None:
        session.reply(replies.Ok(id=request.id))

    async with room.lock:
        await room.call_time()
        if room.match.result:
            raise OutOfTurn("the match is over")
        offered = room.sitting.draw_offer == enemy
        if request.action != "offer" and not offered:
            raise MarechalError("the other side has not offered a draw")
        if offered and request.action != "decline":
            await room.play(lambda match: match.adjudicate(None, "A draw was agreed."), acknowledge)
        elif room.terms.players[enemy] != HUMAN:
            acknowledge()
            line = Line(kind="notice", text="The offer is declined.", turn=room.sitting.turn)
            room.audience.say(line, seat)
        else:
            offer = seat if request.action == "offer" else None
            await room.arrange(evolve(room.sitting, draw_offer=offer))
            acknowledge()
            room.show_table()


async def rematch(session: Session, request: requests.Rematch) -> None:
    room, seat = session.seated()
    async with room.lock:
        if room.match.result is None:
            raise Forbidden("a rematch comes after the end")
        made = room.sitting.rematch
        if made is None or await session.services.store.find(made) is None:
            made = await _make_rematch(session, room, request.swap)
        new_seat = _opposite(room, seat) if room.sitting.swapped else seat
        async with session.services.lobby.visit(made) as new, new.lock:
            if new_seat in new.sitting.taken:
                raise Forbidden("your seat in the rematch is already taken")
            token, invite = tokens.issue(Use.INVITE, new_seat)
            await new.arrange(new.sitting, invite)
        link = str(Link(session.address, made, token))
        session.reply(replies.Invited(id=request.id, match=made, token=token, link=link))
        room.show_table()


async def _make_rematch(session: Session, room: Room, swap: bool) -> str:
    terms = evolve(room.terms, open=False, rules_version=room.battle.scenario.rules.version)
    swap = swap and not any(seat.formations for seat in terms.seats)
    if swap:
        terms = evolve(terms, players={s: terms.players[_opposite(room, s)] for s in terms.players})
    made = await session.services.lobby.create(room.battle, terms, session.client)
    await room.arrange(evolve(room.sitting, rematch=made.id, swapped=swap))
    return made.id


def _opposite(room: Room, seat: str) -> str:
    return seat if seat == REFEREE else room.battle.scenario.enemy_of(seat)
