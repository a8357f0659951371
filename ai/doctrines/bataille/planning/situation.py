"""How the day stands, as a general believes: the ground, the score and the two armies."""

from attrs import frozen

from ai.army.tasks import Assignment
from ai.doctrine import Character
from ai.doctrines.bataille.evaluation.bodies import Body
from ai.doctrines.bataille.evaluation.estimate import Estimate, distance, power
from ai.doctrines.bataille.evaluation.ways import is_crossing, route_to
from ai.doctrines.bataille.evaluation.worth import lead_of, nearness_to_breaking
from ai.doctrines.bataille.weights import weights_of
from ai.tools.staff import courier_delay, mission_to_come
from rules.bataille.mechanics.compass import toward
from rules.bataille.mechanics.rows import spot
from rules.bataille.options import FACING
from rules.bataille.troops.wear import share_spent
from rules.command.delegation import Task
from rules.map.grid import Cell
from rules.pieces import Status

NEAR = 7
"""Troops this near to an objective are fighting for it."""
MARCH = 5
"""The hexes that a body makes in a turn."""
MUCH_THE_SAME = 8
"""A mission leaves a body free to go to a place so near its own."""
_UNFOUND, _UNREPORTED = 0.15, 0.6
"""What counts of an enemy who has not been seen. In the saddle, no news proves little."""
_A_TRIFLE = 0.15
"""An objective with less than this share of the best one's worth is left to the horse."""
_THE_SAME, _SOON = 2, 3
_RESERVE_BEHIND = 5


@frozen
class Prize:
    name: str
    at: Cell
    worth: int
    is_ours: bool


class Situation:
    def __init__(self, estimate: Estimate, character: Character) -> None:
        self.estimate = estimate
        self.weights = weights_of(character, estimate.known.plays(FACING))
        known, side, enemy = estimate.known, estimate.side, estimate.enemy
        held = list(zip(known.scenario.objectives, known.holders[side], strict=True))
        self.prizes = [
            Prize(o.name, o.at, o.worth_to(side) + o.worth_to(enemy), holder == side)
            for o, holder in held
        ]
        least = _A_TRIFLE * max((prize.worth for prize in self.prizes), default=0)
        self.wanted = [p for p in self.prizes if not p.is_ours and p.worth >= least]
        """Those that are worth marching infantry to."""
        self.held = [prize for prize in self.prizes if prize.is_ours]
        self.turns_left = max(0, known.scenario.turns - known.turn)
        self.lead = lead_of(known, side)
        """In points, if the battle ended now."""
        self.strength = sum(power(known, unit) for unit in known.occupied(side).values())
        self.coming = self._coming(side)
        """The strength that will join it in the next few turns."""
        self.enemy_coming = self._coming(enemy)
        waiting = (unit for unit in known.units_of(side) if unit.status is Status.WAITING)
        self.still_to_come = sum(power(known, unit) for unit in waiting)
        theirs = sum(threat.power for threat in estimate.threats) + self.enemy_coming / 2
        self.ratio = (1 + self.strength + self.coming / 2) / (1 + theirs)

    def _coming(self, side: str) -> float:
        known, found = self.estimate.known, 0.0
        seen = known.last_seen[self.estimate.side]
        unfound = _UNREPORTED if known.scenario.saddle else _UNFOUND
        for unit in known.units_of(side):
            listed = known.scenario.start.units[unit.id]
            away = unit.status in (Status.WAITING, Status.UNSEEN)
            if away and 0 < listed.arrives - known.turn <= _SOON:
                found += power(known, listed)
            elif unit.status is Status.UNSEEN and listed.at is None and not listed.arrives:
                # He knows that they exist, and neither where they are nor when they come.
                found += 2 * unfound * power(known, listed) * (unit.id not in seen)
        return found

    @property
    def strain(self) -> float:
        """How near the army is to breaking or giving up, from 0 to 1."""
        known, side = self.estimate.known, self.estimate.side
        worn = share_spent(known, side)[1] / known.limits_of(side).gives_up
        return max(worn, nearness_to_breaking(known, side))

    def march(self, start: Cell, to: Cell) -> float:
        """In turns, by the way that there is."""
        known = self.estimate.known
        walk = known.courier_routes().field(to)[start] / known.point
        return max(walk, 0.7 * distance(start, to)) / MARCH

    def turns_for(self, body: Body, place: Cell) -> float:
        """Its march, and the wait for a courier if a mission ties it to some other place."""
        wait = courier_delay(self.estimate.known, body.post) if self.is_tied(body, place) else 0
        return self.march(body.centre, place) + wait

    def is_tied(self, body: Body, place: Cell) -> bool:
        """Whether a mission keeps it from going there."""
        mission = mission_to_come(self.estimate.known, body.post)
        return mission is not None and distance(mission.destination, place) > MUCH_THE_SAME

    def is_sent(self, body: Body, place: Cell) -> bool:
        """Whether a mission takes it there."""
        mission = mission_to_come(self.estimate.known, body.post)
        return mission is not None and distance(mission.destination, place) <= _THE_SAME

    def is_barred(self, body: Body, place: Cell) -> bool:
        """Whether the enemy holds a defile on its way."""
        estimate = self.estimate
        route = route_to(estimate, body.centre, place)
        return any(is_crossing(estimate, at) and estimate.enemy_near(at, 2) for at in route)

    def behind(self, at: Cell, hexes: int) -> Cell:
        danger = self.estimate.danger_from(at)
        return self.estimate.passable(spot(at, toward(at, danger), 0, -hexes))

    def reserve_behind(self, at: Cell) -> Assignment:
        return Assignment(Task.RESERVE, self.behind(at, _RESERVE_BEHIND), "it is the reserve")

    def way_out(self, body: Body) -> Cell:
        estimate, known = self.estimate, self.estimate.known
        exits = known.scenario.side(estimate.side).exits or (known.posts[body.post].entry,)
        at = body.centre
        return min(exits, key=lambda out: distance(at, out) + estimate.enemy_near(out, 6))
