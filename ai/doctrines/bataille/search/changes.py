"""What a general might order in this turn, other than what he means to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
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
from rules.bataille.options import CLOSING_VOLLEY, FACING
from rules.bataille.state import Battle
from rules.bataille.units import SQUARE, Unit
from rules.command.delegation import Task
from rules.match import Match
from rules.orders import Order

_IN_TOUCH, _AT_CLOSE_QUARTERS = 11, 5
"""With no closing volley to halt for, infantry strikes from anywhere in touch."""
_DASH, _RECKLESS, _CAUTION = 2.5, 6.0, -4.0
_FALLS_BACK = 4
_DRAWN_UP = 8
_RETREATS = _KEEP_OFF, _FALL_BACK = "to keep its distance", "to fall back"
_SHIFTS = {
    "to close up to the enemy": (0, 2),
    "to advance to its right front": (3, 2),
    _KEEP_OFF: (0, -2),
    "to advance to its left front": (-3, 2),
    "to push well forward": (0, 4),
    "to take ground to its right": (2, 0),
    "to take ground to its left": (-2, 0),
    "to move well to its right": (4, 0),
    "to move well to its left": (-4, 0),
}
"""Those that most often gain in play-outs come first."""

_Idea = tuple[str, dict[str, Any]]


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
    estimate: Estimate, bodies: list[Body], tasks: Mapping[str, Assignment], retreats: bool
) -> list[Change]:
    """The likeliest first, since a large battle has time for few."""
    situation, found = Situation(estimate, Character()), []
    for body, gap in in_touch(estimate, bodies).items():
        if tasks[body.post].task is not Task.WITHDRAW:
            ideas = _other_tasks(situation, body, tasks[body.post], gap)
            found += [(n / 2 + gap, Change(body.post, *idea)) for n, idea in enumerate(ideas)]
    changes = (change for _, change in sorted(found, key=itemgetter(0)))
    return [change for change in changes if retreats or change.words not in _RETREATS]


def _other_tasks(situation: Situation, body: Body, task: Assignment, gap: int) -> Iterator[_Idea]:
    estimate, centre = situation.estimate, body.centre
    enemy = estimate.passable(estimate.danger_from(centre))
    is_close = gap <= _AT_CLOSE_QUARTERS or not estimate.known.plays(CLOSING_VOLLEY)
    if body.foot and is_close:
        yield "to take no risks", {"dash": _CAUTION}
        yield "to press on", {"dash": _DASH}
    if any(map(is_fresh_horse, body.units)):
        yield "to loose its horse", {"horse_dash": _DASH}
    if not body.foot:
        return
    if gap <= _DRAWN_UP and estimate.known.plays(FACING):
        yield from ((words, {"shift": shift}) for words, shift in _SHIFTS.items())
    if is_close:
        yield "to attack at any price", {"dash": _RECKLESS}
        if task.task is not Task.ATTACK or distance(task.place, enemy) > 5:
            yield "to fall on the enemy", {"task": Task.ATTACK, "place": enemy}
    # One turn ahead is too short to show why a defender has been sent to another position.
    if task.task is not Task.HOLD:
        yield "to stand where it is", {"task": Task.HOLD, "place": centre}
    others = [prize for prize in situation.wanted if prize.at != task.place]
    if is_close:
        yield _FALL_BACK, {"task": Task.SCREEN, "place": situation.behind(centre, _FALLS_BACK)}
    elif prize := max(others, key=lambda prize: appeal(situation, body, prize), default=None):
        yield f"to take {prize.name}", {"task": Task.ATTACK, "place": prize.at}


def lessons(
    known: Battle, bodies: list[Body], moved: Battle, played: Match[Battle]
) -> list[Change]:
    """How the army might have been spared in a play-out, in which it had `moved` so."""
    post_of = {unit.id: body.post for body in bodies for unit in body.units}
    blows = [s.order for s in played.steps if isinstance(s.order, Charge | ChargeTogether | Melee)]
    harm = {
        id: power(known, known.units[id]) - power(known, played.state.units[id]) for id in post_of
    }
    found = []
    for id in sorted(harm, key=lambda id: -harm[id]):
        met = [blow for blow in blows if blow.target == id]
        if met or harm[id] > 1:
            ideas = _remedies(known, moved.units[id], met)
            found += [(n, Change(post_of[id], *idea)) for n, idea in enumerate(ideas)]
    for blow in blows:
        if blow.piece in post_of:
            words, foe = f"to leave {known.units[blow.target].name} alone", frozenset([blow.target])
            found.append((1, Change(post_of[blow.piece], words, {"avoided": foe})))
    return [change for _, change in sorted(found, key=itemgetter(0))]


def _remedies(known: Battle, unit: Unit, met: Sequence[Order[Battle]]) -> Iterator[_Idea]:
    if unit.at is None:
        return
    name, it = unit.name, frozenset([unit.id])
    melees = sum(isinstance(blow, Melee) for blow in met)
    if unit.is_infantry and unit.formation is not SQUARE and melees < len(met):
        yield f"to put {name} in square", {"in_square": it}
    if melees and not (unit.is_guns or unit.gives_ground):
        yield f"to let {name} give ground", {"yielding": it}
    yield f"to find safer ground for {name}", {"shunned": frozenset([unit.at])}
    yield f"to keep {name} back", {"withheld": it}
