"""Turns cells into pixels and image files, without a browser."""
