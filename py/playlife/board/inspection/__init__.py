"""Asks the analysis about the board, a slice a frame, and shows what it found."""
