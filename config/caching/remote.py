"""A Redis client with short timeouts and a circuit breaker."""

from collections.abc import Callable
from typing import TypeVar

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.retry import Retry

from config.queueing.breaker import Breaker

TIMEOUT_SECONDS = 0.15

Answer = TypeVar("Answer")


class RemoteStore:
    def __init__(self, url: str, name: str = "The Redis cache") -> None:
        self.breaker = Breaker(name)
        self._client = Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            # Retry once if a restart of Redis closed the connection, but never after a timeout.
            retry=Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,)),
        )

    def ask(self, question: Callable[[Redis], Answer], otherwise: Answer) -> Answer:
        """Redis's answer, or `otherwise` while it is down or frozen."""
        if self.breaker.resting:
            return otherwise
        try:
            return question(self._client)
        except RedisError as error:
            self.breaker.trip(error)
            return otherwise
