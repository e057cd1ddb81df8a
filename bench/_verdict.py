"""How a benchmark ends."""

import sys
from collections.abc import Sequence


def verdict(missed: Sequence[str]) -> None:
    if missed:
        sys.exit(f"MISSED: {'; '.join(missed)}")
    print("Within the targets.")
