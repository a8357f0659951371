"""The general's main idea, which he keeps until there is reason to change it."""

from attrs import field, frozen

from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body, bodies_of
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance
from ai.doctrines.bataille.evaluation.outlook import log_odds
from ai.doctrines.bataille.evaluation.ways import bars_the_way
from ai.doctrines.bataille.planning.situation import NEAR, Prize, Situation
from rules.bataille.state import Battle
from rules.command.delegation import Task
from rules.command.model import Purpose
from rules.map.grid import Cell
from rules.view import View

_KEPT_FOR = 3
"""The turns for which even a poor scheme beats marching to and fro."""
_MUCH_BETTER = 3.0
_COMMITTED = 2
"""This near the enemy, it is too late to march off across his front."""


@frozen
class Scheme:
    task: Task
    place: Cell
    name: str
    since: int = field(default=0, eq=False)

    def __str__(self) -> str:
        return f"{'withdraw to' if self.task is Task.WITHDRAW else self.task.value} {self.name}"


def choose(situation: Situation, main: Body, last: Scheme | None, character: Character) -> Scheme:
    """`main` is his strongest formation."""
    if last and last.task is Task.WITHDRAW:
        return last
    goal = situation.estimate.known.staffs[situation.estimate.side].goal
    has_begun = last is None and goal is not None and goal.mission.purpose is Purpose.WITHDRAW
    if has_begun or (character.retreats and _is_beaten(situation, character)):
        return retreat(situation, main)
    attacking = last is not None and last.task is Task.ATTACK
    aim = next((p for p in situation.wanted if attacking and last and p.at == last.place), None)
    recent = last is not None and situation.estimate.known.turn < last.since + _KEPT_FOR
    if last and recent and aim:
        return last
    best = max(situation.wanted, key=lambda prize: appeal(situation, main, prize), default=None)
    if not _should_attack(situation, main, best, attacking, character):
        return last if last and not attacking else stand(situation, main)
    if best is None:
        return _at_the_enemy(situation, main)
    if last and aim:
        committed = situation.estimate.gap(main.centre) <= _COMMITTED
        if committed or _MUCH_BETTER * appeal(situation, main, aim) > appeal(situation, main, best):
            return last
    return attack(situation, best)


def schemes_for(view: View[Battle], character: Character) -> list[Scheme]:
    """His own choice first, then a stand, and an attack on each objective."""
    situation = Situation(Estimate(view.state, view.side), character)
    main = max(bodies_of(view), key=situation.estimate.strength, default=None)
    if main is None:
        return []
    attacks = (attack(situation, prize) for prize in situation.wanted)
    own = choose(situation, main, None, character)
    return list(dict.fromkeys((own, stand(situation, main), *attacks)))


def attack(situation: Situation, prize: Prize) -> Scheme:
    return Scheme(Task.ATTACK, prize.at, prize.name, situation.estimate.known.turn)


def stand(situation: Situation, main: Body) -> Scheme:
    known = situation.estimate.known
    if best := max(situation.held, key=lambda prize: prize.worth, default=None):
        return Scheme(Task.HOLD, best.at, best.name, known.turn)
    return Scheme(Task.HOLD, main.centre, known.board.describe(main.centre), known.turn)


def retreat(situation: Situation, main: Body) -> Scheme:
    return Scheme(Task.WITHDRAW, situation.way_out(main), "the line of retreat")


def _at_the_enemy(situation: Situation, main: Body) -> Scheme:
    estimate = situation.estimate
    place = estimate.passable(estimate.danger_from(main.centre))
    return Scheme(Task.ATTACK, place, "the enemy", estimate.known.turn)


def _should_attack(
    situation: Situation, main: Body, best: Prize | None, attacking: bool, character: Character
) -> bool:
    # Turning back has its own price, and a tired army attacks only what it is sure of.
    eager = situation.ratio * (1 + 0.5 * character.aggression) + 0.3 * attacking
    weights = situation.weights
    eager -= max(0.0, situation.strain - 0.4)
    if situation.lead > 0 and situation.still_to_come > 0.4 * situation.strength and not attacking:
        return False
    if situation.lead > 0 and best is None:
        # Horse would only ride away.
        can_be_caught = any(map(bars_the_way, situation.estimate.foes.values()))
        return can_be_caught and eager >= 4 / 3 * weights.attack_ratio
    if situation.lead > 0:
        return eager >= weights.attack_ratio
    if best is None:
        return eager >= 1 and bool(situation.estimate.threats)
    in_a_hurry = situation.turns_left <= situation.march(main.centre, best.at) + 5
    return eager >= weights.wait_ratio * (0.6 if in_a_hurry or not situation.held else 1)


def appeal(situation: Situation, body: Body, prize: Prize) -> float:
    estimate, march = situation.estimate, situation.turns_for(body, prize.at)
    near = sum(p.worth for p in situation.wanted if distance(p.at, prize.at) <= 4)
    defenders = estimate.enemy_near(prize.at, NEAR)
    odds = defenders / (1 + situation.strength)
    # It is a waste to send the army where a detachment is about to succeed.
    odds += 2 * (estimate.own_near(prize.at, 4) > 1.5 * defenders and march > 1.5)
    odds += situation.is_barred(body, prize.at)
    # It does not march off and leave an enemy who is upon it to fall on its friends or its rear.
    if distance(prize.at, estimate.danger_from(body.centre)) > NEAR + 2:
        odds += 3 * min(
            1.0, estimate.enemy_near(body.centre, NEAR + 2) / (1 + estimate.strength(body))
        )
    in_time = 1.0 if march <= situation.turns_left else 0.1
    return float(in_time * (prize.worth + near / 2 + 1) / ((2 + march) ** 1.3 * (1 + odds)))


def _is_beaten(situation: Situation, character: Character) -> bool:
    """The army is worn, no help is coming, and it has hardly a chance."""
    if situation.turns_left <= 1 or situation.still_to_come > 0.4 * situation.strength:
        return False
    has_hope = situation.lead > 0 or situation.ratio > situation.weights.attack_ratio
    if has_hope and situation.strain < 0.85:
        return False
    known, side = situation.estimate.known, situation.estimate.side
    despair = situation.weights.despair + character.aggression
    return situation.strain > 0.5 and log_odds(known, side) < -despair
