"""Requests from the start page."""

import asyncio
import hmac
from functools import cache
from importlib.metadata import version

from client_protocol import replies, requests
from client_protocol.contents import MatchStatus, OpenMatch
from client_protocol.links import Link
from client_protocol.records import BadRecord
from client_protocol.table import HUMAN
from rules.seats import REFEREE
from server import tokens
from server.clocks import check_clock
from server.computers.roster import Roster
from server.documents import Battle
from server.errors import BadPassword, OverLimit
from server.manual import rule_text
from server.session import Session
from server.sitting import Terms, seats_wanted
from server.store import Store

_MOST_LISTED = 100


@cache
def _release() -> str:
    return version("marechal")


async def hello(session: Session, request: requests.Hello) -> replies.Welcome:
    services = session.services
    return replies.Welcome(
        id=request.id,
        version=_release(),
        password_required=bool(services.settings.password),
        commanders=await asyncio.to_thread(lambda: services.roster.summaries),
        frame_bytes=services.settings.frame_bytes,
        address=session.address,
    )


async def scenarios(session: Session, request: requests.ListScenarios) -> replies.Scenarios:
    found, rules = await session.services.catalogue.listing()
    return replies.Scenarios(id=request.id, scenarios=found, rules=rules)


async def describe(session: Session, request: requests.Describe) -> replies.Described:
    summary, svg = await session.services.catalogue.describe(request.scenario, request.text)
    return replies.Described(id=request.id, scenario=summary, svg=svg)


async def rule(session: Session, request: requests.AskRule) -> replies.RuleText:
    title, text = rule_text(request.rules, request.number)
    return replies.RuleText(id=request.id, title=title, text=text)


async def lobby(session: Session, request: requests.ListOpenMatches) -> replies.OpenMatches:
    matches = tuple(
        OpenMatch(
            match=stored.id,
            title=stored.terms.title,
            rules=stored.terms.rules,
            turn=stored.sitting.turn,
            fog=stored.terms.fog,
            clock=stored.terms.clock,
            seats=stored.sitting.chairs(stored.terms, session.services.lobby.present(stored.id)),
        )
        for stored in await session.services.store.open_matches(_MOST_LISTED)
    )
    return replies.OpenMatches(id=request.id, matches=matches)


async def status(session: Session, request: requests.AskStatus) -> replies.Statuses:
    if len(request.matches) > _MOST_LISTED:
        raise OverLimit(f"ask about at most {_MOST_LISTED} matches at once")
    found = [await _status(session.services.store, held) for held in request.matches]
    return replies.Statuses(id=request.id, matches=tuple(filter(None, found)))


async def _status(store: Store, held: requests.HeldKey) -> MatchStatus | None:
    opens = await store.find_pass(held.match, tokens.digest(held.token))
    try:
        stored = opens and await store.find(held.match)
    except BadRecord:
        return None  # Joining it says what is wrong, and the other matches are still listed.
    if not opens or not stored:
        return None
    return MatchStatus(
        match=stored.id,
        title=stored.terms.title,
        rules=stored.terms.rules,
        seat=opens.seat or None,
        turn=stored.sitting.turn,
        # An unused invite is in the hands of whoever made the match, who may be the enemy.
        your_turn=opens.use is tokens.Use.KEY and opens.seat in stored.sitting.waiting,
        result=stored.sitting.result,
    )


async def create(session: Session, request: requests.Create) -> replies.Created:
    services = session.services
    wanted, given = tokens.digest(services.settings.password), tokens.digest(request.password)
    if services.settings.password and not hmac.compare_digest(wanted, given):
        raise BadPassword("this server needs the host's password to create a match")
    battle = await services.catalogue.battle(request.scenario, request.text, request.fog)
    terms = terms_wanted(request, battle, services.roster)
    made = await services.lobby.create(battle, terms, session.client)
    return replies.Created(
        id=request.id,
        match=made.id,
        invites=made.invites,
        watch=made.watch,
        links={seat: str(Link(session.address, made.id, t)) for seat, t in made.invites.items()},
        watch_link=str(Link(session.address, made.id, made.watch)),
    )


def terms_wanted(request: requests.Create, battle: Battle, roster: Roster) -> Terms:
    scenario, clock = battle.scenario, request.clock
    seats, players = seats_wanted(request, scenario)
    for player in players.values():
        if player not in (HUMAN, REFEREE):
            roster.spec(player)
    if clock:
        check_clock(clock)
        roster.spec(clock.stand_in)
    return Terms(
        title=scenario.title,
        rules=scenario.rules.name,
        rules_version=scenario.rules.version,
        fog=scenario.fog,
        seats=seats,
        players=players,
        clock=clock,
        open=request.open,
        seed="",
    )
