"""The pattern that users' own Python holds, and what it shares with their universe."""

from playlife.public.pattern import Pattern, as_value

__all__ = ["Pattern", "as_value"]
