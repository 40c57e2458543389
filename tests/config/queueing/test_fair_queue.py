"""The order in which a worker takes its jobs, and the lengths of the queues."""

import threading

import pytest

from config.celery import app
from config.queueing import fair_queue, held_jobs
from config.queueing.fair_queue import FairQueue, Job, Lane, Share
from config.queueing.fair_worker import FairTask, FairWorker


def put(queue, *names, lane=Lane.AWAITED):
    """The job "a1" is the account a's."""
    for name in names:
        queue.put(Job("task", (name,)), Share(name[0], lane))


def running(queue):
    return [job.args[0] for job, _share in iter(lambda: queue.take(wait=False), None)]


def one_by_one(queue):
    done = []
    while taken := queue.take(wait=False):
        done.append(taken[0].args[0])
        queue.finish(*taken)
    return done


def test_accounts_take_turns_and_each_keeps_its_own_order():
    queue = FairQueue(most_each=1)
    put(queue, "a1", "a2", "a3", "b1", "b2", "c1")

    assert one_by_one(queue) == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_whoever_came_during_a_long_job_goes_before_its_owners_next():
    queue = FairQueue(most_each=1)
    put(queue, "a1", "a2")
    long = queue.take()
    put(queue, "b1")
    queue.finish(*long)

    assert one_by_one(queue) == ["b1", "a2"]


def test_neither_one_account_nor_a_later_lane_takes_all_the_threads():
    queue = FairQueue(most_each=2)
    put(queue, "x1", "y1", "z1", lane=Lane.UNATTENDED)
    put(queue, "a1", "a2", "a3", "b1")

    assert running(queue) == ["a1", "b1", "a2", "x1", "y1"]


def test_a_job_waits_once_but_may_follow_itself():
    queue = FairQueue(most_each=1)
    put(queue, "a1", "a1")
    first = queue.take()
    put(queue, "a1", "a1")
    queue.finish(*first)

    assert one_by_one(queue) == ["a1"]


def test_a_full_queue_still_has_room_for_another_account(monkeypatch):
    monkeypatch.setattr(fair_queue, "MOST_WAITING", 2)
    queue = FairQueue(most_each=1)
    put(queue, "a1", "a2", "a3", "b1")

    assert one_by_one(queue) == ["a1", "b1", "a2"]


def test_the_reports_of_several_workers_add_up_and_run_out(time_machine):
    one, two = Job("task", ("a",)), Job("task", ("b",))
    time_machine.move_to(2_000_000_000, tick=False)
    held_jobs.report("bots", "killed", {one})
    time_machine.shift(held_jobs.REPORT_LIFE_SECONDS - 1)
    held_jobs.report("bots", "alive", {two})
    assert held_jobs.in_queue("bots") == {one, two}

    time_machine.shift(2)
    assert held_jobs.in_queue("bots") == {two}


@pytest.fixture
def worker():
    worker = FairWorker(queue="default", name="test", threads=2, most_each=1)
    worker.start()
    yield worker
    worker.stop(hand_back=list)


def test_a_worker_outlives_a_failure_and_hands_back_what_waits_when_it_stops(worker):
    began, may_end, done, handed_back = threading.Event(), threading.Event(), [], []

    @app.task(name="tests.step", base=FairTask, shared=False)
    def step(name):
        if name == "broken":
            raise ValueError(name)
        began.set()
        may_end.wait(30)
        done.append(name)

    try:
        for name in ("broken", "running", "waiting"):
            step(name)
        assert began.wait(30)
        worker.stop(hand_back=lambda jobs: (handed_back.extend(jobs), may_end.set()))
    finally:
        app.tasks.unregister("tests.step")

    assert done == ["running"]
    assert handed_back == [Job("tests.step", ("waiting",))]
