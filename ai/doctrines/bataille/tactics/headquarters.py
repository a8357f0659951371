"""Placing a commander: his troops in range first, then his own superior, then his safety."""

from collections.abc import Collection

from ai.doctrines.bataille.tactics.appraisal import Appraisal
from ai.doctrines.bataille.tactics.ranges import Region
from ai.tools.coverage import dependants, troops_of
from ai.tools.routes import middle, step_toward, within
from rules.bataille.movement import destinations
from rules.bataille.state import Battle
from rules.bataille.units import ROUTED
from rules.command.model import Commander
from rules.map.grid import Cell
from rules.pieces import Status

_LEFT_OUT = 1.0
_INERTIA = 0.12
_SHORTLIST = 40
_WARY = 2
_BEHIND_THE_ARMY = 5
_QUIET = 8
"""Farther than this from the enemy, any hex among his troops will do."""


def best_headquarters(
    appraisal: Appraisal, known: Battle, man: Commander, leaders: Collection[str]
) -> tuple[Cell, str]:
    """Where he should ride, and why. `leaders` are the units that lead this turn's attacks."""
    start, routes = known.where(man.id), known.routes(man.id)
    if man.post is None:
        goal = known.headquarters(man.claims or man.home)
        rides = destinations(known, man.id).cells
        clear = [at for at in rides if at == goal or appraisal.threats.nearest_foe(at)[0] > _WARY]
        step = step_toward(routes, start, clear, goal)
        return step or start, "to take over his post"
    judge = _Judge(appraisal, known, man, man.post, leaders)
    if (above := known.standing(man).heads_for) and known.standing(man).joining:
        # His troops may go no farther than his range, so he rides as far ahead as that allows.
        way = routes.field(known.headquarters(above)).within(start)
        ahead = sorted(destinations(known, man.id).cells, key=way.__getitem__)
        safe = (at for at in ahead if judge.covers(at) and appraisal.threats.share(at) < 0.3)
        if (to := next(safe, None)) is not None and way[to] < way[start]:
            return to, "to lead his troops to the army"
    if not judge.troops:
        others = [unit.at for unit in troops_of(known, man.post)] or sorted(appraisal.taken)
        judge.troops = [(middle(known.board, others) if others else start, 0.3)]
    centre = middle(known.board, [at for at, _ in judge.troops])
    distance = known.board.grid.distance
    shelters = sorted(appraisal.taken, key=lambda at: (distance(at, centre), at))[:4]
    ideal = list(dict.fromkeys([*within(known.board, centre, 2), *judge.own, *shelters]))
    if judge.army is not None:
        ideal += routes.field(judge.army).path(start)
    now = judge.worth(start) + _INERTIA
    is_quiet = appraisal.threats.nearest_foe(start)[0] > _QUIET and distance(start, centre) <= 2
    if is_quiet and judge.army is None and not judge.leaves_out(start):
        return start, ""
    scored = {at: judge.worth(at) for at in ideal if known.board.terrain[at].passable}
    if now >= max(scored.values(), default=now) and not judge.leaves_out(start):
        return start, ""
    cells = set(destinations(known, man.id).cells)
    scored = {at: worth for at, worth in scored.items() if at in cells}
    best = max(scored, key=scored.__getitem__, default=start)
    if not scored or judge.leaves_out(best):
        near = sorted(cells, key=lambda at: (distance(at, centre), at))[:_SHORTLIST]
        best = max([best, *near], key=judge.worth)
    if judge.worth(best) <= now:
        return start, ""
    leads = best in judge.own and judge.own[best] > 0.2
    return best, "to lead from the front" if leads else "to keep his troops in range"


def has_nobody_left(known: Battle, id: str) -> bool:
    """His troops have left the field, and he has none still to come."""
    post, side = known.subject(id) or "", known.piece(id).side
    if all(unit.status is not Status.LEFT for unit in known.units_of(side)):
        return False
    troops = [unit for unit in known.units_of(side) if post in known.formations_over(unit.id)]
    gone = all(unit.status in (Status.LEFT, Status.LOST) for unit in troops)
    return gone and any(unit.status is Status.LEFT for unit in troops)


class _Judge:
    def __init__(
        self,
        appraisal: Appraisal,
        known: Battle,
        man: Commander,
        post: str,
        leaders: Collection[str],
    ) -> None:
        self._appraisal, self._known, self._reach = appraisal, known, known.range_of(man)
        self._above: Region | None = appraisal.ranges.for_subject(post)
        self.troops: list[tuple[Cell, float]] = []
        """Where each dependant is, and what it costs to leave it out."""
        self.own: dict[Cell, float] = {}
        """What his bonuses are worth in the hex of each of his units."""
        self.army: Cell | None = None
        """For a commander-in-chief, the middle of his troops, to whom his couriers must ride."""
        if post == known.staffs[man.side].chief and appraisal.taken:
            self.army = middle(known.board, sorted(appraisal.taken))
        self._colleagues = {
            other.at
            for other in known.commanders.values()
            if other.side == man.side and other.id != man.id
        }
        joining = known.staffs[man.side].joining
        for piece in dependants(known, post):
            at, unit = known.where(piece.id), known.units.get(piece.id)
            if unit is None or unit.morale is not ROUTED:
                coming = known.subject(piece.id) in joining
                self.troops.append((at, 0.1 if coming else _LEFT_OUT))
            if unit is not None and unit.morale is not ROUTED:
                bonuses = man.bonuses
                arm = bonuses.cavalry if unit.is_cavalry else bonuses.infantry * unit.is_infantry
                engaged = any(near in appraisal.foes for near in known.board.neighbours[at])
                use = 0.25 if unit.id in leaders else 0.12 if engaged else 0.02
                self.own[at] = use * (arm + bonuses.morale / 2)

    def leaves_out(self, at: Cell) -> bool:
        return (self._above is not None and self._above.gap(at) > 0) or not self.covers(at)

    def covers(self, at: Cell) -> bool:
        distance = self._known.board.grid.distance
        return all(distance(at, there) <= self._reach for there, cost in self.troops if cost > 0.5)

    def worth(self, at: Cell) -> float:
        appraisal, distance = self._appraisal, self._known.board.grid.distance
        worth = self.own.get(at, 0.0)
        for there, cost in self.troops:
            gap = distance(at, there)
            worth -= cost * (0.01 * gap if gap <= self._reach else 1 + 0.05 * gap)
        if self._above is not None and (gap := self._above.gap(at)) > 0:
            worth -= 0.9 + 0.1 * gap
        if self.army is not None:
            worth -= 0.03 * max(0, distance(at, self.army) - _BEHIND_THE_ARMY)
        threat = appraisal.threats.share(at)
        engaged = any(near in appraisal.foes for near in self._known.board.neighbours[at])
        escort = appraisal.taken.get(at)
        # A battery is lost whole, and he with it.
        is_safer = escort is not None and not escort.is_guns
        peril = 0.25 * engaged + 0.2 * threat if is_safer else 0.9 * engaged + 2.5 * threat
        # One shot should not take two generals, and least of all the chief.
        stakes = 1 + (at in self._colleagues) + (self.army is not None)
        return worth - stakes * peril
