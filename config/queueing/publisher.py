"""Hands tasks to the broker from a background thread, so that no request ever waits for it."""

import queue
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.conf import settings
from kombu import Connection, Producer

from config.queueing.breaker import Breaker

if TYPE_CHECKING:
    from celery import Celery

MAX_WAITING = 10_000
# The first task is sent at once. Those that follow within this time are sent as one batch.
GATHERING_SECONDS = 0.05
IMPATIENT = {"max_retries": 0, "socket_timeout": 0.5, "socket_connect_timeout": 0.5}

Task = tuple[str, tuple[Any, ...]]


def connect() -> Connection:
    """Make a connection to the broker with short timeouts and no retries."""
    return Connection(
        settings.CELERY_BROKER_URL,
        transport=getattr(settings, "CELERY_BROKER_TRANSPORT", None),
        transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS | IMPATIENT,
    )


def queue_lengths() -> dict[str, int]:
    """Raises ConnectionError if the broker does not answer."""
    try:
        with connect() as broker:
            declare = broker.default_channel.queue_declare
            return {name: declare(name).message_count for name in settings.CELERY_TASK_QUEUES}
    except Exception as error:  # Each transport has errors of its own.
        raise ConnectionError(error) from error


def queue_of(task_name: str) -> str:
    route = settings.CELERY_TASK_ROUTES.get(task_name)
    return route["queue"] if route else settings.CELERY_TASK_DEFAULT_QUEUE


class Publisher:
    """Sends one process's tasks, and drops those that the broker does not take."""

    def __init__(self) -> None:
        self.breaker = Breaker("The broker")
        self.reset()

    def reset(self) -> None:
        """Forget the thread and the connection. A forked child must, as it inherits no thread."""
        self._waiting: queue.SimpleQueue[Task | threading.Event] = queue.SimpleQueue()
        self._started = threading.Lock()
        self._producer: Producer | None = None

    def put(self, task_name: str, args: tuple[Any, ...]) -> None:
        # Imported here, so that a command that queues nothing does not load Celery.
        from config.celery import app

        if self._started.acquire(blocking=False):
            threading.Thread(target=self._run, args=[app], name="publisher", daemon=True).start()
        if self._waiting.qsize() < MAX_WAITING:
            self._waiting.put((task_name, args))

    def flush(self, timeout: float = 2) -> None:
        """Wait until everything put so far is handed over or dropped."""
        if self._started.locked():
            reached = threading.Event()
            self._waiting.put(reached)
            reached.wait(timeout)

    def _run(self, app: "Celery") -> None:
        while True:
            items = [self._waiting.get()]
            items += [self._waiting.get() for _ in range(self._waiting.qsize())]
            tasks = [item for item in items if isinstance(item, tuple)]
            if tasks and not self.breaker.resting:
                self._try_to_publish(app, tasks)
            for item in items:
                if isinstance(item, threading.Event):
                    item.set()
            time.sleep(GATHERING_SECONDS)

    def _try_to_publish(self, app: "Celery", tasks: list[Task]) -> None:
        try:
            self._publish(app, tasks)
        except Exception as error:
            self.breaker.trip(error)
            if self._producer:
                with suppress(Exception):
                    self._producer.connection.collect()
            self._producer = None

    def _publish(self, app: "Celery", tasks: list[Task]) -> None:
        # Celery's own pool of connections would wait long for a broker that is frozen.
        producer = self._producer = self._producer or Producer(connect().default_channel)
        with producer.batch():
            for task_name, args in tasks:
                app.send_task(task_name, args, producer=producer, retry=False, ignore_result=True)
