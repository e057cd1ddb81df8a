import contextlib

import pytest


@pytest.fixture
def running():
    """running(part) starts a driver or a mock, and closes it when the test ends."""
    with contextlib.ExitStack() as stack:
        yield stack.enter_context
