"""Detecting outages, and extending deadlines by their length before any timeout is applied."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, Value
from django.db.models.functions import Greatest
from django.dispatch import Signal
from django.utils import timezone

from games import wakeups
from games.models import Heartbeat, Match, Outage
from games.notifications import upkeep
from games.services.clocks import clock, time_limits
from games.services.matches import gate

SHORTEST_OUTAGE = timedelta(seconds=10)
MISSED_SWEEPS = 3

time_lost = Signal()
"""Sent with the `start` and `end` of lost time, once, in the transaction that gives it back."""


def longest_sweep_gap() -> timedelta:
    return max(timedelta(seconds=settings.TURNPOST_SWEEP_SECONDS) * MISSED_SWEEPS, SHORTEST_OUTAGE)


@transaction.atomic
def web_is_up() -> None:
    """Record the web heartbeat, which `/healthz` does every few seconds.

    A long gap is an outage.
    """
    now = timezone.now()
    before = _beat(Heartbeat.WEB, now)
    if now - before > SHORTEST_OUTAGE:
        Outage.objects.create(cause=Outage.Cause.WEB, starts_at=before, ends_at=now)


@transaction.atomic
def settle() -> datetime:
    """Give back lost time. Returns the moment up to which the site is known to have worked."""
    now = timezone.now()
    # The lock on this row makes a second scheduler's sweep wait, so that no time is given twice.
    last_sweep = _beat(Heartbeat.SWEEP, now)
    if now - last_sweep > longest_sweep_gap():
        Outage.objects.create(cause=Outage.Cause.SWEEP, starts_at=last_sweep, ends_at=now)
    _watch_mail(last_sweep, now)
    # Read this before the outages, so that a web server that returns in between still counts as
    # down.
    web = Heartbeat.objects.filter(name=Heartbeat.WEB).values_list("at", flat=True).first()
    fair_until = min(now, web or now)
    for outage in Outage.objects.filter(given_back=False).order_by("starts_at"):
        if outage.ends_at is None:
            fair_until = min(fair_until, outage.starts_at)
            continue
        for start, end in list(_not_yet_given(outage.starts_at, outage.ends_at)):
            time_lost.send(Outage, start=start, end=end)
            time_limits.give_back(start, end)
            _give_back(start, end)
        outage.given_back = True
        outage.save(update_fields=["given_back"])
    return fair_until


def time_owed(fair_until: datetime, now: datetime) -> timedelta:
    """The time since `fair_until` that may have been an outage, and is not yet given back."""
    return sum((end - start for start, end in _not_yet_given(fair_until, now)), timedelta())


def _beat(name: str, now: datetime) -> datetime:
    """Update a heartbeat, and return its previous time."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(name=name, defaults={"at": now})
    Heartbeat.objects.filter(name=name, at__lt=now).update(at=now)
    return beat.at


def _watch_mail(last_sweep: datetime, now: datetime) -> None:
    going_on = Outage.objects.filter(cause=Outage.Cause.MAIL, given_back=False, ends_at=None)
    if not upkeep.mail_is_failing():
        going_on.update(ends_at=now)
        return
    if not going_on.exists():
        # A backlog is detected only after a few sweeps, so date the outage back to when it began.
        began = max(upkeep.oldest_due() or last_sweep, last_sweep - longest_sweep_gap())
        Outage.objects.create(cause=Outage.Cause.MAIL, starts_at=min(began, last_sweep))
    if error := upkeep.last_error():
        going_on.update(detail=error)


def _not_yet_given(start: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
    """The parts of a period that have not been given back yet.

    Outages can overlap: one power cut stops the web server, the sweep and mail.
    """
    settled = Outage.objects.filter(given_back=True, starts_at__lt=end, ends_at__gt=start)
    for other in settled.order_by("starts_at"):
        if other.starts_at > start:
            yield start, other.starts_at
        start = max(start, other.ends_at or start)
    if start < end:
        yield start, end


def _give_back(start: datetime, end: datetime) -> None:
    hit = Match.objects.filter(
        status=Match.Status.PLAYING, overdue=False, deadline__gt=start, turn_started_at__lt=end
    )
    # A clock that stops at weekends needs its deadline worked out match by match.
    for slug in list(hit.filter(weekends_off=True).values_list("slug", flat=True)):
        with gate.changing(slug) as table:
            match = table.match
            if match.deadline and match.turn_started_at:
                stops = clock.stoppages(table)
                lost = stops.between(max(start, match.turn_started_at), end)
                match.deadline = stops.after(match.deadline, lost) if lost else match.deadline
    # One UPDATE extends all other deadlines. The sweep corrects a `wake_at` that is now too early.
    lost_time = ExpressionWrapper(
        Value(end) - Greatest("turn_started_at", Value(start), output_field=DateTimeField()),
        output_field=DurationField(),
    )
    hit.filter(weekends_off=False).update(
        deadline=F("deadline") + lost_time, revision=F("revision") + 1
    )
    wakeups.wake_everything()
    # Those who were reminded of the old deadline may be owed a reminder of the new one.
    hit.filter(warned_deadline__isnull=False).update(remind_at=end, wake_at=end)
