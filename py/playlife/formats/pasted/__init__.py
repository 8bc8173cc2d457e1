"""Finding a pattern in text that a person has pasted."""
