"""Getting the general's tasks to his formations, under the command rules."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from ai.army.formations import TASKS
from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import distance
from ai.doctrines.bataille.planning.situation import MARCH, MUCH_THE_SAME
from ai.tools.behaviours import Proposal
from ai.tools.staff import MISSION, courier_delay, give_mission, mission_to_come
from rules.bataille.state import Battle
from rules.bataille.units import ROUTED
from rules.command.delegation import Task
from rules.command.general_order import GeneralOrder, why_no_general_order, within_earshot
from rules.command.judgement import duty_of, standing_now
from rules.command.model import Commander, Purpose
from rules.command.reassignment import Reassign, why_not_given, why_not_taken
from rules.map.grid import Cell
from rules.view import View

_PURPOSES = {Task.HOLD: Purpose.HOLD, Task.WITHDRAW: Purpose.WITHDRAW}
_WITHIN_GRASP, _AT_HAND = 10, 3


def within_mission(known: Battle, body: Body, wish: Assignment) -> Assignment:
    """A body keeps to its mission until a courier changes it, whatever the general now wants."""
    staff, leader = known.staffs[known.posts[body.post].side], known.holder(body.post)
    mission, joining = duty_of(known, body.post)
    if leader is not None and (bound := known.standing(leader)).mission is not None:
        mission, joining = bound.mission, bound.joining
    if joining and body.post in staff.superiors:
        return Assignment(
            Task.MARCH, known.headquarters(staff.superiors[body.post]), "to join the army"
        )
    if mission is None or mission.purpose not in TASKS:
        return wish
    # A mission says which way he may move, and not how soon.
    stays = wish.task is Task.SCREEN and distance(body.centre, wish.place) <= 6
    if stays and mission.purpose is Purpose.ATTACK:
        return wish
    if (
        distance(mission.destination, wish.place) <= MUCH_THE_SAME
        and mission.purpose is not Purpose.WITHDRAW
    ):
        return wish
    return evolve(wish, task=TASKS[mission.purpose], place=mission.destination)


def send_orders(
    view: View[Battle], bodies: list[Body], tasks: Mapping[str, Assignment], couriers: bool
) -> Iterator[Proposal]:
    """A mission goes to a body that has another, or whose task lies beyond its superior's reach."""
    known, side = view.state, view.side
    staff = known.staffs[side]
    if not bodies:
        return
    main = max(bodies, key=lambda body: sum(unit.steps for unit in body.units))
    leaving = tasks[main.post].task is Task.WITHDRAW
    if not why_no_general_order(known, side):
        yield from _general_order(known, side, main, tasks[main.post])
    if couriers and not leaving:
        yield from _meet_reinforcements(view, bodies, tasks, tasks[main.post])
    for body in bodies:
        task, superior = tasks[body.post], _superior_of(known, body.post)
        if body.post == staff.chief or (
            leaving and staff.goal and body.units[0].id in staff.goal.pieces
        ):
            continue
        mission = mission_to_come(known, body.post)
        reach = known.range_of(superior) if superior else 0
        apart = distance(task.place, tasks[main.post].place)
        beyond = superior is None or (apart > 1.7 * reach and task.task is not Task.SCREEN)
        purpose = _PURPOSES.get(task.task, Purpose.ATTACK)
        if mission is None:
            if beyond:
                yield from give_mission(
                    view, body.post, purpose, task.place, task.why, couriers=couriers
                )
            continue
        if task.task is Task.SCREEN and body.foot:
            continue
        astray = distance(mission.destination, task.place) > MUCH_THE_SAME
        tied = purpose is not Purpose.HOLD and purpose is not mission.purpose
        if mission.purpose is not Purpose.JOIN and (astray or tied):
            # One who is back within reach takes his orders by word of mouth again, with no delay.
            near = (
                distance(
                    known.headquarters(body.post), known.headquarters(staff.superiors[body.post])
                )
                <= reach
            )
            purpose = Purpose.JOIN if near and not beyond else purpose
            yield from give_mission(
                view, body.post, purpose, task.place, task.why, couriers=couriers
            )


def _superior_of(known: Battle, post: str) -> Commander | None:
    """Whoever now holds the post above."""
    above = next((s.superiors[post] for s in known.staffs.values() if post in s.superiors), None)
    return None if above is None else known.holder(above)


def _meet_reinforcements(
    view: View[Battle], bodies: list[Body], tasks: Mapping[str, Assignment], main: Assignment
) -> Iterator[Proposal]:
    """They may not attack until they have joined, unless a courier reaches them sooner."""
    known, here = view.state, {body.post for body in bodies}
    staff = known.staffs[view.side]
    for post in staff.joining:
        man = known.holder(post) if post in known.posts else None
        superior = _superior_of(known, post)
        if man is None or superior is None or mission_to_come(known, post) is not None:
            continue
        wait, delay = max(0, man.arrives - known.turn), courier_delay(known, post)
        apart = distance(known.headquarters(post), known.headquarters(staff.superiors[post]))
        # An army that is attacking will have moved on by then.
        apart += MARCH * wait * (main.task is Task.ATTACK)
        joins = wait + (apart - known.range_of(superior)) / MARCH
        if wait <= delay + 1 and joins > max(wait, delay) + 1:
            place = tasks[post].place if post in here else _rendezvous(known, view.side, main)
            why = "only an order to attack lets him fight before he has joined the army"
            yield from give_mission(view, post, Purpose.ATTACK, place, why)


def _rendezvous(known: Battle, side: str, main: Assignment) -> Cell:
    """The place under attack or, in a defence, the best objective, since the line may not last."""
    holders = zip(known.scenario.objectives, known.holders[side], strict=True)
    held = [objective for objective, holder in holders if holder == side]
    if main.task is Task.ATTACK or not held:
        return main.place
    return max(held, key=lambda objective: objective.worth_to(side)).at


def _general_order(known: Battle, side: str, main: Body, task: Assignment) -> Iterator[Proposal]:
    """To leave the field, or to carry on an attack whose chain of command has come apart."""
    if task.task is Task.WITHDRAW:
        yield Proposal(MISSION + 2, GeneralOrder(Purpose.WITHDRAW, task.place), task.why)
    elif task.task is Task.ATTACK and distance(main.centre, task.place) <= _WITHIN_GRASP:
        units = [known.units[id] for id in within_earshot(known, side) if id in known.units]
        steady = [unit for unit in units if unit.morale is not ROUTED]
        strays = sum(not standing_now(known, unit).in_command for unit in steady)
        if strays >= max(3, len(steady) / 4):
            why = f"{strays} units are out of command, and {task.why}"
            yield Proposal(MISSION + 2, GeneralOrder(Purpose.ATTACK, task.place), why)


def give_away_strays(view: View[Battle]) -> Iterator[Proposal]:
    """A unit of the commander-in-chief's own that is beyond his range goes to a nearer general."""
    known, side = view.state, view.side
    leaders = [
        (man.at, man.post)
        for man in known.commanders.values()
        if man.side == side and man.post and man.at is not None
    ]
    for at, unit in known.occupied(side).items():
        is_his = unit.morale is not ROUTED and not why_not_given(known, side, unit.id)
        if is_his and not standing_now(known, unit).in_command:
            near = sorted((distance(at, there), post) for there, post in leaders)
            for far, post in near:
                if far <= _AT_HAND and not why_not_taken(known, side, unit.id, post):
                    yield Proposal(MISSION - 1, Reassign(unit.id, post), "it is beyond his range")
