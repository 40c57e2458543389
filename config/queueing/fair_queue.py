"""A queue in which accounts take turns, so that one account's backlog delays only that account."""

import threading
from collections import Counter, deque
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

# Beyond this, an account that already has a job waiting gets no more. The sweep finds the rest.
MOST_WAITING = 20_000


class Lane(IntEnum):
    """A free thread takes a job from the first lane that has one."""

    AWAITED = 0
    """A person waits for it."""
    BULK = 1
    """It is long, or one act makes many of it."""
    UNATTENDED = 2
    """Nobody waits for it."""


@dataclass(frozen=True)
class Share:
    """Whose work a job is: the ID of the user who pays, or a name, such as a tournament's."""

    owner: int | str
    lane: Lane = Lane.AWAITED


class Job(NamedTuple):
    task_name: str
    args: tuple[Any, ...]


class FairQueue:
    """Safe for threads. A job that is put again while it waits is kept once.

    At most `most_each` jobs of one share run at a time, and as many in each lane but the first.
    So some threads are always left for other people.
    """

    def __init__(self, *, most_each: int) -> None:
        self._most_each = most_each
        self._changed = threading.Condition()
        # In each lane, the shares in the order of their turns.
        self._lanes: dict[Lane, dict[Share, deque[Job]]] = {lane: {} for lane in Lane}
        self._waiting: set[Job] = set()
        self._running: list[tuple[Job, Share]] = []
        self._closed = False

    def put(self, job: Job, share: Share) -> None:
        with self._changed:
            lane = self._lanes[share.lane]
            if job in self._waiting or (len(self._waiting) >= MOST_WAITING and share in lane):
                return
            self._waiting.add(job)
            lane.setdefault(share, deque()).append(job)
            self._changed.notify()

    def take(self, *, wait: bool = True) -> tuple[Job, Share] | None:
        """The next job, for which `finish` must be called. None once the queue is closed."""
        with self._changed:
            while not self._closed:
                if share := self._next_share():
                    return self._start(share), share
                if not wait:
                    break
                self._changed.wait()
            return None

    def finish(self, job: Job, share: Share) -> None:
        with self._changed:
            self._running.remove((job, share))
            self._send_to_back(share)
            self._changed.notify()

    def held(self) -> set[Job]:
        """The jobs that wait or run."""
        with self._changed:
            return self._waiting | {job for job, _share in self._running}

    def close(self) -> list[Job]:
        """Hand out no more. Returns the jobs that were still waiting."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            return [job for lane in self._lanes.values() for jobs in lane.values() for job in jobs]

    def _next_share(self) -> Share | None:
        of_share = Counter(share for _job, share in self._running)
        in_lane = Counter(share.lane for _job, share in self._running)
        for lane, shares in self._lanes.items():
            if lane == Lane.AWAITED or in_lane[lane] < self._most_each:
                for share in shares:
                    if of_share[share] < self._most_each:
                        return share
        return None

    def _start(self, share: Share) -> Job:
        lane = self._lanes[share.lane]
        job = lane[share].popleft()
        if not lane[share]:
            del lane[share]
        self._send_to_back(share)
        self._waiting.remove(job)
        self._running.append((job, share))
        return job

    def _send_to_back(self, share: Share) -> None:
        lane = self._lanes[share.lane]
        if share in lane:
            lane[share] = lane.pop(share)
