"""The behaviours of one troop. Each scores what it gains over staying where it is."""

from collections.abc import Iterator
from itertools import islice

from ai.riksvergen.appraisal import Appraisal
from ai.riksvergen.worth import key_of
from ai.tools.behaviours import Proposal
from ai.tools.coverage import troops_of
from rules.command.delegation import Task
from rules.grid import Cell
from rules.riksvergen.attacks import Attack, Charge, charge_line, why_no_charge, why_no_strike
from rules.riksvergen.movement import Move, range_of
from rules.riksvergen.stances import Testudo, Withdraw, why_no_testudo, why_no_withdrawal
from rules.riksvergen.strike import opposite
from rules.riksvergen.troop import Troop

_WORTH_MOVING = 0.2
"""A move must gain this much, or troops would shuffle to and fro."""
_ENEMY_COMING = 12


def march(mind: Appraisal) -> Iterator[Proposal]:
    """To the best square, with no attack in mind."""
    best = mind.best_of(range_of(mind.known, mind.troop.id).ends)
    if best is not None:
        gain = mind.square(best) - mind.baseline - _WORTH_MOVING
        yield Proposal(gain, Move(mind.troop.id, best), _why_there(mind, best) if gain > 0 else "")


def _why_there(mind: Appraisal, at: Cell) -> str:
    start, stakes = mind.start, mind.survey.stakes
    gains = {
        mind.duty.reason: mind.progress(at) - mind.progress(start),
        "to stand on the objective": stakes.get(at, 0.0) - stakes.get(start, 0.0),
        "out of harm's way": mind.risk(start) - mind.risk(at),
        "to keep the chain of command whole": mind.strain(start) - mind.strain(at),
        "to better ground": _WORTH_MOVING,
    }
    return max(gains, key=gains.__getitem__)


def close_in(mind: Appraisal) -> Iterator[Proposal]:
    """To a square from which it can attack: a flank, higher ground, or bowshot."""
    known, troop = mind.known, mind.troop
    targets = list(mind.targets(troop.pace))
    if not targets or mind.duty.task is Task.WITHDRAW:
        return
    walks, distance = range_of(known, troop.id).walks, known.board.grid.distance
    stands = sorted(walks, key=mind.square, reverse=True) if troop.range else []
    for target in targets:
        there = known.where(target.id)
        if troop.range:
            near = [at for at in stands if 1 < distance(at, there) <= troop.range]
        else:
            near = [at for at in known.board.neighbours[there] if at in walks]
        legal = (at for at in near if not why_no_strike(known, troop, at, target))
        for at in islice(legal, 1 if troop.range else None):
            gain = mind.square(at) + mind.attack(at, target)[0] - mind.baseline - _WORTH_MOVING
            if gain > 0:
                yield Proposal(gain, Move(troop.id, at), _why_close(mind, at, target))


def _why_close(mind: Appraisal, at: Cell, target: Troop) -> str:
    if mind.troop.range:
        return f"to have {target.name} within bowshot"
    friend = mind.known.occupied(mind.troop.side).get(opposite(at, mind.known.where(target.id)))
    if friend is not None and friend.id != mind.troop.id:
        return f"to catch {target.name} between it and {friend.name}"
    return f"to attack {target.name}"


def charge(mind: Appraisal) -> Iterator[Proposal]:
    known, troop = mind.known, mind.troop
    if troop.range or troop.testudo or mind.duty.task is Task.WITHDRAW:
        return
    for target in mind.targets(2 * troop.speed):
        if not why_no_charge(known, troop, target):
            at = charge_line(known, troop, target)[-1]
            worth, wounds = mind.attack(at, target, charging=True)
            reason = f"a charge should deal {wounds:.1f} of its {target.wounds} wounds"
            gain = mind.square(at) + worth - mind.baseline
            yield Proposal(gain, Charge(troop.id, target.id), reason)


def close_shields(mind: Appraisal) -> Iterator[Proposal]:
    """Testudo is for a troop that stands on its ground with the enemy coming."""
    known, troop = mind.known, mind.troop
    if why_no_testudo(known, troop) or mind.from_here:
        return
    distance = known.board.grid.distance
    posted = mind.duty.task is Task.HOLD and distance(mind.start, mind.duty.place) <= 2
    if not troop.testudo:
        helps = key_of(troop.but(testudo=True)) > key_of(troop)
        if posted and helps and any(mind.targets(_ENEMY_COMING)):
            gain = 2 * _WORTH_MOVING + mind.risk(mind.start) / 3
            yield Proposal(gain, Testudo(troop.id), "the enemy is coming, and it means to stay")
    elif not posted and not any(mind.targets(2)) and distance(mind.start, mind.duty.place) > 3:
        gain = mind.weights.advance * 4 * troop.speed
        yield Proposal(gain, Testudo(troop.id, form=False), "it has far to go")


def quit_the_field(mind: Appraisal) -> Iterator[Proposal]:
    """A leader's troop goes last, so that the others stay in command."""
    known, troop = mind.known, mind.troop
    if mind.duty.task is Task.WITHDRAW and not why_no_withdrawal(known, troop):
        waits = known.command and any(
            other.id != troop.id and not known.is_engaged(other)
            for leader in known.riders(troop.id)
            for other in (troops_of(known, leader.post) if leader.post else ())
            if not known.riders(other.id)
        )
        if not waits or mind.survey.danger[mind.start]:
            yield Proposal(1000.0, Withdraw(troop.id), "to save what is left")


def strike(mind: Appraisal) -> Iterator[Proposal]:
    """An attack costs nothing, so a troop that has one makes the best."""
    for worth, wounds, target in mind.from_here:
        reason = f"it should deal {wounds:.1f} of its {target.wounds} wounds"
        yield Proposal(1 + worth, Attack(mind.troop.id, target.id), reason)
