"""Soup search. A haul is the census of a run of numbered soups."""
