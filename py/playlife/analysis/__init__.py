"""Identifies patterns, counts their objects and searches for new ones. Long work is a generator that yields often."""
