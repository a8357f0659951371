"""A unit, which picks its hex and its blows by the odds."""
