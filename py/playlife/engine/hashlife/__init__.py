"""Remembers the future of every square that it has seen."""
