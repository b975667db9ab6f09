"""Start a command beside a test, and wait for it within a limit."""

import subprocess
import time
from contextlib import contextmanager

PATIENCE = 300  # seconds


@contextmanager
def started(*command, **options):
    """The running command. It is ended with the test, so that a failure does not wait for it."""
    with subprocess.Popen(command, text=True, **options) as running:
        try:
            yield running
        finally:
            running.kill()


def until(condition, running=None):
    """Wait for a condition, which must come while the command is still `running`."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert running is None or running.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.1)
