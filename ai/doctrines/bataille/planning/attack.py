"""The parts that formations play in an attack: the main effort, a guard and a reserve."""

from collections.abc import Mapping
from itertools import accumulate

from attrs import evolve, frozen

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import distance, power
from ai.doctrines.bataille.evaluation.ways import first_in_the_way, is_crossing, route_to
from ai.doctrines.bataille.formation.fronts import Front
from ai.doctrines.bataille.planning.schemes import Scheme, appeal
from ai.doctrines.bataille.planning.situation import NEAR, Prize, Situation
from rules.bataille.mechanics.compass import toward
from rules.bataille.mechanics.rows import middle
from rules.bataille.options import FACING
from rules.command.delegation import Task
from rules.map.grid import Cell

_BESIDE = 3
"""An enemy so near a route must be dealt with."""
_GRASP = 5
"""So near a better objective than the army's, a formation is not called away from it."""
_RECKLESS = 0.5
"""The aggression at which he keeps no reserve."""
_WAITS_UNTIL = 0.4
"""The share of the day after which he attacks with what he has."""
_TO_WIN_A_PLACE = 3
"""The turns of fighting that it usually takes."""
_BY_ROAD = 0.65
"""The share of its usual time that a body takes in march column."""


@frozen
class _Turning(Assignment):
    """A march for the end of the enemy's line, which is kept to until it has been made."""


def plan_attack(
    situation: Situation,
    foot: list[Body],
    scheme: Scheme,
    last: Mapping[str, Assignment],
    dash: float,
) -> dict[str, Assignment]:
    """`dash` is his aggression."""
    estimate, known = situation.estimate, situation.estimate.known
    urgency = _urgency(situation, max(foot, key=estimate.strength), scheme.place)
    free = sorted(foot, key=lambda body: situation.march(body.centre, scheme.place))
    aim = sum(prize.worth for prize in situation.wanted if distance(prize.at, scheme.place) <= 4)
    found = _guards(situation, free, scheme, aim)
    free = [body for body in free if body.post not in found]
    if dash < _RECKLESS and (reserve := _reserve(situation, free, scheme.place, last)):
        free.remove(reserve)
        found[reserve.post] = situation.reserve_behind(free[0].centre)
    others = [prize for prize in situation.wanted if distance(prize.at, scheme.place) > 4]
    needed, sent = _needed(situation, free, scheme.place), 0.0
    main = max(free, key=estimate.strength, default=None)
    if is_barred := main is not None and situation.is_barred(main, scheme.place):
        # Only so many can go at a bridge, so the rest look for another.
        needed = 0.0
    for body in sorted(free, key=lambda body: body is not main):
        place, why = scheme.place, f"the main effort is at {scheme.name}"
        before = last.get(body.post)
        easy = [prize for prize in others if _could_take(situation, body, prize, foot)]
        begun = [p for p in easy if before and before.place == p.at and body is not main]
        # Once the main effort has twice the enemy's strength, the rest go elsewhere.
        can_be_spared = sent > needed and (is_barred or body is not free[0])
        if prize := _within_grasp(body, others, aim):
            place, why = prize.at, f"{prize.name} is within its grasp"
        elif begun or (easy and can_be_spared):
            prize = max(begun or easy, key=lambda prize: appeal(situation, body, prize))
            others.remove(prize)
            place, why = prize.at, f"the attack on {scheme.name} can spare it"
        is_going = place == scheme.place and not situation.is_tied(body, place)
        sent += estimate.strength(body) * is_going
        task = Assignment(Task.ATTACK, place, why, urgency)
        # In the saddle a feint or a pause would outlast its reason, for want of a second order.
        at_hand = not known.scenario.saddle
        if at_hand and main and body is not main and place == scheme.place:
            task = _round_the_flank(situation, body, main, task, before)
        found[body.post] = _or_wait(situation, body, task, before, dash) if at_hand else task
    return found


def _could_take(situation: Situation, body: Body, prize: Prize, foot: list[Body]) -> bool:
    """Alone, and with no other formation sent there."""
    estimate = situation.estimate
    return estimate.enemy_near(prize.at, NEAR) < 0.7 * estimate.strength(body) and (
        situation.is_sent(body, prize.at)
        or not any(situation.is_sent(other, prize.at) for other in foot)
    )


def _within_grasp(body: Body, prizes: list[Prize], aim: int) -> Prize | None:
    """The best that is close by and worth more than the army's `aim`."""
    near = (p for p in prizes if p.worth > aim and distance(p.at, body.centre) <= _GRASP)
    return max(near, key=lambda prize: prize.worth, default=None)


def _or_wait(
    situation: Situation, body: Body, task: Assignment, before: Assignment | None, dash: float
) -> Assignment:
    if not _should_wait(situation, body, task, dash):
        return task
    stays = before.place if before and before.task is Task.SCREEN else body.centre
    return Assignment(Task.SCREEN, stays, "to wait for the rest of the army")


def _needed(situation: Situation, bodies: list[Body], place: Cell) -> float:
    """Twice the enemy who is there or on the way there, and once those that he has coming."""
    estimate = situation.estimate
    ways = {at for body in bodies for at in route_to(estimate, body.centre, place)[::_BESIDE]}
    met = (
        threat.power
        for threat in estimate.threats
        if distance(threat.at, place) <= NEAR + 3
        or any(distance(threat.at, at) <= _BESIDE for at in ways)
    )
    return 2 * sum(met) + situation.enemy_coming


def _urgency(situation: Situation, main: Body, place: Cell) -> float:
    """It grows with the day and, if he is behind, with the share of it that the work will take."""
    known = situation.estimate.known
    late = max(0.0, min(1.0, 1.2 * known.turn / known.scenario.turns - 0.1))
    if situation.lead > 0:
        return max(0.2, 0.4 * late)
    gains = accumulate(sorted((prize.worth for prize in situation.wanted), reverse=True), initial=0)
    places = sum(situation.lead + gain <= 0 for gain in gains)
    needed = _BY_ROAD * situation.march(main.centre, place) + _TO_WIN_A_PLACE + places
    return max(late, min(1.0, 1.5 * needed / (situation.turns_left + 1) - 0.5))


def _round_the_flank(
    situation: Situation, body: Body, main: Body, task: Assignment, before: Assignment | None
) -> Assignment:
    """While the main body goes at the enemy's front, another makes for the end of his line."""
    estimate = situation.estimate
    if estimate.gap(body.centre) <= 4 or situation.turns_left <= 4:
        return task
    if isinstance(before, _Turning):
        has_arrived = distance(body.centre, before.place) <= 3
        return task if has_arrived else evolve(before, urgency=task.urgency)
    route = route_to(estimate, main.centre, task.place)
    if not estimate.known.plays(FACING) or any(is_crossing(estimate, at) for at in route):
        return task
    _, line = first_in_the_way(estimate, route)
    pins = estimate.strength(main) >= sum(power(estimate.known, estimate.foes[at]) for at in line)
    if len(line) < 3 or not pins:
        return task
    front = Front(middle(line), toward(main.centre, middle(line)))
    side = 1 if front.measure(body.centre)[0] >= 0 else -1
    end = max(side * front.measure(at)[0] for at in line)
    flank = estimate.passable(front.at(side * (round(end) + 3), -1))
    direct = situation.march(body.centre, front.centre)
    worth_it = (
        situation.march(body.centre, flank) + situation.march(flank, front.centre) < direct + 1.5
    )
    if not worth_it or estimate.gap(flank) < 3 or distance(body.centre, flank) <= 3:
        return task
    # A line cannot come out of a wood in order, and a courier would find the flank gone.
    if estimate.known.in_cover(flank) or situation.is_tied(body, flank):
        return task
    return _Turning(Task.ATTACK, flank, "to turn the enemy's flank", task.urgency)


def _guards(
    situation: Situation, bodies: list[Body], scheme: Scheme, aim: int
) -> dict[str, Assignment]:
    """He does not leave what he has to an enemy who is nearer than the one he goes to fight.

    `aim` is the worth of what he goes for.
    """
    estimate, found = situation.estimate, {}
    for prize in situation.held:
        free = [body for body in bodies if body.post not in found]
        guard = min(free, key=lambda body: distance(body.centre, prize.at), default=None)
        if guard is None or distance(guard.centre, prize.at) > NEAR:
            continue
        threat = estimate.enemy_near(prize.at, NEAR)
        spare = len(free) > 1 and guard is not max(free, key=estimate.strength)
        apart = distance(prize.at, scheme.place) > NEAR + 3
        worth_it = prize.worth >= situation.weights.garrison * estimate.strength(guard)
        # Until the day is nearly over, even his main body does not give up more than it goes for.
        is_vital = 0 < 1.5 * aim < prize.worth and situation.turns_left > _TO_WIN_A_PLACE
        if (is_vital or (apart and spare and worth_it)) and threat > 0.6 * estimate.strength(guard):
            found[guard.post] = Assignment(Task.HOLD, prize.at, f"{prize.name} is threatened")
    return found


def _reserve(
    situation: Situation, bodies: list[Body], place: Cell, last: Mapping[str, Assignment]
) -> Body | None:
    """The hindmost of three or more, until the first line wavers or the day is half gone.

    In the saddle, where it is slow to call up, he needs four.
    """
    known = situation.estimate.known
    wavers = any(body.wavers for body in bodies)
    if len(bodies) < 3 + known.scenario.saddle or wavers or 2 * known.turn > known.scenario.turns:
        return None
    kept = (b for b in bodies if b.post in last and last[b.post].task is Task.RESERVE)
    reserve = next(kept, bodies[-1])
    strength = situation.estimate.strength
    others = sum(map(strength, bodies)) - strength(reserve)
    can_be_spared = others > 2 * strength(reserve) and others > situation.estimate.enemy_near(
        place, NEAR + 3
    )
    return reserve if can_be_spared else None


def _should_wait(situation: Situation, body: Body, task: Assignment, dash: float) -> bool:
    """So as not to attack piecemeal: the enemy ahead is the stronger, and friends are coming."""
    estimate = situation.estimate
    route = route_to(estimate, body.centre, task.place)
    ahead = next(
        (
            at
            for at in route[: 10 if estimate.known.plays(FACING) else 5]
            if estimate.enemy_near(at, 4)
        ),
        None,
    )
    is_late = estimate.known.turn > _WAITS_UNTIL * estimate.known.scenario.turns
    if ahead is None or is_late or estimate.gap(body.centre) <= 2:
        return False
    # Horse and troops who are still far behind do not carry a position.
    own, reach = estimate.known.occupied(estimate.side), max(NEAR, distance(body.centre, ahead) + 3)
    at_hand = (own[at] for at in estimate.known.within(estimate.side, ahead, reach))
    ours = sum(power(estimate.known, unit) / (1 + unit.is_cavalry) for unit in at_hand)
    help_is_coming = situation.strength + situation.coming - situation.enemy_coming > 1.3 * ours
    least = 1.0 - 0.8 * dash - 0.4 * task.urgency
    return help_is_coming and ours < least * estimate.enemy_near(ahead, NEAR + 2)
