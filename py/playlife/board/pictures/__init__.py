"""The board as a PNG, an SVG or an animated GIF."""
