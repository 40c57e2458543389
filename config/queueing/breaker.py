"""A circuit breaker: after a server fails, it is not called for a while."""

import logging
import time

logger = logging.getLogger(__name__)


class Breaker:
    def __init__(self, name: str, rest_seconds: float = 5) -> None:
        self.name = name
        self.rest_seconds = rest_seconds
        self._resting_until = 0.0

    @property
    def resting(self) -> bool:
        return time.monotonic() < self._resting_until

    def trip(self, error: Exception) -> None:
        self._resting_until = time.monotonic() + self.rest_seconds
        logger.warning(
            "%s failed, and is left alone for %g s: %s", self.name, self.rest_seconds, error
        )
