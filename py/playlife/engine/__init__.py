"""Runs patterns."""

from playlife.engine.universe import Universe

__all__ = ["Universe"]
