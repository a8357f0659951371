"""Saying in an order's reason what a search has just found."""

from ai.commander import Decision


def plan_news(plan: object) -> str:
    return f"looking ahead, he favours this: {plan}"


def with_news(decision: Decision, *news: str) -> Decision:
    return Decision(decision.order, "; ".join(filter(None, (*news, decision.reason))))
