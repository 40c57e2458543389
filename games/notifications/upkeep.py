"""The sweep's part in delivery: queueing the notices and digests that are due."""

from django.utils import timezone

from config.queueing.fair_queue import MOST_WAITING
from games.models import Notice
from games.notifications import digests, outbox
from games.notifications.health import last_error, mail_is_failing, oldest_due
from games.queue import enqueue, lost

__all__ = ["last_error", "mail_is_failing", "oldest_due", "queue_due_notices"]

# The limit applies to mail and to channels separately, so that neither crowds out the other.
MOST_IN_A_SWEEP = 4000


def queue_due_notices() -> None:
    now = timezone.now()
    due = Notice.objects.filter(due_at__lte=now).order_by("due_at")
    for is_mail in (True, False):
        owed = due.filter(channel__isnull=is_mail).values_list("key", flat=True)
        task_name = outbox.task_for(is_mail=is_mail)
        for key in lost(task_name, owed[: MOST_WAITING + MOST_IN_A_SWEEP], at_most=MOST_IN_A_SWEEP):
            enqueue(task_name, key)
    digests.post_due(now)
