"""What a pattern is, and what it is made of. Long work is a generator that yields often and returns its result."""
