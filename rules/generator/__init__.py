"""Making battles that nobody has tuned to: the country, and where the forces stand in it."""
