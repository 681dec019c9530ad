"""Tests wait for a condition, never for a time. The only limit is a guard against hanging."""

import os
import time

# Seconds. Set it lower to see a failing test fail sooner.
HANG = int(os.environ.get("DEMESNE_TEST_HANG", "300"))


def until(condition):
    """Gives the condition's value, once it is true."""
    deadline = time.monotonic() + HANG
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {HANG} seconds."
        time.sleep(0.02)
    return value


class Clock:
    """Stands in for the `time` module, and moves only when it is slept on."""

    def __init__(self):
        self.now = time.time()

    def time(self):
        return self.now

    monotonic = time

    def sleep(self, seconds):
        self.now += seconds
