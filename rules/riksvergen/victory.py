"""How a battle ends (R6)."""

from rules.events import MatchEnded
from rules.play import Play
from rules.riksvergen.state import Battle
from rules.state import ALL, Result


def end_if_swept(play: Play[Battle], side: str) -> None:
    """Call this when a troop of `side` has left the field."""
    state = play.state
    if not state.occupied(side):
        reason = f"No troop of {state.scenario.side(side).title} is left on the field."
        play.emit(MatchEnded(Result(state.scenario.enemy_of(side), reason, _points(state))))


def verdict(state: Battle) -> Result:
    """At the round limit, objectives and then standing wounds decide."""
    points = _points(state)
    wounds = {side: state.standing_wounds(side) for side in points}
    for measure, words in ((points, "Objectives decide"), (wounds, "Standing wounds decide")):
        loser, winner = sorted(measure, key=measure.__getitem__)
        if measure[winner] > measure[loser]:
            return Result(winner, f"{words}, {measure[winner]} to {measure[loser]}.", points)
    return Result(None, "Objectives and standing wounds are even.", points)


def _points(state: Battle) -> dict[str, int]:
    return {side: state.points(ALL, side) for side in state.scenario.side_names}
