"""Turns cells into pixels and pictures. It knows no page."""
