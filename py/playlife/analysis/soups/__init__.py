"""Soup search: runs many numbered random soups, and counts the objects that they leave."""
