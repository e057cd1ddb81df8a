import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def folder():
    """A data folder that another user can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        yield Path(parent) / "data"
