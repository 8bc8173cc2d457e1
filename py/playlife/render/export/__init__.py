"""Writes a pattern as a PNG, an SVG or an animated GIF."""
