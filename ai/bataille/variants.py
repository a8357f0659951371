"""The unlike ways of playing one turn among which the strategist chooses."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ai.bataille.plan import Effort, Planner
from rules.command.delegation import Task

_TEMPERS: dict[str, dict[str, float]] = {
    "attack wherever it can": {"exposure": 0.3, "attack_margin": 0.0, "economy": 2.0},
    "keep together": {"progress": 0.25, "objective": 0.3},
    "take risks": {"caution": 0.45},
    "take no risks": {"caution": 2.5},
    "hurry": {"progress": 3.0},
    "invite an attack": {"riposte": 2.0, "cover": 2.0},
    "strike only at the best odds": {"attack_margin": 5.0, "economy": 0.0},
    "strike and stay safe": {"caution": 2.0, "exposure": 0.25},
    "loose the cavalry": {"horse_caution": 0.3, "blown": 0.0, "horse_haste": 3.0},
    "spare the horse and guns": {"horse_caution": 2.5, "gun_caution": 2.5},
    "stand on the objectives": {"objective": 3.0, "bridgehead": 2.0},
}
"""Each multiplies some weights. Those that most often prove best come first."""
_PLACES = 2
_BLENDED = 4


def variants(planner: Planner, own: Effort) -> list[Effort]:
    """The officer's own effort first. Each holds for this turn only."""
    tempered = [
        evolve(own, temper=(words,), stress=tuple(factors.items()))
        for words, factors in _TEMPERS.items()
    ]
    places = [*planner.attacks()[:_PLACES], *planner.stands()[:_PLACES]]
    others = [effort for effort in places if (effort.task, effort.place) != (own.task, own.place)]
    if own.task is Task.WITHDRAW:
        # A retreat pays off beyond any horizon, so a search must not talk him out of it.
        others = []
    found = [own, *tempered[:2], *others[:1], *tempered[2:5], *others[1:], *tempered[5:]]
    return [evolve(effort, turn=planner.known.turn) for effort in found]


def refinements(ranked: Sequence[Effort]) -> Iterator[Effort]:
    """The best of some variants, blended with each of the next best."""
    best, *others = ranked[:_BLENDED]
    for other in others:
        base, added = (best, other) if other.temper else (other, best)
        if added.temper:
            yield evolve(base, temper=base.temper + added.temper, stress=base.stress + added.stress)
