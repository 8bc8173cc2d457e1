"""Runs patterns."""

from playlife.engine.simulation import Simulation

__all__ = ["Simulation"]
