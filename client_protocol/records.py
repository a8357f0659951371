"""Match records: the scenario, the tables in force, and every order with its events."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson
from attrs import evolve, frozen

from client_protocol.codec import Codec, codec_for, parse_json
from client_protocol.scenarios import scenario_from_document
from rules.common_orders import Adjudicate
from rules.dice import SeededDice, seed_hash
from rules.errors import Malformed, MarechalError
from rules.events import MatchEnded
from rules.match import Match, Step
from rules.scenario import Scenario
from rules.seats import Seat
from rules.section import keyword
from rules.tables import as_document

FORMAT = 1
MAX_BYTES = 256 * 2**20
_KIND = "marechal-record"
_PLAIN = Codec()


class BadRecord(MarechalError):
    code = "bad_record"


@frozen(kw_only=True)
class Heading:
    """All of a record but its steps."""

    kind: str = _KIND
    format: int = FORMAT
    rules: str
    rules_version: int
    scenario: dict[str, Any]
    tables: dict[str, Any]
    seats: tuple[Seat, ...]
    players: dict[str, str]
    """Who sat in each seat: "human", or a commander's name."""
    seed_hash: str
    seed: str | None
    """None while it is secret."""

    @staticmethod
    def of(match: Match[Any], seed: str, players: dict[str, str]) -> "Heading":
        scenario = match.scenario
        return Heading(
            rules=scenario.rules.name,
            rules_version=scenario.rules.version,
            scenario={k: v for k, v in scenario.document.items() if keyword(k) != "tables"},
            tables=as_document(scenario.tables),
            seats=tuple(seat for seat in match.state.seats if not seat.delegated_by),
            players=players,
            seed_hash=seed_hash(seed),
            seed=seed,
        )

    def open_scenario(self) -> Scenario:
        """The scenario under the record's own tables, whatever today's are."""
        return scenario_from_document(self.scenario | {"tables": self.tables})


@frozen
class Record:
    heading: Heading
    steps: tuple[Step, ...]

    @staticmethod
    def of(match: Match[Any], seed: str, players: dict[str, str]) -> "Record":
        return Record(Heading.of(match, seed, players), tuple(match.steps))

    def replay(self, viewers: Sequence[str] = ()) -> Iterator[Match[Any]]:
        """The same match object after each step in turn. Nothing is decided again."""
        heading = self.heading
        dice = SeededDice(heading.seed or "")
        match = Match.resume(heading.open_scenario(), dice, (), heading.seats, viewers)
        for number, step in enumerate(self.steps):
            try:
                match.replay(step)
            except Exception as error:  # A damaged event can fail in any way.
                raise BadRecord(f"step {number} does not fit its match: {error!r}") from error
            yield match

    def open(self, viewers: Sequence[str] = ()) -> Match[Any]:
        """The match as the record leaves it, ready to go on."""
        *_, match = self.replay(viewers)
        return match

    def to_json(self) -> dict[str, Any]:
        codec = codec_for(self.heading.open_scenario().rules)
        return {**_PLAIN.dump(self.heading), "steps": [codec.dump(step) for step in self.steps]}

    def to_bytes(self) -> bytes:
        return orjson.dumps(self.to_json())

    @staticmethod
    def from_json(data: Any) -> "Record":
        heading = read_heading(data)
        codec = codec_for(heading.open_scenario().rules)
        try:
            steps = codec.load(data.get("steps"), tuple[Step, ...])
        except Malformed as error:
            raise BadRecord(f"the record's steps are damaged: {error}") from None
        if not steps:
            raise BadRecord("the record has no steps, not even its opening")
        return Record(heading, steps)

    @staticmethod
    def from_bytes(content: bytes) -> "Record":
        try:
            # An editor may have saved it with a byte-order mark, or as UTF-16.
            data = parse_json(content.decode(json.detect_encoding(content)))
        except (Malformed, UnicodeDecodeError) as error:
            raise BadRecord(f"not a record, or one that is cut short ({error})") from None
        return Record.from_json(data)


def read_heading(data: Any) -> Heading:
    if not isinstance(data, dict) or data.get("kind") != _KIND:
        raise BadRecord("not a Marechal record")
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise BadRecord(f"record format {version} needs a newer Marechal; this one reads {FORMAT}")
    try:
        return _PLAIN.load({key: value for key, value in data.items() if key != "steps"}, Heading)
    except Malformed as error:
        raise BadRecord(f"the record's heading is damaged: {error}") from None


def read_record(path: str | Path) -> Record:
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadRecord(f"a record is at most {MAX_BYTES >> 20} MiB")
        return Record.from_bytes(content)
    except OSError as error:
        raise BadRecord(f"{path}: {error.strerror}") from None
    except MarechalError as error:
        raise BadRecord(f"{path}: {error}") from None


@frozen
class Verdict:
    holds: bool
    message: str


def verify(record: Record) -> Verdict:
    """Decide every order again, and compare its dice and events with the record's."""
    heading, scenario = record.heading, record.heading.open_scenario()
    if heading.seed is None:
        return Verdict(False, "the record has no seed, so its dice cannot be checked")
    if seed_hash(heading.seed) != heading.seed_hash:
        return Verdict(False, "the seed does not match the hash that was published at the start")
    fault = _first_fault(record, scenario, heading.seed)
    notes = []
    if heading.rules_version != scenario.rules.version:
        then, now = heading.rules_version, scenario.rules.version
        notes.append(f"the rules have changed since it was played (version {then}, now {now})")
    if entered := sum(step.dice_entered for step in record.steps):
        notes.append(f"orders whose dice the referee entered: {entered}")
    if not any(isinstance(event, MatchEnded) for event in record.steps[-1].events):
        notes.append("the match is unfinished")
    found = fault or f"the record holds: {len(record.steps) - 1} orders checked"
    return Verdict(fault is None, "; ".join((found, *notes)))


def _first_fault(record: Record, scenario: Scenario, seed: str) -> str | None:
    match = Match.begin(scenario, SeededDice(seed), record.heading.seats)
    if match.steps[0] != record.steps[0]:
        return "the opening differs from the record"
    for number, step in enumerate(record.steps[1:], 1):
        if step.order is None:
            return f"step {number} has no order"
        try:
            if step.seat is None and isinstance(step.order, Adjudicate):
                again = match.adjudicate(step.order.winner, step.order.reason)
            else:
                dice = [roll.value for roll in step.rolls] if step.dice_entered else None
                again = match.submit(step.seat or "", step.order, dice=dice)
        except MarechalError as error:
            return f"step {number} ({step.order.type}) is refused: {error}"
        if evolve(again, reason=step.reason) != step:
            what = "dice" if again.rolls != step.rolls else "events"
            return f"step {number} ({step.order.type}) gives other {what} than the record's"
    return None
