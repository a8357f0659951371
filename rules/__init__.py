"""The rules: pure and synchronous, with no I/O, clock or global random state."""
