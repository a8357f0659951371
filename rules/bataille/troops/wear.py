"""Brigades wear out (E7)."""

from collections import defaultdict
from typing import Literal

from attrs import frozen

from rules.bataille.state import Battle
from rules.bataille.troops.morale import check_morale
from rules.bataille.units import ROUTED, SPENT, Unit, Wear
from rules.events import Event, Report, Tally, is_for
from rules.play import Play


def brigades(state: Battle, side: str) -> dict[str, list[Unit]]:
    """The lowest formations: the units that answer directly to each post."""
    superiors, found = state.staffs[side].superiors, defaultdict(list)
    for unit in state.units.values():
        if unit.side == side:
            found[superiors[unit.id]].append(unit)
    return found


def share_gone(units: list[Unit]) -> float:
    """Per cent of their steps that are lost, with routed steps counting half."""
    lost = sum(unit.full_steps - unit.steps for unit in units)
    routed = sum(unit.steps for unit in units if unit.morale is ROUTED and unit.at is not None)
    return 100 * (lost + routed / 2) / sum(unit.full_steps for unit in units)


def stage(state: Battle, units: list[Unit]) -> Wear:
    limits, gone = state.limits_of(units[0].side), share_gone(units)
    return SPENT if gone >= limits.spent else Wear.SHAKEN if gone >= limits.shaken else Wear.FRESH


def count_losses(play: Play[Battle], side: str) -> None:
    for post, units in brigades(play.state, side).items():
        now = stage(play.state, units)
        if any(unit.wear is not now for unit in units):
            play.emit(Worn(post, now, tuple(unit.id for unit in units)))


def _steps_by_wear(state: Battle, side: str) -> tuple[list[int], list[int]]:
    """The full strength of each brigade that is spent, and of each other, come or to come."""
    spent, others = list[int](), list[int]()
    for units in brigades(state, side).values():
        found = spent if any(unit.wear is SPENT for unit in units) else others
        found.append(sum(unit.full_steps for unit in units))
    return spent, others


def share_spent(state: Battle, side: str) -> tuple[int, float]:
    """How many formations are spent, and what per cent of the whole army's steps they make."""
    spent, others = _steps_by_wear(state, side)
    return len(spent), 100 * sum(spent) / max(1, sum(spent) + sum(others))


def _is_too_many(state: Battle, side: str, spent: int, share: float) -> bool:
    return spent >= state.tables.wear.spent_formations and share >= state.limits_of(side).gives_up


def gives_up_the_field(state: Battle, side: str) -> bool:
    return _is_too_many(state, side, *share_spent(state, side))


def is_near_giving_up(state: Battle, side: str) -> bool:
    """Whether it would, if one more of its shaken brigades were spent."""
    (spent, share), whole = share_spent(state, side), sum(map(sum, _steps_by_wear(state, side)))
    return any(
        _is_too_many(state, side, spent + 1, share + 100 * sum(u.full_steps for u in units) / whole)
        for units in brigades(state, side).values()
        if any(unit.wear is Wear.SHAKEN for unit in units)
    )


def take_in_the_news(play: Play[Battle]) -> None:
    """As a phase ends, the troops of each commander who fell in it check morale."""
    if dismayed := sorted(play.state.used.get("dismayed", ())):
        play.emit(NewsTaken())
        for piece in dismayed:
            check_morale(play, piece, None)


@frozen
class NewsTaken(Event[Battle]):
    type: Literal["news_taken"] = "news_taken"

    def apply(self, state: Battle) -> None:
        state.used = {deed: ids for deed, ids in state.used.items() if deed != "dismayed"}


@frozen
class Worn(Event[Battle]):
    post: str
    wear: Wear
    units: tuple[str, ...]
    type: Literal["worn"] = "worn"

    def apply(self, state: Battle) -> None:
        for piece in self.units:
            state.change(piece, wear=self.wear)

    def report(self, state: Battle, viewer: str) -> Report | None:
        post = state.posts[self.post]
        if state.scenario.fog and not is_for(viewer, post.side):
            return None
        news = {
            Wear.FRESH: "recovered",
            Wear.SHAKEN: "shaken, and less firm in attack and defence",
            Wear.SPENT: "spent, and fit only to fire and fall back",
        }[self.wear]
        at = state.headquarters(self.post)
        return Report(self.type, f"{post.name}: {news}.", "E7", post.side, at=at)

    def tally(self, state: Battle) -> Tally:
        if self.wear is SPENT:
            yield state.posts[self.post].side, "formations_spent", 1
