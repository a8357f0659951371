"""All of a view but its pieces."""

from typing import Any, Self

from attrs import define, field, frozen

from rules.command.state import COMMAND_PHASE
from rules.display.json_form import INLINE
from rules.display.saddle import InTheSaddle, draw_saddle
from rules.display.staff import StaffPicture, draw_staff
from rules.events import is_for
from rules.handicap import handicap_of
from rules.map.grid import Cell
from rules.match import Match
from rules.ruleset import Score, Situation
from rules.scenario import Scenario
from rules.state import ALL, State, side_of


@frozen
class ObjectivePicture:
    name: str
    at: Cell
    points: int
    held_by: str | None


@frozen
class SightingPicture:
    id: str
    at: Cell
    turn: int


@frozen(kw_only=True, slots=False)
class HeadingPicture:
    turn: int
    phase: str
    active: list[str]
    prompt: str
    time: str
    facts: tuple[tuple[str, str], ...]
    score: Score | None
    ways_to_win: list[str]
    objectives: list[ObjectivePicture]
    last_seen: list[SightingPicture]
    staff: StaffPicture | None = field(metadata=INLINE)
    """In a rule set that has the command rules."""
    in_the_saddle: InTheSaddle | None = field(metadata=INLINE)

    def flat(self) -> dict[str, Any]:
        """Its fields by the names that a client knows, not yet as JSON."""
        fields = self.__dict__.copy()
        for name in ("staff", "in_the_saddle"):
            if part := fields.pop(name):
                fields |= part.__dict__
        return fields


@define
class Parts:
    """What is costly to draw in a heading, and seldom changes."""

    situation: Situation
    objectives: list[ObjectivePicture]
    last_seen: list[SightingPicture]
    staff: StaffPicture | None
    saddle: InTheSaddle | None

    @classmethod
    def of(cls, known: State[Any], viewer: str) -> Self:
        viewer = side_of(viewer)
        return cls(
            known.scenario.rules.situation(known, viewer),
            draw_objectives(known, viewer),
            draw_last_seen(known, viewer),
            draw_staff(known, viewer),
            draw_saddle(known, viewer),
        )


def heading_of(match: Match[Any], known: State[Any], viewer: str, parts: Parts) -> HeadingPicture:
    in_turn = known.result is None and any(is_for(side_of(viewer), side) for side in known.active)
    prompt = parts.situation.prompt
    if parts.saddle and viewer != ALL:
        prompt = _prompt_in_the_saddle(parts.saddle, match.phase_as_seen(viewer)) or prompt
    return HeadingPicture(
        turn=known.turn,
        phase=match.phase_as_seen(viewer),
        active=list(known.active),
        prompt=prompt if in_turn else "",
        time=parts.situation.time,
        facts=(*_handicap(known.scenario), *parts.situation.facts),
        score=parts.situation.score,
        ways_to_win=list(parts.situation.ways_to_win),
        objectives=parts.objectives,
        last_seen=parts.last_seen,
        staff=parts.staff,
        in_the_saddle=parts.saddle,
    )


def _handicap(scenario: Scenario) -> list[tuple[str, str]]:
    """The battle's title names it too, but a narrow screen has no room for that."""
    if (handicap := handicap_of(scenario)) is None:
        return []
    return [("Handicap", f"{scenario.side(handicap.side).title} at {handicap.strength}%")]


def _prompt_in_the_saddle(shown: InTheSaddle, phase: str) -> str:
    if shown.saddle.status != "orders":
        return "Waiting for the army."
    return "Read the reports, write your orders, ride, and let the time pass." * (
        phase == COMMAND_PHASE
    )


def sources_of(match: Match[Any], known: State[Any], viewer: str, parts: Parts) -> object:
    """All that `heading_of` reads, which is quicker to compare than to draw."""
    moment = known.turn, match.phase_as_seen(viewer), known.active, known.result
    return moment, parts.situation, parts.objectives, parts.last_seen, parts.staff, parts.saddle


def draw_objectives(known: State[Any], viewer: str) -> list[ObjectivePicture]:
    held = zip(known.scenario.objectives, known.holders[viewer], strict=True)
    # What each counts for now, so that they add up to the score.
    return [
        ObjectivePicture(o.name, o.at, o.worth_to(by) if by else o.points, by) for o, by in held
    ]


def draw_last_seen(known: State[Any], viewer: str) -> list[SightingPicture]:
    # In the saddle a piece itself is shown where it was last heard of.
    sightings = {} if known.scenario.saddle else known.last_seen.get(viewer, {})
    return [SightingPicture(id, seen.at, seen.turn) for id, seen in sightings.items()]
