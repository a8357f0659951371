"""A formation, which carries out one task as a body."""
