"""When a battle ends, and who has won it (B9)."""

from rules.bataille.battle import Battle
from rules.bataille.units import ROUTED
from rules.command.succession import Fate
from rules.pieces import Status
from rules.state import ALL, Result


def steps_lost(state: Battle, side: str) -> int:
    return sum(unit.full_steps - unit.steps for unit in state.units_of(side))


def share_lost_or_routed(state: Battle, side: str) -> tuple[int, int]:
    """Those steps, and the steps of its whole order of battle."""
    units = state.units_of(side)
    routed = sum(unit.steps for unit in units if unit.morale is ROUTED)
    return steps_lost(state, side) + routed, sum(unit.full_steps for unit in units)


def is_broken(state: Battle, side: str) -> bool:
    gone, whole = share_lost_or_routed(state, side)
    return 100 * gone >= state.tables.victory.breaks_at_percent * whole


def has_left(state: Battle, side: str) -> bool:
    return all(unit.status in (Status.LEFT, Status.LOST) for unit in state.units_of(side))


def points(state: Battle, side: str) -> int:
    enemy, table = state.scenario.enemy_of(side), state.tables.victory
    objectives = zip(state.scenario.objectives, state.holders[ALL], strict=True)
    conceded = has_left(state, enemy)
    held = sum(o.points for o, holder in objectives if holder == side or conceded)
    taken = sum(
        commander.side == enemy and commander.fate in (Fate.KILLED, Fate.CAPTURED)
        for commander in state.commanders.values()
    )
    ground = 0 if has_left(state, side) else held
    return ground + table.step * steps_lost(state, enemy) + table.commander * taken


def margin(state: Battle) -> int:
    """Above 0 the first side wins on points, and below 0 the second."""
    first, second = state.scenario.side_names
    return points(state, first) - points(state, second) - state.threshold


def result_at_end_of_turn(state: Battle) -> Result | None:
    scenario = state.scenario
    broken = [side for side in scenario.sides if is_broken(state, side.name)]
    gone = [side for side in scenario.sides if has_left(state, side.name)]
    if not (broken or gone or state.turn >= scenario.turns):
        return None
    scores = {side: points(state, side) for side in scenario.side_names}
    if len(broken) == 1:
        share = state.tables.victory.breaks_at_percent
        reason = f"{broken[0].title}: broken, with {share}% of its strength lost or routed."
        return Result(scenario.enemy_of(broken[0].name), reason, scores)
    why = "Both armies are broken" if broken else "The last turn is over"
    if gone and not broken:
        why = f"{gone[0].title}: gone from the field"
    (first, second), lead = scenario.sides, margin(state)
    tally = f"{scores[first.name]} to {scores[second.name]}"
    reason = f"{why}. Points are {tally}, and {first.title} needed a lead above {state.threshold}."
    return Result(None if lead == 0 else first.name if lead > 0 else second.name, reason, scores)
