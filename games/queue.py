"""Queueing Celery tasks. A task may be lost, since the sweep finds its work in the database."""

import atexit
import os
from collections.abc import Iterable
from itertools import islice

from django.db import transaction

from config.queueing import held_jobs
from config.queueing.publisher import Publisher, queue_lengths, queue_of

publisher = Publisher()
os.register_at_fork(after_in_child=publisher.reset)
atexit.register(publisher.flush)


def enqueue(task_name: str, *args: int | str | None) -> None:
    """Queue a task once the transaction commits. Never raises, and never waits for the broker."""
    transaction.on_commit(lambda: publisher.put(task_name, args), robust=True)


def backlog(task_name: str) -> int:
    """How many tasks the broker has in the queue that this one would join. 0 if it does not say."""
    try:
        return queue_lengths()[queue_of(task_name)]
    except ConnectionError:
        return 0


def lost(task_name: str, owed: Iterable[str], *, at_most: int | None = None) -> list[str]:
    """Of the arguments for which a task is owed, those that must be queued again."""
    held = held_jobs.in_queue(queue_of(task_name))
    missing = list(islice((each for each in owed if (task_name, (each,)) not in held), at_most))
    # If the broker has as many, no worker is taking them, and more would be duplicates.
    return missing if missing and backlog(task_name) < len(missing) else []
