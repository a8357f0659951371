"""Every kind of order and event in a match of one rule set."""

from typing import Any

from rules import common_orders, events, fog
from rules.orders import Order
from rules.ruleset import RuleSet


def order_types(rules: RuleSet[Any]) -> tuple[type[Order[Any]], ...]:
    return (
        common_orders.EndPhase,
        common_orders.Undo,
        common_orders.Concede,
        common_orders.Adjudicate,
        *rules.order_types,
    )


def event_types(rules: RuleSet[Any]) -> tuple[type[events.Event[Any]], ...]:
    return (
        events.PhaseBegan,
        events.SeatsAwaited,
        events.SeatsChanged,
        events.Announced,
        events.ObjectiveHeld,
        events.MatchEnded,
        fog.Sighted,
        fog.SightLost,
        *rules.event_types,
    )
