"""Wait for what another thread or process does, without guessing how long it takes."""

import time


def wait_until(condition, what="the condition", timeout=30.0):
    """Return the first true value of `condition()`. The deadline is generous: it only bounds a failure."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up after {timeout:g} s of waiting for {what}")
        time.sleep(0.002)
    return value
