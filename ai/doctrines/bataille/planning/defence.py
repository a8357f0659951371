"""The parts that formations play in a defence. Each keeps its post until it is needed elsewhere."""

from collections.abc import Mapping

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import distance, power
from ai.doctrines.bataille.evaluation.ways import IN_THE_WAY, is_crossing, route_to
from ai.doctrines.bataille.planning.schemes import Scheme
from ai.doctrines.bataille.planning.situation import MARCH, NEAR, Prize, Situation
from rules.bataille.units import LINE, OPEN
from rules.command.delegation import Task

_COVERS = 14
"""A position this far before an objective still covers it."""
_HEAD_START = 1.0
"""The turns that a body needs to draw up in a new position."""
_IN_TIME = 6
_THREATENS = 2 * MARCH + 2


def plan_defence(
    situation: Situation,
    foot: list[Body],
    scheme: Scheme,
    last: Mapping[str, Assignment],
    retreats: bool,
) -> dict[str, Assignment]:
    held = situation.held or [Prize(scheme.name, scheme.place, 1, True)]
    found: dict[str, Assignment] = {}
    for body in sorted(foot, key=lambda body: min(distance(body.centre, p.at) for p in held)):
        before = last.get(body.post)
        found[body.post] = (
            before
            if before and before.task is Task.HOLD and _covers(situation, before, held)
            else _first_post(situation, body, held, found)
        )
    found |= _concentrate(situation, foot, found, held)
    best = max(held, key=lambda prize: prize.worth)
    for body in foot if retreats else ():
        if distance(found[body.post].place, best.at) > NEAR and _is_overwhelmed(situation, body):
            found[body.post] = Assignment(Task.HOLD, best.at, f"to fall back on {best.name}")
    found |= _forestall(situation, foot, found, held, best)
    return found | _reserve(situation, foot, found)


def _forestall(
    situation: Situation,
    foot: list[Body],
    tasks: Mapping[str, Assignment],
    held: list[Prize],
    best: Prize,
) -> dict[str, Assignment]:
    """He does not let the enemy march round his outposts to the place that matters most."""
    estimate = situation.estimate
    if any(distance(task.place, best.at) <= 4 for task in tasks.values()):
        return {}
    body = min(foot, key=lambda body: situation.turns_for(body, best.at))
    post, needs = tasks[body.post].place, situation.turns_for(body, best.at)
    given_up = sum(prize.worth for prize in held if distance(prize.at, post) <= 4)
    if given_up > best.worth / 2:
        return {}
    passing = sum(
        power(estimate.known, foe)
        for at, foe in estimate.foes.items()
        if foe.is_infantry and situation.march(at, best.at) <= needs + _HEAD_START
        if all(distance(post, step) > IN_THE_WAY for step in route_to(estimate, at, best.at))
    )
    if passing < 0.4 * estimate.strength(body):
        return {}
    return {body.post: Assignment(Task.HOLD, best.at, f"the enemy is making for {best.name}")}


def _reserve(
    situation: Situation, foot: list[Body], tasks: Mapping[str, Assignment]
) -> dict[str, Assignment]:
    """Of three or more in one position, the last waits until the others waver or are pressed."""
    estimate = situation.estimate
    last = max(foot, key=lambda body: (estimate.gap(body.centre), body.post))
    place = tasks[last.post].place
    front = [b for b in foot if b is not last and distance(tasks[b.post].place, place) <= 4]
    wavers = any(body.wavers for body in front)
    pressed = estimate.enemy_near(place, NEAR) > sum(map(estimate.strength, front))
    if len(front) < 2 or wavers or pressed or estimate.known.scenario.saddle:
        return {}
    return {last.post: situation.reserve_behind(place)}


def _is_overwhelmed(situation: Situation, body: Body) -> bool:
    """It can still get away, and in the open it would not be there to meet those who are coming."""
    estimate, known, at = situation.estimate, situation.estimate.known, body.centre
    sheltered = sum(known.in_cover(known.where(unit.id)) for unit in body.foot)
    if (
        2 * sheltered > len(body.foot)
        or situation.turns_left <= 2
        or situation.march(at, estimate.passable(estimate.danger_from(at))) > 2
    ):
        return False
    help_is_near = situation.strength + situation.coming > 1.4 * estimate.own_near(at, NEAR)
    return (
        help_is_near
        and estimate.enemy_near(at, NEAR + 1) > 2 * estimate.own_near(at, NEAR)
        and not _bars_a_defile(situation, body)
    )


def _bars_a_defile(situation: Situation, body: Body) -> bool:
    known = situation.estimate.known
    beside = (at for unit in body.foot for at in known.board.neighbours[known.where(unit.id)])
    return any(is_crossing(situation.estimate, at) for at in beside)


def _covers(situation: Situation, task: Assignment, held: list[Prize]) -> bool:
    """It does not stay in a position that the enemy has walked round in strength."""
    estimate, best = situation.estimate, max(held, key=lambda prize: prize.worth)
    reach = distance(task.place, best.at)
    passed = estimate.enemy_near(best.at, min(NEAR, reach - 3)) - estimate.own_near(best.at, NEAR)
    engaged = estimate.enemy_near(task.place, NEAR)
    return passed <= engaged and any(distance(task.place, p.at) <= _COVERS for p in held)


def _first_post(
    situation: Situation, body: Body, held: list[Prize], given: Mapping[str, Assignment]
) -> Assignment:
    estimate, known = situation.estimate, situation.estimate.known
    here = Assignment(Task.HOLD, body.centre, "it stands in a good position")
    posted = [
        u for u in body.foot if u.formation in (LINE, OPEN) or known.in_cover(known.where(u.id))
    ]
    if 2 * len(posted) >= len(body.foot) and _covers(situation, here, held):
        return here

    def need(prize: Prize) -> float:
        threat = sum(t.power / (1 + distance(t.at, prize.at) / 6) ** 2 for t in estimate.threats)
        guards = sum(distance(task.place, prize.at) <= 4 for task in given.values())
        march = situation.turns_for(body, prize.at)
        foes = (situation.march(t.at, prize.at) for t in estimate.threats)
        threat *= situation.weights.tardy if march > max(1.0, min(foes, default=march)) else 1
        return float((threat + 5) * (prize.worth + 1) ** 0.7 / (1 + guards) / (1 + march) ** 2)

    prize = max(held, key=need)
    return Assignment(Task.HOLD, prize.at, f"to keep {prize.name}")


def _concentrate(
    situation: Situation, foot: list[Body], tasks: Mapping[str, Assignment], held: list[Prize]
) -> dict[str, Assignment]:
    """The idle march to the sound of the guns, unless it comes from a mere outpost."""
    estimate, known = situation.estimate, situation.estimate.known
    if len(foot) < 2:
        return {}
    facing = dict.fromkeys(tasks, 0.0)
    for threat in estimate.threats:
        nearest = min(foot, key=lambda body: distance(tasks[body.post].place, threat.at))
        if distance(tasks[nearest.post].place, threat.at) <= _THREATENS:
            facing[nearest.post] += threat.power

    def beside(body: Body) -> list[Body]:
        return [b for b in foot if distance(tasks[b.post].place, tasks[body.post].place) <= 6]

    def wanting(body: Body) -> float:
        return sum(1.2 * facing[b.post] - estimate.strength(b) for b in beside(body))

    def at_stake(body: Body) -> float:
        place = tasks[body.post].place
        ground = sum(prize.worth / (1 + distance(prize.at, place) / NEAR) for prize in held)
        return ground + sum(map(estimate.strength, beside(body)))

    pressed, main = max(foot, key=wanting), max(foot, key=at_stake)
    if wanting(pressed) <= 0:
        return {}
    if 2 * at_stake(pressed) < at_stake(main):
        return {}
    found, short = {}, wanting(pressed)
    place, why = tasks[pressed.post].place, f"to support {known.posts[pressed.post].name}"
    behind = [prize for prize in held if distance(prize.at, place) <= NEAR]
    if behind and _bars_a_defile(situation, pressed):
        place = max(behind, key=lambda prize: (prize.worth, -distance(prize.at, place))).at
    for body in sorted(foot, key=lambda body: distance(body.centre, place)):
        idle = facing[body.post] < 0.3 * estimate.strength(body) and body not in beside(pressed)
        if short > 0 and idle and situation.turns_for(body, place) <= _IN_TIME:
            found[body.post] = Assignment(Task.HOLD, place, why)
            short -= estimate.strength(body)
    return found
