"""Play Life: Conway's Game of Life with an engine of compiled Python."""
