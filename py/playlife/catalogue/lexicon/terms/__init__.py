"""The definitions of the terms, as JSON. They are a package of their own, so that the worker starts without them."""
