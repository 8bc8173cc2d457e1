"""A challenge's card, and the course in the Learn tab. Both load when first needed."""
