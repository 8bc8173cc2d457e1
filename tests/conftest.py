def pytest_make_parametrize_id(val, argname):
    """Zips and gzips hold the time that they were made, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None
