"""The scheduler's time. By the host's clock, a jump back would stop all sweeps for as long."""

import time
from datetime import UTC, datetime, timedelta

_ORIGIN = datetime.now(UTC) - timedelta(seconds=time.monotonic())


def now() -> datetime:
    return _ORIGIN + timedelta(seconds=time.monotonic())
