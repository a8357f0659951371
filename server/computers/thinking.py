"""What a worker process does for a computer seat or for advice. It is sent a view, and no dice."""

import pickle
from functools import lru_cache
from random import Random
from typing import Any

from attrs import frozen

from ai.commander import Commander, as_decision
from ai.registry import load_commander
from client_protocol.codec import codec_for
from client_protocol.contents import Json, Proposal
from client_protocol.snapshots import own_fields, state_with
from rules import limits
from rules.errors import Illegal
from rules.scenario import Scenario
from rules.seats import Seat
from rules.view import View
from server.documents import Battle, read_document

_MOST_PROPOSALS = 2000
_MOST_IN_OFFICE = 32

_in_office: dict[str, tuple[Commander, Random]] = {}
"""This worker's commanders, with the one who has been idle longest first."""


@frozen
class Question:
    """A view, without what it shares with its scenario, and who is to think about it."""

    commander: str
    document: bytes
    seat: Seat
    fields: bytes
    seconds: float

    @staticmethod
    def of(commander: str, battle: Battle, view: View[Any], seconds: float) -> "Question":
        fields = pickle.dumps(own_fields(view.state), pickle.HIGHEST_PROTOCOL)
        return Question(commander, battle.document, view.seat, fields, seconds)

    def view(self) -> View[Any]:
        return View(state_with(_scenario(self.document), pickle.loads(self.fields)), self.seat)


@lru_cache(maxsize=16)
def _scenario(document: bytes) -> Scenario:
    return read_document(document)


def prepare(document: bytes) -> None:
    _scenario(document)


def dismiss(commander: Commander) -> None:
    """A commander that is a program has a process to end."""
    if close := getattr(commander, "close", None):
        close()


def _appointed(appointment: str, commander: str) -> tuple[Commander, Random]:
    held = _in_office.pop(appointment, None) or (load_commander(commander), Random())
    _in_office[appointment] = held
    if len(_in_office) > _MOST_IN_OFFICE:
        dismiss(_in_office.pop(next(iter(_in_office)))[0])
    return held


def _limited(commander: Commander, seconds: float) -> Commander:
    if hasattr(commander, "time_limit"):
        commander.time_limit = seconds
    return commander


def decide(appointment: str, question: Question) -> tuple[Json, str]:
    """An order and its reason. The same `appointment` is the same commander, with his memory."""
    commander, random = _appointed(appointment, question.commander)
    view = question.view()
    decision = as_decision(_limited(commander, question.seconds).decide(view, random))
    order: Json = codec_for(view.state.scenario.rules).dump(decision.order)
    return order, str(decision.reason)[: limits.NOTE]


def advise(question: Question) -> tuple[Proposal, ...]:
    """The rest of the phase, played out in the seat's imagination."""
    commander = _limited(load_commander(question.commander), question.seconds)
    try:
        return _proposals(commander, question.view(), Random())
    finally:
        dismiss(commander)


def _proposals(commander: Commander, real: View[Any], random: Random) -> tuple[Proposal, ...]:
    seat, codec = real.seat.name, codec_for(real.state.scenario.rules)
    match, moment = real.imagine(random.getrandbits(64)), (real.state.turn, real.state.phase)
    proposals: list[Proposal] = []
    view = real
    while view.is_awaited and (view.state.turn, view.state.phase) == moment:
        decision = as_decision(commander.decide(view, random))
        if decision.order.ends_phase or len(proposals) == _MOST_PROPOSALS:
            break
        try:
            label = decision.order.label(view.state)
            match.submit(seat, decision.order)
        except Illegal:
            break
        reason = str(decision.reason)[: limits.NOTE]
        proposals.append(Proposal(codec.dump(decision.order), label, reason))
        view = match.view(seat)
    return tuple(proposals)
