"""Who is winning, and the ways to win (B9, E7, E9), in words."""

from collections.abc import Iterator

from rules.bataille.options import GROUND, WEAR
from rules.bataille.state import Battle
from rules.bataille.troops.wear import gives_up_the_field, is_near_giving_up, share_spent
from rules.bataille.victory import (
    is_broken,
    points,
    points_for_ground,
    points_for_leaving,
    share_lost_or_routed,
)
from rules.events import is_for
from rules.kit.score import Forecast, counted, on_points, score_of
from rules.ruleset import Score


def ways_to_win(known: Battle) -> tuple[str, ...]:
    breaking = (
        "Break the enemy. An army loses, whatever the points, when a turn ends with "
        f"{known.tables.victory.breaks_at_percent}% of its strength lost or routed."
    )
    shares = ", ".join(
        f"{s.title} {known.limits_of(s.name).gives_up}%" for s in known.scenario.sides
    )
    fewest = known.tables.wear.spent_formations
    wearing_out = (
        f"An army gives up the field, and every flag, when {fewest} or more of its brigades are "
        f"spent and make this share of its whole strength: {shares}. "
        "Points then decide at once."
    )
    return (breaking, " ".join(_on_points(known)), *(wearing_out,) * known.plays(WEAR))


def _on_points(known: Battle) -> Iterator[str]:
    table, scenario = known.tables.victory, known.scenario
    later = f", or up to {known.dusk} later if the light holds" * bool(known.dusk)
    yield f"Or be ahead on points after turn {scenario.turns}{later}."
    if scenario.objectives and known.plays(GROUND):
        steps = known.tables.ending.steps_to_hold
        yield f"A flag falls to a formed unit of {steps} steps or more that begins its turn there."
    elif scenario.objectives:
        yield "Each flag counts for the side that last passed through it."
    for flag in scenario.objectives:
        if flag.points_by_side:
            worths = (f"{flag.worth_to(side.name)} to {side.title}" for side in scenario.sides)
            yield f"{flag.name} is worth {' and '.join(worths)}."
    yield (
        f"Each step of enemy strength destroyed is worth {counted(table.step, 'point')}, "
        f"and each commander killed or taken {table.commander}."
    )
    for side in scenario.sides:
        if worth := known.exit_points.get(side.name):
            yield f"Each step of {side.title} that leaves by an exit is worth {worth}."
    if known.threshold:
        needing = scenario.sides[known.threshold < 0]
        yield f"{needing.title} must lead by more than {abs(known.threshold)}."


def score(known: Battle, viewer: str, restates: tuple[str, ...]) -> Score:
    sides = {side: _account(known, viewer, side) for side in known.scenario.side_names}
    return score_of(known, viewer, _forecast(known), sides, restates)


def _forecast(known: Battle) -> Forecast:
    scenario = known.scenario
    broken = [side for side in scenario.sides if is_broken(known, side.name)]
    if len(broken) == 1:
        why = f"{broken[0].title} would break, and lose whatever the points."
        return scenario.enemy_of(broken[0].name), why
    tally = {side: points(known, side) for side in scenario.side_names}
    worn = [s for s in scenario.sides if known.plays(WEAR) and gives_up_the_field(known, s.name)]
    if broken or len(worn) != 1:
        leader, why = on_points(known, tally, known.threshold)
        return leader, " ".join((why, *_warnings(known)))
    holder = scenario.enemy_of(worn[0].name)
    tally = {side: total - points_for_ground(known, side) for side, total in tally.items()}
    tally[holder] += sum(objective.worth_to(holder) for objective in scenario.objectives)
    leader, why = on_points(known, tally, known.threshold)
    return leader, f"{worn[0].title} would give up the field and its flags, and {why}"


def _warnings(known: Battle) -> Iterator[str]:
    for side in known.scenario.sides if known.plays(WEAR) else ():
        if is_near_giving_up(known, side.name):
            yield f"One more spent brigade, and {side.title} may give up the field."


def _account(known: Battle, viewer: str, side: str) -> str:
    flags, leaving = points_for_ground(known, side), points_for_leaving(known, side)
    exits = f", {leaving} for exits" * bool(leaving)
    gone, whole = share_lost_or_routed(known, side)
    seen = "" if is_for(viewer, side) or not known.scenario.fog else "at least "
    spent = f"; {seen}{int(share_spent(known, side)[1])}% spent, "
    spent += f"gives up at {known.limits_of(side).gives_up}%"
    return (
        f"{counted(flags, 'point')} for flags, {points(known, side) - flags - leaving} for "
        f"fighting{exits}; {seen}{100 * gone // whole}% lost or routed, "
        f"breaks at {known.tables.victory.breaks_at_percent}%{spent * known.plays(WEAR)}"
    )
