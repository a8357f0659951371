"""Where cavalry waits: on a wing or behind the line, out of the fire."""

from attrs import evolve

from ai.army.tasks import Assignment
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, is_fresh_horse
from ai.doctrines.bataille.formation.fronts import Front
from ai.doctrines.bataille.formation.intents import Intent
from ai.doctrines.bataille.formation.lines import Array
from rules.bataille.mechanics.compass import toward
from rules.bataille.units import MOUNTED, ROUTED
from rules.command.delegation import Task
from rules.map.grid import Cell

_ABREAST = 6
_OUT_OF_FIRE = _AT_POST = 5


def post_wings(array: Array, body: Body, width: int) -> None:
    """The horse of a body of all arms."""
    horse = [unit for unit in body.units if unit.is_cavalry and unit.morale is not ROUTED]
    for number, unit in enumerate(horse):
        at = array.known.where(unit.id)
        side = 1 if array.front.measure(at)[0] >= 0 else -1
        if unit.blown and array.estimate.gap(at) > 4 and array.front.measure(at)[1] < 0:
            array.stand(unit, at, MOUNTED, "to rest")
        back = 2 if is_fresh_horse(unit) else 6
        to = array.front.at(side * (width // 2 + number % 2), -back)
        array.stand(unit, to, MOUNTED, "to wait on the wing")


def ride(
    estimate: Estimate, body: Body, task: Assignment, taken: set[Cell], busy: dict[str, Intent]
) -> Array:
    """A body of horse alone."""
    known, front = estimate.known, _front_for(estimate, body, task, taken)
    guns = (known.where(unit.id) for unit in body.units if unit.is_guns)
    array = Array(estimate, front, all(distance(at, task.place) <= _AT_POST for at in guns), taken)
    array.intents = dict(busy)
    horse = [unit for unit in body.units if unit.morale is not ROUTED]
    horse.sort(key=lambda unit: front.measure(known.where(unit.id))[0])
    abreast = min(_ABREAST, len(horse))
    for number, unit in enumerate(horse):
        rank, file = divmod(number, abreast)
        back = 2 * rank + (0 if is_fresh_horse(unit) or unit.is_guns else 3)
        at, start = front.at(file - abreast // 2, -back), known.where(unit.id)
        if unit.is_guns:
            array.battery(unit, front.at(file - abreast // 2))
        # Horses rest only while they stand still.
        rests = distance(start, at) <= 1 or (unit.blown and estimate.gap(start) > 4)
        why = "to rest" if unit.blown else "to wait on the wing"
        array.stand(unit, start if rests else at, MOUNTED, why)
    return array


def _front_for(estimate: Estimate, body: Body, task: Assignment, taken: set[Cell]) -> Front:
    known, place = estimate.known, task.place
    front = Front(place, toward(place, estimate.danger_from(place)))
    own = known.occupied(estimate.side)
    foot = [
        front.measure(at)[0] for at in known.within(estimate.side, place, 7) if own[at].is_infantry
    ]
    side = 1 if front.measure(body.centre)[0] >= 0 else -1
    # In the saddle the place is the general's own choice, and not a body whose wing it is to cover.
    if foot and task.task is Task.SCREEN and not known.scenario.saddle:
        edge = max(-5, min(5, round(max(foot) if side > 0 else min(foot))))
        front = evolve(front, centre=front.at(edge + side * min(2, len(body.units) // 2), -1))
    for _ in range(6):
        at = front.centre
        exposed = estimate.gap(at, lambda foe: not foe.is_cavalry) < _OUT_OF_FIRE
        ours = 1.5 * estimate.own_near(at, 6) + estimate.strength(body)
        if exposed or estimate.enemy_near(at, 6) > ours:
            front = evolve(front, centre=front.at(0, -1))
    width = min(_ABREAST, len(body.units))
    for step in ((2 * side, 0), (0, -2), (2 * side, 0)):
        # Farther out or behind, if the wing is full.
        row = [front.at(n - width // 2, ahead) for n in range(width) for ahead in (0, 1)]
        if task.task is Task.SCREEN and sum(at in taken for at in row) > 1:
            front = evolve(front, centre=front.at(*step))
    return evolve(front, centre=estimate.passable(front.centre, place))
