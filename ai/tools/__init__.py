"""Parts for building a commander, in any rule set. Import each from its own module."""
