"""The prefixes of slugs that are not Lexicon entries."""

MACHINE = "machine:"
"""Starts the slug of a famous machine."""
COLLISION = "two-gliders:"
"""Starts the slug of a collision of two gliders."""
