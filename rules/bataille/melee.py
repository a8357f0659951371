"""Melee (B6)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from attrs import frozen

from rules.bataille.closing import closes, closing_chances
from rules.bataille.facing import try_to_turn, ways_to_meet
from rules.bataille.fire import enemy_hex
from rules.bataille.mechanics.rolls import Terms, chance_of_at_least, modifiers, total, working
from rules.bataille.options import CAVALRY
from rules.bataille.state import Battle
from rules.bataille.tables import MeleeTable
from rules.bataille.troops.fronts import escort_of, fronts_on
from rules.bataille.troops.losses import lose_steps
from rules.bataille.troops.morale import check_morale, disorder, flank_terms, is_flanked, rout
from rules.bataille.troops.piece_events import Manner, Moved
from rules.bataille.troops.pursuit import pursue
from rules.bataille.troops.retreat import fall_back
from rules.bataille.troops.skirmish import is_screen
from rules.bataille.troops.travel import riding_along, travel
from rules.bataille.units import COLUMN, DISORDERED, GOOD, ROUTED, SPENT, SQUARE, Unit, Wear
from rules.command.bonuses import bonus_for
from rules.command.leash import why_no_attack
from rules.errors import Illegal
from rules.events import Event, Report, Tally
from rules.kit.turn import require_phase
from rules.map.grid import Cell
from rules.orders import Chance, Label, Modifier, Order, Preview
from rules.play import Play
from rules.seats import seat_over
from rules.state import ALL, PUBLIC


class Outcome(StrEnum):
    REPULSED = "repulsed"
    EXCHANGE = "exchange"
    THROWN_BACK = "thrown-back"
    BROKEN = "broken"


OUTCOMES = tuple(Outcome)
_FLANKED, _FROM_A_FLANK = "defender flanked", "from flank or rear"
_ATTACKERS_COMMANDER, _DEFENDERS_COMMANDER = "attacker's commander", "defender's commander"


def steps_lost(table: MeleeTable) -> tuple[tuple[int, int], ...]:
    """By the attacker and the defender, for each outcome."""
    repulsed, exchange, thrown_back, broken = table.steps_lost
    return (repulsed, 0), (exchange, exchange), (0, thrown_back), (0, broken)


def outcome_words(table: MeleeTable) -> tuple[str, ...]:
    _, exchange, _, _ = table.steps_lost
    return (
        "the attack is repulsed",
        f"both lose {'a step' if exchange == 1 else f'{exchange} steps'} and check morale",
        "the defender is thrown back",
        "the defender is broken",
    )


def gives_way_in_rout(defender: Unit, charged: bool) -> bool:
    """Whether being thrown back routs it, just as being broken does."""
    return defender.morale is not GOOD or (charged and defender.is_infantry)


def listed_outcomes(known: Battle, chances: Sequence[float], routs: bool) -> list[Chance]:
    *held, thrown_back, broken = map(Chance, outcome_words(known.tables.melee), chances)
    if routs:
        return [*held, Chance(broken.outcome, thrown_back.probability + broken.probability)]
    return [*held, thrown_back, broken]


def strength(state: Battle, unit: Unit) -> int:
    """In quarter steps, so that halving twice loses nothing."""
    steps = unit.steps
    if unit.is_guns:
        steps = max(state.tables.melee.guns_count_as, escort_of(state, unit))
    quarters = 4 * steps
    return quarters >> ((unit.morale is DISORDERED) + unit.blown)


def odds(state: Battle, attackers: int, defenders: int) -> tuple[str, int]:
    """Rounded in the defender's favour."""
    table = state.tables.melee
    ours, theirs = table.odds_attackers, table.odds_defenders
    column = len(ours) - 1
    while column and attackers * theirs[column] < defenders * ours[column]:
        column -= 1
    return f"odds of {ours[column]}:{theirs[column]}", table.odds[column]


def _arm_bonus(state: Battle, unit: Unit) -> int:
    return (
        0 if unit.is_guns else bonus_for(state, unit, "cavalry" if unit.is_cavalry else "infantry")
    )


def melee_terms(state: Battle, attackers: Sequence[Unit], defender: Unit) -> Terms:
    """The first attacker leads. Flanking is judged from where units stand in `state`."""
    leader, table, ratings = attackers[0], state.tables.melee, state.tables.morale.ratings
    start, end = leader.at, defender.at
    assert start is not None and end is not None
    rise = max(0, state.board.height[end] - state.board.height[start])
    ground = state.ground(end).melee + state.ground(start).melee_from
    square = table.cavalry_against_square if leader.is_cavalry else table.infantry_against_square
    if leader.is_cavalry and state.plays(CAVALRY):
        gaps = state.tables.cavalry.each_tenth_of_a_square_lost * defender.tenths_lost
        square = min(max(0, square), square + gaps)
    return [
        odds(state, sum(strength(state, unit) for unit in attackers), strength(state, defender)),
        ("ratings", int((ratings[leader.rating] - ratings[defender.rating]) / 2)),
        ("terrain", max(table.worst_terrain, ground + rise * table.each_level_uphill)),
        ("in column", table.column * (leader.formation is COLUMN)),
        (_FLANKED, table.flanked * is_flanked(state, defender)),
        (_FROM_A_FLANK, state.tables.flanks.melee * (not fronts_on(state, defender, start))),
        ("brigade shaken", state.tables.wear.shaken_attack * (leader.wear is Wear.SHAKEN)),
        ("against a square", square * (defender.formation is SQUARE)),
        (
            "cavalry into cover",
            table.cavalry_into_cover * (leader.is_cavalry and state.in_cover(end)),
        ),
        (_ATTACKERS_COMMANDER, _arm_bonus(state, leader)),
        (_DEFENDERS_COMMANDER, -_arm_bonus(state, defender)),
    ]


def leaders_edge(state: Battle, leader: Unit, defender: Unit) -> int:
    """The modifiers that hold whoever joins him: all but the odds and a flank."""
    _odds, *terms = melee_terms(state, [leader], defender)
    return sum(value for name, value in terms if name not in (_FLANKED, _FROM_A_FLANK))


def outcome_chances(state: Battle, modifier: int, defender: Unit) -> tuple[float, ...]:
    """Of each Outcome, in order. A routed defender cannot fight, and is broken again."""
    if defender.morale is ROUTED:
        return 0.0, 0.0, 0.0, 1.0
    low, middle, high = (chance_of_at_least(at - modifier) for at in state.tables.melee.results_at)
    return 1 - low, low - middle, middle - high, high


def why_no_melee(known: Battle, unit: Unit, target: Unit) -> str | None:
    at, end = unit.at, known.where(target.id)
    if at is None or end not in known.board.neighbours[at]:
        return f"{unit.name} is not next to {target.name} (B6)"
    if unit.is_guns or unit.formation is SQUARE:
        return f"{unit.name} cannot attack: squares and guns never do (B6)"
    if unit.morale is not GOOD:
        return f"{unit.name} is {unit.morale}, and cannot attack (B4)"
    if known.has("attacked", unit.id):
        return f"{unit.name} has fought in this turn (B6)"
    if known.has("assailed", target.id):
        return f"{target.name} has been attacked in this phase (B6)"
    if known.routes(unit.id).step_cost(at, end) is None:
        return f"{unit.name} cannot enter the {known.board.terrain[end].name} to attack (B6)"
    if unit.wear is SPENT:
        return f"the brigade of {unit.name} is spent, and starts no melee (E7)"
    if is_screen(known, unit):
        return f"{unit.name} is skirmishing in the open, and starts no melee (E6)"
    if not fronts_on(known, unit, end):
        return f"{unit.name} faces {unit.facing}, and attacks only through its front (E1)"
    if unit.is_cavalry and is_only_charged(known, target):
        return f"cavalry attacks {target.name} only by a charge (E4)"
    return why_no_attack(known, unit, end)


def is_only_charged(state: Battle, target: Unit) -> bool:
    """E4: infantry or guns in the open, which cavalry cannot meet in a melee."""
    if not state.plays(CAVALRY) or target.is_cavalry or target.at is None:
        return False
    return not state.in_cover(target.at)


@frozen
class MeleeOdds:
    halted: float
    """By the closing volley."""
    shattered: float
    outcomes: tuple[float, ...]
    """Of each Outcome. With the other two they add up to 1."""
    turns: float
    """That a defender who is taken in flank turns in time."""


def melee_odds(state: Battle, attackers: Sequence[Unit], defender: Unit) -> MeleeOdds:
    """For a defender who stands. The units need not be where `state` has them."""
    leader, outcomes = attackers[0], [0.0] * len(OUTCOMES)
    assert leader.at is not None
    halted = shattered = turns = 0.0
    for chance, foe in ways_to_meet(state, defender, leader.at):
        goes_in, halts, runs = closing_chances(state, leader, foe)
        halted, shattered = halted + chance * halts, shattered + chance * runs
        turns += chance * (foe is not defender)
        modifier = total(melee_terms(state, attackers, foe))
        for index, share in enumerate(outcome_chances(state, modifier, foe)):
            outcomes[index] += chance * goes_in * share
    return MeleeOdds(halted, shattered, tuple(outcomes), turns)


def melee_targets(known: Battle, unit: Unit) -> list[Unit]:
    if unit.at is None:
        return []
    foes = known.enemies(unit.side)
    near = [foes[at] for at in known.board.neighbours[unit.at] if at in foes]
    return [foe for foe in near if not why_no_melee(known, unit, foe)]


def supporters(known: Battle, leader: Unit, target: Unit) -> list[Unit]:
    """The other units of the leader's seat that could join his attack."""
    friends, side = known.occupied(leader.side), leader.side
    seat = seat_over(known.seats, side, known.formations_over(leader.id))
    near = (friends.get(at) for at in known.board.neighbours[known.where(target.id)])
    return [
        unit
        for unit in near
        if unit and unit.id != leader.id and not why_no_melee(known, unit, target)
        if seat_over(known.seats, side, known.formations_over(unit.id)) == seat
    ]


def fight(
    play: Play[Battle], attackers: Sequence[Unit], defender: Unit, charge: Terms | None = None
) -> None:
    """Roll a melee and carry out its result. `charge` holds a charge's own modifiers."""
    state, leader = play.state, attackers[0]
    start, end = state.where(leader.id), state.where(defender.id)
    terms = melee_terms(state, attackers, defender) + (charge or [])
    shock = {defender.id: flank_terms(state, defender, start)}
    roll, index = 0, OUTCOMES.index(Outcome.BROKEN)
    if defender.morale is not ROUTED:
        roll = play.roll(20, f"melee/{leader.id}", f"the attack of {leader.name}")
        index = sum(roll + total(terms) >= at for at in state.tables.melee.results_at)
    losses = [
        (min(own, leader.steps), min(theirs, defender.steps))
        for own, theirs in steps_lost(state.tables.melee)
    ]
    chances = outcome_chances(state, total(terms), defender)
    own, theirs = (
        sum(p * lost[i] for p, lost in zip(chances, losses, strict=True)) for i in (0, 1)
    )
    names = tuple(unit.id for unit in attackers)
    expected = (round(own, 4), round(theirs, 4))
    play.emit(
        MeleeFought(
            names, defender.id, roll, modifiers(terms), OUTCOMES[index], losses[index], expected
        )
    )
    sides = ((leader.id, end), (defender.id, start))
    bereft = [
        (piece, threat)
        for (piece, threat), steps in zip(sides, losses[index], strict=True)
        if steps and lose_steps(play, piece, steps, "melee")
    ]
    match OUTCOMES[index]:
        case Outcome.REPULSED:
            _throw_back(play, leader.id, end)
        case Outcome.EXCHANGE:
            bereft = [*sides, *bereft]
        case Outcome.THROWN_BACK if not gives_way_in_rout(defender, bool(charge)):
            _throw_back(play, defender.id, start)
        case _:
            rout(play, defender.id, start)
    for piece, threat in bereft:
        check_morale(play, piece, threat, shock.get(piece))
    advance(play, leader.id, start, end)
    pursue(play, leader.id, defender.id)


def _throw_back(play: Play[Battle], piece: str, threat: Cell) -> None:
    disorder(play, piece)
    hexes = play.state.tables.melee.thrown_back
    if play.state.unit(piece).at is not None and fall_back(play, piece, hexes, threat):
        check_morale(play, piece, threat)


def advance(play: Play[Battle], piece: str, start: Cell, end: Cell) -> None:
    """The leading unit, if it has kept its ground, goes into a hex that it has emptied."""
    unit = play.state.unit(piece)
    if unit.at == start and play.state.unit_at(end) is None:
        escort = riding_along(play.state, unit)
        travel(play, Moved(piece, (start, end), Manner.ADVANCE, escort=escort))


@frozen
class Melee(Order[Battle]):
    piece: str
    """The leading unit."""
    target: str
    support: tuple[str, ...] = ()
    type: Literal["melee"] = "melee"

    def check(self, known: Battle, side: str) -> None:
        require_phase(known, "melee", "units attack")
        leader, target = known.unit(self.piece), known.unit(self.target)
        enemy_hex(known, side, target)
        if len({self.piece, *self.support}) <= len(self.support):
            raise Illegal("a unit is named twice in this attack")
        for unit in self._attackers(known):
            if why := why_no_melee(known, unit, target):
                raise Illegal(why)
        if not set(self.support) <= {unit.id for unit in supporters(known, leader, target)}:
            raise Illegal("only units of the same seat attack together")

    def execute(self, play: Play[Battle], side: str) -> None:
        state = play.state
        attackers, defender = self._attackers(state), state.unit(self.target)
        may_give_ground = not (defender.is_guns or any(unit.is_cavalry for unit in attackers))
        gives_ground = defender.gives_ground or is_screen(state, defender)
        start, end = state.where(self.piece), state.where(self.target)
        if not (gives_ground and may_give_ground and defender.morale is not ROUTED):
            try_to_turn(play, self.target, start)
            if closes(play, (self.piece, *self.support), state.unit(self.target)):
                fight(play, attackers, state.unit(self.target))
            return
        play.emit(GaveGround((self.piece, *self.support), self.target))
        for _ in range(1 + fall_back(play, self.target, state.tables.melee.give_ground, start)):
            check_morale(play, self.target, start)
        advance(play, self.piece, start, end)

    def label(self, known: Battle) -> Label:
        target = known.unit(self.target)
        helped = ", ".join(known.unit(id).name for id in self.support)
        return Label(f"Attack {target.name}" + (f" with {helped}" if helped else ""), target.at)

    def preview(self, known: Battle, side: str) -> Preview:
        target = known.unit(self.target)
        terms = melee_terms(known, self._attackers(known), target)
        if is_screen(known, target) and known.unit(self.piece).is_infantry:
            return Preview(f"{self.label(known).text}: skirmishers give ground.", "E6")
        found = melee_odds(known, self._attackers(known), target)
        volley = (
            Chance("its volley routs the attacker", found.shattered),
            Chance("its volley stops the attack", found.halted),
        )
        outcomes = listed_outcomes(known, found.outcomes, gives_way_in_rout(target, charged=False))
        chances = (*(c for c in volley if c.probability), *outcomes)
        text = f"{self.label(known).text}: d20 {total(terms):+}, if it stands to fight."
        if found.turns:
            text += (
                f" It turns in time {found.turns:.0%} of the time; the modifiers are for when not."
            )
        blows = tuple((id, self.target) for id in (self.piece, *self.support) if self.support)
        return Preview(text, "B6", odds=chances, modifiers=modifiers(terms), blows=blows)

    def _attackers(self, state: Battle) -> list[Unit]:
        return [state.unit(id) for id in (self.piece, *self.support)]


def _engage(state: Battle, attackers: tuple[str, ...], defender: str) -> None:
    state.mark("attacked", *attackers)
    state.note_attack(attackers, defender)
    state.mark("assailed" if state.phase == "melee" else "charged", defender)
    for id in (*attackers, defender):
        if state.unit(id).blown:
            state.tire(id)


@frozen
class MeleeFought(Event[Battle]):
    attackers: tuple[str, ...]
    defender: str
    roll: int
    """0 when the defender was routed, and none was needed."""
    modifiers: tuple[Modifier, ...]
    outcome: Outcome
    losses: tuple[int, int]
    expected: tuple[float, float]
    type: Literal["melee_fought"] = "melee_fought"

    def apply(self, state: Battle) -> None:
        _engage(state, self.attackers, self.defender)

    def combatants(self) -> tuple[str, ...]:
        return *self.attackers, self.defender

    def report(self, state: Battle, viewer: str) -> Report:
        leader, defender = state.unit(self.attackers[0]), state.unit(self.defender)
        helped = ", ".join(state.unit(id).name for id in self.attackers[1:])
        who = f"{leader.name}, with {helped}," if helped else leader.name
        result = self.outcome
        if result is Outcome.THROWN_BACK and gives_way_in_rout(defender, state.phase == "charge"):
            result = Outcome.BROKEN
        outcome = outcome_words(state.tables.melee)[OUTCOMES.index(result)]
        text = f"{who} attacks {defender.name}: {outcome}."
        blow = (state.where(leader.id), state.where(defender.id))
        details = self._working(state, viewer) if self.roll else ()
        return Report(self.type, text, "B6", leader.side, leader.id, defender.at, blow, details)

    def _working(self, state: Battle, viewer: str) -> tuple[str, ...]:
        """Under fog it leaves out an unseen commander's bonus, and the total that would give it."""
        if not state.scenario.fog or viewer == ALL:
            return working(self.roll, self.modifiers)
        if viewer == PUBLIC:
            return ()
        led = {_ATTACKERS_COMMANDER: self.attackers[0], _DEFENDERS_COMMANDER: self.defender}
        unseen = [
            name
            for name, unit in led.items()
            if (commander := state.superior(unit)) and not state.shows(viewer, commander.id)
        ]
        return working(self.roll, tuple(m for m in self.modifiers if m.name not in unseen))[:-1]

    def tally(self, state: Battle) -> Tally:
        pieces = (self.attackers[0], self.defender)
        for piece, lost, expected in zip(pieces, self.losses, self.expected, strict=True):
            yield state.unit(piece).side, "combat_losses", lost
            yield state.unit(piece).side, "expected_losses", expected


@frozen
class GaveGround(Event[Battle]):
    attackers: tuple[str, ...]
    defender: str
    type: Literal["gave_ground"] = "gave_ground"

    def apply(self, state: Battle) -> None:
        _engage(state, self.attackers, self.defender)

    def combatants(self) -> tuple[str, ...]:
        return *self.attackers, self.defender

    def report(self, state: Battle, viewer: str) -> Report:
        leader, defender = state.unit(self.attackers[0]), state.unit(self.defender)
        text = f"{defender.name} gives ground before {leader.name}."
        return Report(self.type, text, "B6", defender.side, defender.id, defender.at)

    def tally(self, state: Battle) -> Tally:
        yield state.unit(self.defender).side, "retreats", 1
