"""What a general might order in this turn, other than what he means to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from ai.army.tasks import Assignment
from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, is_fresh_horse, power
from ai.doctrines.bataille.planning.schemes import appeal
from ai.doctrines.bataille.planning.situation import Situation
from rules.bataille.charge import Charge, ChargeTogether
from rules.bataille.melee import Melee
from rules.bataille.options import CLOSING_VOLLEY
from rules.bataille.state import Battle
from rules.command.delegation import Task
from rules.match import Match

_IN_TOUCH, _AT_CLOSE_QUARTERS = 11, 5
"""With no closing volley to halt for, infantry strikes from anywhere in touch."""
_DASH, _CAUTION = 2.5, -4.0
_FALLS_BACK = 4
_WITHHELD, _AVOIDED = 4, 3
"""The most units that he thinks of keeping back, and of enemies to leave alone."""


class Change(NamedTuple):
    post: str
    words: str
    terms: Mapping[str, Any]
    """The fields of the formation's task that it sets or, for sets, adds to."""

    @property
    def is_a_new_task(self) -> bool:
        return "task" in self.terms

    def goes_with(self, other: "Change") -> bool:
        clash = (name for name, value in self.terms.items() if not isinstance(value, frozenset))
        return self.post != other.post or other.terms.keys().isdisjoint(clash)


def changed(tasks: Mapping[str, Assignment], changes: Iterable[Change]) -> dict[str, Assignment]:
    """The tasks of those formations that have any change."""
    found: dict[str, Assignment] = {}
    for post, _, terms in changes:
        task = found.get(post, tasks[post])
        sets = {k: getattr(task, k) | v for k, v in terms.items() if isinstance(v, frozenset)}
        found[post] = evolve(task, **{**terms, **sets})
    return found


def in_touch(estimate: Estimate, bodies: list[Body]) -> dict[Body, int]:
    """With the gap between each and the enemy."""
    gaps = {b: min(estimate.gap(estimate.known.where(u.id)) for u in b.units) for b in bodies}
    return {body: gap for body, gap in gaps.items() if gap <= _IN_TOUCH}


def other_tasks(
    estimate: Estimate, bodies: list[Body], tasks: Mapping[str, Assignment]
) -> list[Change]:
    """The likeliest first, since a large battle has time for few."""
    situation, found = Situation(estimate, Character()), []
    for body, gap in in_touch(estimate, bodies).items():
        is_close = gap <= _AT_CLOSE_QUARTERS or not estimate.known.plays(CLOSING_VOLLEY)
        others = _other_tasks(situation, body, tasks[body.post], is_close)
        found += [(n + gap / 2, Change(body.post, *other)) for n, other in enumerate(others)]
    return [change for _, change in sorted(found, key=lambda each: each[0])]


def _other_tasks(
    situation: Situation, body: Body, task: Assignment, is_close: bool
) -> Iterator[tuple[str, dict[str, Any]]]:
    estimate, centre = situation.estimate, body.centre
    enemy = estimate.passable(estimate.danger_from(centre))
    if task.task is Task.WITHDRAW:
        return
    if is_close and body.foot:
        yield "to press on", {"dash": _DASH}
        yield "to take no risks", {"dash": _CAUTION}
    if any(map(is_fresh_horse, body.units)):
        yield "to loose its horse", {"horse_dash": _DASH}
        if is_close:
            yield "to spare its horse", {"horse_dash": _CAUTION}
    if not body.foot:
        return
    if is_close and (task.task is not Task.ATTACK or distance(task.place, enemy) > 5):
        yield "to fall on the enemy", {"task": Task.ATTACK, "place": enemy}
    if task.task is not Task.HOLD or distance(task.place, centre) > 2:
        yield "to stand where it is", {"task": Task.HOLD, "place": centre}
    yield "to fall back", {"task": Task.SCREEN, "place": situation.behind(centre, _FALLS_BACK)}
    others = [prize for prize in situation.wanted if prize.at != task.place]
    if not is_close and (
        prize := max(others, key=lambda prize: appeal(situation, body, prize), default=None)
    ):
        yield f"to take {prize.name}", {"task": Task.ATTACK, "place": prize.at}


def lessons(known: Battle, bodies: list[Body], played: Iterable[Match[Battle]]) -> list[Change]:
    """From play-outs: to keep back a unit that suffered, or to leave alone an enemy attacked."""
    post_of = {unit.id: body.post for body in bodies for unit in body.units}
    harm, attacked = dict.fromkeys(post_of, 0.0), Counter[tuple[str, str]]()
    for match in played:
        for id in post_of:
            harm[id] += power(known, known.units[id]) - power(known, match.state.units[id])
        for order in (step.order for step in match.steps):
            if isinstance(order, Charge | ChargeTogether | Melee) and order.piece in post_of:
                attacked[post_of[order.piece], order.target] += 1
    hurt = sorted((id for id in harm if harm[id] > 1), key=lambda id: -harm[id])[:_WITHHELD]
    return [
        Change(post_of[id], f"to keep {known.units[id].name} back", {"withheld": frozenset([id])})
        for id in hurt
    ] + [
        Change(post, f"to leave {known.units[foe].name} alone", {"avoided": frozenset([foe])})
        for (post, foe), _ in attacked.most_common(_AVOIDED)
    ]
