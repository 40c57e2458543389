"""Whether outgoing mail as a whole works. Clocks stop while it does not.

The answer is read from the notices that wait, so it cannot outlast them.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from games.models import Notice
from games.notifications import leases

HANGS_AFTER = timedelta(seconds=10)
# A sweep queues what is due, so a notice may be one sweep late with nothing wrong.
SWEEPS_TO_BACKLOG = 3
# If mail fails for this many users with no success in between, it counts as an outage.
MANY_RECIPIENTS = 3


def mail_is_failing() -> bool:
    now = timezone.now()
    waiting = Notice.objects.filter(due_at__isnull=False, channel=None)
    return _is_backed_up(waiting, now) or _nothing_gets_through(waiting, now)


def oldest_due() -> datetime | None:
    """Since when the oldest mail has waited for a worker or for the mail server."""
    now = timezone.now()
    waiting = Notice.objects.filter(due_at__isnull=False, channel=None)
    moments = waiting.exclude(waits_for=Notice.Wait.CONFIRMATION).aggregate(
        late=Min("due_at", filter=Q(due_at__lte=now)),
        failing=Min("created_at", filter=Q(fault=Notice.Fault.SERVER)),
    )
    return min(filter(None, moments.values()), default=None)


def _is_backed_up(waiting: QuerySet[Notice], now: datetime) -> bool:
    sweeps = timedelta(seconds=settings.TURNPOST_SWEEP_SECONDS * SWEEPS_TO_BACKLOG)
    late = waiting.filter(due_at__lt=now - max(sweeps, HANGS_AFTER))
    return late.exclude(waits_for=Notice.Wait.CONFIRMATION).exists()


def _nothing_gets_through(waiting: QuerySet[Notice], now: datetime) -> bool:
    """Whether sends fail or hang. Only trouble that began after the last sent mail counts."""
    sent = Notice.objects.filter(closed_at__isnull=False, status=Notice.Status.SENT, channel=None)
    last_sent = sent.order_by("-closed_at").values_list("closed_at", flat=True).first()
    failing = Q(failing_since__isnull=False)
    hanging = Q(waits_for=Notice.Wait.SENDING, due_at__lt=now + leases.LEASE - HANGS_AFTER)
    if last_sent:
        failing &= Q(failing_since__gte=last_sent)
        hanging &= Q(due_at__gte=last_sent + leases.LEASE)
    # A failing notice is due again within the hour, so the query need only scan that index range.
    soon = waiting.filter(due_at__lte=now + timedelta(hours=1))
    if soon.filter(hanging | failing & Q(fault=Notice.Fault.SERVER)).exists():
        return True
    # Anybody can sign up with bad addresses, so account mail proves nothing here.
    users = soon.filter(failing).exclude(kind=Notice.Kind.ACCOUNT).values("user").distinct()
    return len(users[:MANY_RECIPIENTS]) == MANY_RECIPIENTS
