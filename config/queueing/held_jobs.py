"""Which jobs the workers have taken from the broker and not yet done.

Each worker reports its own to the shared cache. The report of one that is killed soon runs out,
and then the sweep queues its jobs again.
"""

from django.core.cache import cache

from config.queueing.fair_queue import Job

REPORT_EVERY_SECONDS = 1
REPORT_LIFE_SECONDS = 4


def report(queue: str, worker: str, jobs: set[Job]) -> None:
    key = f"held:{queue}:{worker}"
    if not jobs:
        cache.delete(key)
        return
    cache.set(key, jobs, REPORT_LIFE_SECONDS)
    # If two workers write this at once, the one that lost adds itself with its next report.
    cache.set(f"held:{queue}", [*_reports(queue).keys() | {key}], REPORT_LIFE_SECONDS)


def in_queue(queue: str) -> set[Job]:
    return {job for jobs in _reports(queue).values() for job in jobs}


def _reports(queue: str) -> dict[str, set[Job]]:
    return cache.get_many(cache.get(f"held:{queue}", []))
