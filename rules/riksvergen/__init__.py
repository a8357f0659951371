"""Riksvergen: d20 battles between troops."""

from rules.riksvergen.ruleset import Riksvergen
from rules.riksvergen.state import Battle
from rules.ruleset import RuleSet

RULES: RuleSet[Battle] = Riksvergen()
