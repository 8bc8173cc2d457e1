"""The canvas, and what the page says about the board."""
