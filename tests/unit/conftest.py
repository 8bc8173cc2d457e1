from contextlib import nullcontext

import pytest

from playlife.compiler import bounds_checked


@pytest.fixture(params=[nullcontext, bounds_checked], ids=["fast", "checked"])
def either_mode(request):
    """Runs a test twice, the second time with kernels that check every array access."""
    with request.param():
        yield
