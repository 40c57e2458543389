"""A worker without threads, so that a test decides when each job starts and ends."""

from config.celery import app
from config.queueing import held_jobs
from config.queueing.fair_queue import Job
from config.queueing.fair_worker import FairWorker
from config.queueing.publisher import queue_of
from config.serving.background import THREADS, THREADS_EACH


class SteppedWorker(FairWorker):
    """It takes its tasks from the `queued` fixture."""

    def __init__(self, queue, queued):
        super().__init__(queue=queue, name="stepped", threads=0, most_each=THREADS_EACH[queue])
        app.loader.import_default_modules()
        self.broker = queued

    def receive(self):
        for task in [task for task in self.broker if queue_of(task[0]) == self.queue]:
            self.broker.remove(task)
            self.accept(Job(task[0], task[1:]))
        held_jobs.report(self.queue, self.name, self.jobs.held())

    def occupy_threads(self):
        """Start as many jobs as may run at once, and leave them running."""
        self.receive()
        taken = (self.jobs.take(wait=False) for _ in range(THREADS[self.queue]))
        return [each for each in taken if each]

    def work(self, most=10_000):
        """Run jobs one after another. Gives the first argument of each."""
        done = []
        self.receive()
        while len(done) < most and (taken := self.jobs.take(wait=False)):
            self.run(*taken)
            done.append(taken[0].args[0])
            self.receive()
        return done
