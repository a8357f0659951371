"""Bataille: a Napoleonic battle on hexes (B1–B9), always under the command rules."""

from rules.bataille.ruleset import Bataille

RULES = Bataille()
