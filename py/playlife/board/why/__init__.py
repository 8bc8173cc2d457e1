"""What is about to happen to each cell, and why."""
