"""How long the queues are, and whether one grows without end."""

import time
from contextlib import suppress

from django.core.cache import cache

from config.queueing import held_jobs
from config.queueing.fair_queue import MOST_WAITING
from config.queueing.publisher import queue_lengths

WATCHED_SECONDS = 600
NOTE_EVERY_SECONDS = 20
# A queue that is shorter than this is no cause for alarm, whichever way it goes.
LONG = 100
_KEY = "queue-lengths"

Note = tuple[float, dict[str, int]]


def current() -> dict[str, int]:
    """The tasks in the broker and with the workers. Raises ConnectionError without the broker."""
    return {name: count + len(held_jobs.in_queue(name)) for name, count in queue_lengths().items()}


def note() -> None:
    """Remember the present lengths. The sweep calls this."""
    notes, now = _notes(), time.time()
    if not notes or now - notes[-1][0] >= NOTE_EVERY_SECONDS:
        with suppress(ConnectionError):
            cache.set(_KEY, [*notes, (now, current())], WATCHED_SECONDS)


def growing(lengths: dict[str, int]) -> list[str]:
    """The queues that are full, or that have not been empty for ten minutes and still grow.

    The shortest lengths are compared, so that a burst which is being worked off does not count.
    """
    notes, middle = _notes(), time.time() - WATCHED_SECONDS / 2
    # Less than a whole watch, since a sweep may come minutes after the one before.
    watched = bool(notes) and notes[0][0] < middle - WATCHED_SECONDS / 4

    def grows(name: str) -> bool:
        earlier = min((noted[name] for at, noted in notes if at < middle), default=0)
        later = min((noted[name] for at, noted in notes if at >= middle), default=0)
        return watched and 0 < earlier < later < lengths[name]

    return [
        name
        for name, length in lengths.items()
        if length >= MOST_WAITING or (length >= LONG and grows(name))
    ]


def _notes() -> list[Note]:
    now = time.time()
    return [each for each in cache.get(_KEY, []) if now - WATCHED_SECONDS <= each[0] <= now]
