"""Carries wake-ups from the process that made a change to those in which polls wait.

A wake-up is the name of a topic, and only a hint: whoever gets it asks the database.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Set

from django.conf import settings

from config.waiting import pipes
from config.waiting.parking import EVERYTHING
from config.waiting.redis_channel import RedisChannel

logger = logging.getLogger(__name__)

# The first wake-up is sent at once. Those that follow within this time are sent as one.
GATHERING_SECONDS = 0.01
RETRY_SECONDS = 1
# How often polls look for news on a disk that cannot hold a named pipe.
BLIND_SECONDS = 3


class Sender:
    """Sends from a background thread, so that no change ever waits for its wake-up."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forget the thread and the connection. A forked child must, as it inherits no thread."""
        self._topics: deque[str] = deque()
        self._due = threading.Event()
        self._started = threading.Lock()
        self._sending = threading.Lock()
        self._redis: RedisChannel | None = None
        self._redis_missed_some = False

    def put(self, topics: Iterable[str]) -> None:
        self._topics.extend(topics)
        self._due.set()
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._run, name="wake-ups", daemon=True).start()

    def flush(self) -> None:
        with self._sending:
            topics = {self._topics.popleft() for _ in range(len(self._topics))}
            if (topics or self._redis_missed_some) and not self._publish(topics):
                pipes.send(settings.WAKEUPS_DIR, topics)

    def _publish(self, topics: Set[str]) -> bool:
        if not settings.REDIS_URL:
            return False
        self._redis = self._redis or RedisChannel(settings.REDIS_URL)
        is_sent = self._redis.send({EVERYTHING} if self._redis_missed_some else topics)
        self._redis_missed_some = not is_sent
        return is_sent

    def _run(self) -> None:
        while True:
            self._due.wait(RETRY_SECONDS if self._redis_missed_some else None)
            self._due.clear()
            self.flush()
            time.sleep(GATHERING_SECONDS)


class Receiver:
    """Calls `wake` with the topics that any process has sent."""

    def __init__(self, wake: Callable[[Set[str]], None]) -> None:
        self._pipe: pipes.Pipe | None = None
        try:
            self._pipe = pipes.Pipe(settings.WAKEUPS_DIR)
        except OSError as error:
            logger.warning("There is no pipe for wake-ups, so polls look for news: %s", error)
        listeners = [self._pipe.listen if self._pipe else _wake_regularly]
        if settings.REDIS_URL:
            listeners.append(RedisChannel(settings.REDIS_URL).listen)
        for listen in listeners:
            threading.Thread(target=listen, args=[wake], name="listener", daemon=True).start()

    def close(self) -> None:
        if self._pipe:
            self._pipe.remove()


def _wake_regularly(wake: Callable[[Set[str]], None]) -> None:
    while True:
        time.sleep(BLIND_SECONDS)
        wake({EVERYTHING})
