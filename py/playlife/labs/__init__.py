"""Things to make and try with Life, one module a lab."""
