"""A probe that sends turn mail to the server in `EMAIL_URL`."""

from games.models import Notice
from games.notifications import delivery
from tests.benchmarks.direct import Players
from tests.benchmarks.release.stopwatch import Stopwatch
from tests.cast import start_match


class Mails:
    def __init__(self):
        self.users = Players().users

    def send(self, count):
        """Mails for each second of CPU. Each tells of a first turn in Way of the Dragon."""
        stopwatch = Stopwatch()
        for _ in range(count):
            notice = start_match(*self.users).notices.get(kind=Notice.Kind.TURN)
            with stopwatch.step():
                delivery.deliver(notice.key)
            notice.refresh_from_db()
            assert notice.status == Notice.Status.SENT, notice.status
        return stopwatch.rate
