"""The classes and functions that users hold. They wrap the library's internal ones.

The docstrings here are read with `help()` in the page's console, often on a phone, so their lines are short.
Their examples are run as tests.
"""
