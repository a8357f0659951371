"""Commanders that live in a user's own file or program."""
