"""Runs the Python that the user types, with the board at hand."""
