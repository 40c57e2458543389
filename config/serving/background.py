"""The background roles: Celery workers and the scheduler."""

import os
import socket
import sys
import warnings

from billiard.process import current_process  # type: ignore[import-untyped]
from celery.exceptions import SecurityWarning

from config.celery import app
from config.queueing.fair_queue import Job
from config.queueing.fair_worker import FairWorker
from config.queueing.publisher import Publisher

# Mail and hooks wait on other people's servers. Bots compute, and have several threads only so
# that a long turn or review does not hold up a short one.
THREADS = {"default": 4, "sweep": 1, "hooks": 8, "bots": 4}
# How many of them one account can have at a time.
THREADS_EACH = {"default": 2, "hooks": 2, "bots": 1}
# After each query, a thread waits this long for one that computes. Python's default is 5 ms.
SWITCH_SECONDS = 0.0005


def load_tasks() -> None:
    app.loader.import_default_modules()
    app.finalize()


def run_worker(queue: str) -> None:
    if queue == "bots":
        os.nice(5)  # People's moves come first.
    # The warning about root is about pickled tasks, and ours are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    current_process().name = queue  # Each “MainProcess” would print a banner when it stops.
    name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
    if queue not in THREADS_EACH:
        _consume(queue, name, pool="threads")
        return
    sys.setswitchinterval(SWITCH_SECONDS)
    fair = FairWorker(queue=queue, name=name, threads=THREADS[queue], most_each=THREADS_EACH[queue])
    fair.start()
    try:
        _consume(queue, name, pool="solo")
    finally:
        fair.stop(hand_back=_publish)


def _publish(jobs: list[Job]) -> None:
    publisher = Publisher()
    for job in jobs:
        publisher.put(*job)
    publisher.flush()


def _consume(queue: str, name: str, *, pool: str) -> None:
    worker = app.Worker(
        hostname=name,
        queues=[queue],
        pool_cls=pool,
        concurrency=THREADS[queue],
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()


def run_scheduler() -> None:
    app.Beat(quiet=True, redirect_stdouts=False, socket_timeout=None).run()
