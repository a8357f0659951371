"""The command phase: where the detached forces and the late arrivals are sent."""

from collections.abc import Iterator

from ai.riksvergen.plans import GUARD, Plan, centre_of, main_body, might_near, objectives
from ai.riksvergen.worth import might
from ai.tools.behaviours import Proposal
from ai.tools.coverage import troops_of
from ai.tools.staff import courier_delay, give_mission, mission_to_come
from rules.command.delegation import Task
from rules.command.model import Purpose
from rules.grid import Cell
from rules.riksvergen.state import Battle
from rules.scenario import Objective
from rules.view import View

_CLOSE = 8


def direct_the_wings(view: View[Battle], plan: Plan, couriers: bool) -> Iterator[Proposal]:
    """A force that acts apart is sent to a free objective, or else to the main effort."""
    known, side = view.state, view.side
    staff, body = known.staffs[side], main_body(known, side)
    if not body or not plan.gather:
        return
    effort = centre_of(known, body) if plan.place is None else plan.place
    for post in (*staff.missions, *(id for id in staff.joining if id in known.posts)):
        troops = troops_of(known, post)
        if not troops or any(dispatch.to == post for dispatch in staff.dispatches):
            continue
        if plan.task is Task.WITHDRAW:
            why = "the fight is lost"
            yield from give_mission(view, post, Purpose.WITHDRAW, effort, why, couriers=couriers)
        elif errand := _errand(known, side, post, effort):
            yield from give_mission(view, post, Purpose.ATTACK, *errand, couriers=couriers)


def _errand(known: Battle, side: str, post: str, effort: Cell) -> tuple[Cell, str] | None:
    at, mission = known.headquarters(post), mission_to_come(known, post)
    enemy, distance = known.scenario.enemy_of(side), known.board.grid.distance
    strength = might(troops_of(known, post))
    if mission is None:
        chief = known.headquarters(known.superior_post(post) or post)
        joins_first = distance(at, chief) < 5 + 5 * courier_delay(known, post)
        return None if joins_first else (effort, "so that he may fight on his way in")
    wanted = objectives(known, side, at, held=False)
    there, guard = mission.destination, might_near(known, enemy, mission.destination, _CLOSE + 2)
    still_to_take = any(objective.at == there for objective in wanted)
    # The courier leaves early, so that he finds the place taken.
    on_his_way = distance(at, there) > 2 * known.tables.foot_speed * (
        courier_delay(known, post) - 1
    )
    if guard < 1.3 * strength and (guard > 0.3 * strength or (still_to_take and on_his_way)):
        return None
    free = [o for o in wanted if o.at not in (there, effort) and _is_open(known, side, o, strength)]
    if free:
        prize = min(free, key=lambda objective: distance(at, objective.at))
        return prize.at, "it is weakly held"
    return effort, "he is needed at the main effort"


def _is_open(known: Battle, side: str, objective: Objective, strength: float) -> bool:
    missions = known.staffs[side].missions
    taken = any(
        (mission := mission_to_come(known, post)) and mission.destination == objective.at
        for post in missions
        if troops_of(known, post)
    )
    enemy = known.scenario.enemy_of(side)
    return not taken and might_near(known, enemy, objective.at, GUARD) < 0.5 * strength
