"""What the enemy's next turn is likely to cost a unit that stands in a given hex.

The rules' odds say what an attack would do. Whether it comes depends on friends, distance and
easier prey, and a network fitted to played games weighs all that.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from math import sqrt
from typing import NamedTuple

from ai.doctrines.bataille.evaluation.approaches import Approach, Approaches
from ai.doctrines.bataille.evaluation.worth import CombatWorth, bulk, expectation
from ai.models.files import read_model
from ai.models.layers import Layer
from rules.bataille.charge_odds import square_terms
from rules.bataille.fire import exposure, firepower
from rules.bataille.mechanics.compass import beside, is_in_front, toward
from rules.bataille.mechanics.gaits import POINT, Gait
from rules.bataille.mechanics.rolls import chance_of_at_least, total
from rules.bataille.melee import odds, outcome_chances, strength
from rules.bataille.options import CAVALRY, CLOSING_VOLLEY, FACING
from rules.bataille.state import Battle
from rules.bataille.units import (
    DISORDERED,
    GOOD,
    LINE,
    OPEN,
    ROUTED,
    SQUARE,
    UNLIMBERED,
    Facing,
    Formation,
    Unit,
    Wear,
)
from rules.map.grid import Cell
from rules.map.routes import FAR
from rules.map.sight import Sight

_SUPPORT = (1.0, 1.0, 1.0, 0.9, 0.8, 0.6, 0.45, 0.3)
"""How much a friend counts, by the movement points between."""
_REMEMBERED_CENTRES = 3000
_USUAL_LEADER = 4
"""What the leader of an attack usually adds for his rating and formation."""
_USUAL_BATTERY = 4
"""The steps of the batteries that the network has seen."""
_CLOSES, _CLOSES_ON_A_LINE = 0.75, 0.6
"""How often infantry goes in through the closing volley."""
_STINGS = 5
"""The hexes from which skirmishers are likely to come up and fire."""
_SELF = 6.0
"""The support that a unit is to itself."""


class Spot(NamedTuple):
    """What the network is told of a hex. Each is capped, since it has seen no greater."""

    share: float
    pool: float
    horse: float
    chargers: float
    sides: float
    flanks: float
    ground: float
    muskets: float
    beside: float
    support: float
    neighbours: float
    ahead: float
    """The friends who are nearer to the nearest enemy."""
    gap: float
    objective: float
    cover: float


class Stance(NamedTuple):
    """What it is told of the unit there."""

    melee: float
    gunfire: float
    attacks: float
    odds: float
    steps: float
    nerve: float
    disordered: float
    blown: float
    cavalry: float
    guns: float
    line: float
    square: float
    unlimbered: float


class Bearing(NamedTuple):
    """What it is also told where units have a facing."""

    abreast: float
    """Its flanks that a friend covers."""
    flank: float
    """From 0 to 1: that the enemy can come at a flank."""
    charge: float
    foot: float
    skirmishers: float
    open: float
    worn: float


def model_name(known: Battle, name: str) -> str:
    """Facing changes a fight so much that each model is fitted with it and without."""
    return f"{name}_facing" if known.plays(FACING) else name


@cache
def _fitted(name: str) -> tuple[Layer, Layer]:
    numbers = read_model(__package__, name)
    return Layer(numbers["hidden"]), Layer(numbers["outputs"])


class Threats:
    def __init__(self, known: Battle, side: str, combat: CombatWorth) -> None:
        self.known, self.combat = known, combat
        self.approaches = Approaches(known, side)
        self._hidden, self._outputs = _fitted(model_name(known, "danger"))
        told = (*Spot._fields, *Stance._fields, *Bearing._fields * known.plays(FACING))
        assert self._hidden.inputs == len(told), "the danger network is of the other edition"
        self._powers = {at: bulk(unit) for at, unit in self.approaches.friends.items()}
        self._around: dict[Cell, Mapping[Cell, float]] = known.board.derived(Threats, dict)
        self._spots: dict[Cell, Spot] = {}
        self._queues: dict[Cell, list[int]] = {}
        self._nearest: dict[Cell, tuple[int, Cell]] = {}
        self._batteries: dict[Cell, list[int]] = {}
        self._losses: dict[tuple[str, Formation, int, bool], float] = {}
        self._odds: dict[tuple[int, int], int] = {}

    def post(self, friend: Unit, at: Cell) -> None:
        self.shift((), [(friend, at)])

    def vacate(self, at: Cell) -> None:
        self.shift([(self.approaches.friends[at], at)], ())

    def shift(self, old: Sequence[tuple[Unit, Cell]], new: Sequence[tuple[Unit, Cell]]) -> None:
        for _, at in old:
            self.approaches.vacate(at)
            del self._powers[at]
        for friend, at in new:
            self.approaches.post(friend, at)
            self._powers[at] = bulk(friend)
        self._spots, self._queues = {}, {}

    def danger(
        self, unit: Unit, at: Cell, formation: Formation, odds: float | None = None
    ) -> tuple[float, float]:
        """The steps that it may expect to lose, and that those who come at it may."""
        inputs = self.inputs(unit, at, formation, odds)
        if inputs is None:
            return 0.0, 0.0
        loss, riposte = self._outputs.linear(self._hidden.rectified(inputs))
        spot, melee = self._spots[at], inputs[len(Spot._fields)]
        # The network has seen few units left alone among enemies, so the plain odds set a floor.
        floor = melee * spot.share**3
        if unit.is_guns:
            # A battery that is overrun is lost whole, and only friends in the way prevent it.
            loss *= max(1.0, unit.steps / _USUAL_BATTERY)
            escort = spot.ahead + spot.neighbours
            overrun = min(1.0, spot.sides / 2) * unit.steps
            if unit.facing is not None:
                overrun = min(overrun, max(melee, Bearing(*inputs[-len(Bearing._fields) :]).charge))
            floor = max(floor, overrun / (1 + escort) ** 1.5)
        return max(self.combat.weights.isolation * floor, loss), max(0.0, riposte)

    def inputs(
        self, unit: Unit, at: Cell, formation: Formation, odds: float | None = None
    ) -> tuple[float, ...] | None:
        """A `Spot`, a `Stance` and perhaps a `Bearing`; None where nothing can reach it."""
        approach = self.approaches.to(at)
        gunfire = self.gunfire(at, formation) if self.approaches.batteries else 0.0
        distance = self.known.board.grid.distance
        light = sum([distance(at, there) <= _STINGS for there in self.approaches.skirmishers])
        if not (approach.pool or approach.chargers or approach.muskets or gunfire or light):
            return None
        if at not in self._spots:
            self._spots[at] = self._spot(at, approach)
        flank = 0.0 if unit.facing is None else self.open_flank(unit, at, formation, approach)
        told = self._spots[at] + Stance(
            min(8.0, self.melee_loss(unit, at, formation, flank)),
            min(2.0, gunfire),
            odds is not None,
            odds or 0.0,
            min(10, unit.steps),
            self.combat.nerve(unit),
            unit.morale is not GOOD,
            unit.blown,
            unit.is_cavalry,
            unit.is_guns,
            formation is LINE,
            formation is SQUARE,
            formation is UNLIMBERED,
        )
        if unit.facing is None:
            return told
        return told + Bearing(
            self.abreast(at),
            flank,
            min(8.0, self._charge_loss(unit, at, formation, approach)),
            sqrt(min(40.0, max(0.0, approach.pool - approach.horse))),
            min(2, light),
            formation is OPEN,
            unit.wear is not Wear.FRESH,
        )

    def placed(self, unit: Unit, at: Cell, formation: Formation) -> Unit:
        """As it would stand there, facing the nearest enemy."""
        return unit.but(at=at, formation=formation, facing=unit.facing and self._facing(at))

    def _facing(self, at: Cell) -> Facing:
        return toward(at, self.nearest_foe(at)[1])

    def abreast(self, at: Cell) -> int:
        """How many flanks of a unit there would have a friend beside them."""
        left, right, _ = beside(self._facing(at), at)
        friends = self.approaches.friends
        steps = [near - at for near in self.known.board.neighbours[at] if near in friends]
        return 2 - left.isdisjoint(steps) - right.isdisjoint(steps)

    def open_flank(self, unit: Unit, at: Cell, formation: Formation, approach: Approach) -> float:
        if formation in (SQUARE, OPEN) or (unit.is_infantry and self.known.in_cover(at)):
            return 0.0
        facing = self._facing(at)
        shares = [share for share, near in approach.ways if not is_in_front(facing, at, near)]
        return max(shares, default=0.0)

    def _spot(self, at: Cell, approach: Approach) -> Spot:
        known, usual, friends = self.known, self.approaches.usual, self.approaches.friends
        pool, horse, chargers, sides, flanks, ground, muskets, foes, _ = approach
        support, (gap, foe) = self._support(at), self.nearest_foe(at)
        if foe not in self._queues:
            distance = known.board.grid.distance
            fit = (there for there, unit in friends.items() if unit.morale is not ROUTED)
            self._queues[foe] = sorted([distance(there, foe) for there in fit])
        return Spot(
            pool / (pool + support + _SELF),
            sqrt(min(60.0, pool)),
            min(1.0, horse / usual),
            min(1.5, chargers / usual),
            sides,
            flanks,
            ground,
            muskets,
            foes,
            sqrt(min(60.0, support)),
            sum([near in friends for near in known.board.neighbours[at]]),
            min(5, bisect_left(self._queues[foe], gap)),
            min(10, gap),
            at in self.combat.objectives,
            known.in_cover(at),
        )

    def nearest_foe(self, at: Cell) -> tuple[int, Cell]:
        if at not in self._nearest:
            distance = self.known.board.grid.distance
            gaps = [(distance(at, there), there) for there in self.approaches.foes]
            self._nearest[at] = min(gaps, default=(FAR, at))
        return self._nearest[at]

    def _support(self, at: Cell) -> float:
        """The friends who could come to a hex. One across a river is no help."""
        around = self._around.get(at)
        if around is None:
            if len(self._around) >= _REMEMBERED_CENTRES:
                self._around.clear()
            reach = self.known.gait_routes(Gait.FOOT).reach(at, POINT * (len(_SUPPORT) - 1))
            around = {there: _SUPPORT[cost // POINT] for there, cost in reach.cost.items() if cost}
            self._around[at] = around
        return sum(
            [steps * around[there] for there, steps in self._powers.items() if there in around]
        )

    def share(self, at: Cell) -> float:
        """From 0 to 1: how far a hex is the enemy's rather than this side's."""
        pool = self.approaches.attackers[at]
        return pool and pool / (pool + self._support(at) + _SELF)

    def melee_loss(self, unit: Unit, at: Cell, formation: Formation, flank: float = 0.0) -> float:
        """What the enemy would gain by the strongest attack that he could bring."""
        known, usual, approach = self.known, self.approaches.usual, self.approaches.to(at)
        table, pool, modifier = known.tables.melee, approach.pool, approach.ground
        only_charged = known.plays(CAVALRY) and not (unit.is_cavalry or known.in_cover(at))
        if formation is SQUARE or only_charged:
            pool -= approach.horse
        if pool < 1:
            return 0.0
        modifier += table.infantry_against_square * (formation is SQUARE)
        steps = max(usual, min(pool, usual * (0.6 + 0.4 * approach.sides)))
        several = steps > 1.4 * usual
        if several and unit.facing is None:
            modifier += round(table.flanked * approach.flanks * min(1.0, approach.sides / 4))
        loss = self._loss(unit, formation, steps, modifier, False)
        if known.plays(CLOSING_VOLLEY) and unit.morale is GOOD and not unit.is_cavalry:
            loss *= _CLOSES_ON_A_LINE if formation is LINE else _CLOSES
        if flank:
            turned = self._loss(unit, formation, steps, modifier + known.tables.flanks.melee, False)
            pinned = several or unit.morale is not GOOD
            loss += (turned - loss) * flank * (1.0 if pinned else 1 - self.combat.nerve(unit))
        return loss * min(1.0, pool / usual)

    def _charge_loss(self, unit: Unit, at: Cell, formation: Formation, approach: Approach) -> float:
        known, usual, table = self.known, self.approaches.usual, self.known.tables.charge
        if not approach.chargers or formation is SQUARE or known.in_cover(at):
            return 0.0
        share, impact = min(1.0, approach.chargers / usual), table.impact
        if unit.morale is GOOD and unit.is_cavalry and not unit.blown:
            impact = round(impact * (1 - self.combat.nerve(unit)))
        elif unit.morale is GOOD and unit.is_infantry and formation is not OPEN:
            terms = square_terms(known, unit.but(formation=formation), table.nearest)
            share *= 1 - chance_of_at_least(table.square_at - total(terms))
            unit = unit.but(morale=DISORDERED)
        return share * self._loss(unit, formation, usual, impact, True)

    def _loss(
        self, unit: Unit, formation: Formation, steps: float, modifier: int, charged: bool
    ) -> float:
        """From an attack by so many steps, with the usual leader."""
        known = self.known
        ratio = int(4 * steps), strength(known, unit)
        if ratio not in self._odds:
            self._odds[ratio] = odds(known, *ratio)[1]
        modifier += (
            self._odds[ratio] + _USUAL_LEADER - known.tables.morale.ratings[unit.rating] // 2
        )
        key = unit.id, formation, modifier, charged
        if key not in self._losses:
            met = unit.but(formation=formation)
            worths = self.combat.outcomes(met, charged=charged, ground=False)
            self._losses[key] = max(0.0, expectation(outcome_chances(known, modifier, met), worths))
        return self._losses[key]

    def gunfire(self, at: Cell, formation: Formation) -> float:
        """The hits expected if every battery that bears on the hex fired at it."""
        known, table = self.known, self.known.tables.fire
        if at not in self._batteries:
            distance, sight = known.board.grid.distance, Sight.of(known.board)
            self._batteries[at] = [
                1 + firepower(known, battery, gap) + known.ground(at).fire
                for there, battery in self.approaches.batteries
                if 0 < (gap := distance(at, there)) <= table.gun_ranges[-1]
                if sight.is_clear(at, there)
            ]
        if not self._batteries[at]:
            return 0.0
        exposed = exposure(known, at, formation)
        return sum([max(0, battery + exposed) for battery in self._batteries[at]]) / 20
