"""Ranges, missions, couriers and succession (C1–C9): one implementation for every rule set."""
