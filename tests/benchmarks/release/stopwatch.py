"""CPU time for a probe, which a busy machine disturbs far less than time on the clock."""

import time
from contextlib import contextmanager
from pathlib import Path

from django.db import connection


def cpu_seconds():
    """Of this process and, on PostgreSQL, of the one that serves its connection (Linux only)."""
    if connection.vendor != "postgresql":
        return time.process_time()
    connection.ensure_connection()
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


class Stopwatch:
    """Adds up the CPU time of the steps, and leaves out what lies between them."""

    def __init__(self):
        self.seconds, self.steps = 0, 0

    @contextmanager
    def step(self):
        before = cpu_seconds()
        yield
        self.seconds += cpu_seconds() - before
        self.steps += 1

    @property
    def rate(self):
        """Steps for each second of CPU."""
        return self.steps / self.seconds
