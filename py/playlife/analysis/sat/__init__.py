"""SAT searches: for a pattern's predecessors, and for objects that fit in a box."""
