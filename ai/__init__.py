"""Computer commanders, the tools to write them, and the arena that compares them."""
