"""The deadline that really holds, and whether a reminder of an earlier one still serves."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Match, Outage
from games.selectors.clocks.stoppages import Stoppages

LONGEST_WARNING = timedelta(days=1)


def warning_time(match: Match) -> timedelta:
    """How long before the deadline its reminder is due. A sweep must fall within that time."""
    quarter = timedelta(seconds=match.turn_seconds or 0) / 4
    two_sweeps = timedelta(seconds=2 * settings.TURNPOST_SWEEP_SECONDS)
    return max(min(quarter, LONGEST_WARNING), two_sweeps)


def reminder_serves(match: Match, *, named: datetime | None, deadline: datetime) -> bool:
    """Whether a reminder that named one deadline will do for another that is a little later."""
    return named is not None and named <= deadline <= named + warning_time(match) / 2


def with_time_owed(match: Match) -> datetime | None:
    """The deadline, plus the time of outages that the sweep has not given back yet."""
    deadline, mover, counted_to = match.deadline, match.mover, match.turn_started_at
    if deadline is None or mover is None or counted_to is None or match.overdue:
        return deadline
    stoppages = Stoppages(mover.away_until, match.clock_zone)
    unsettled = Outage.objects.filter(given_back=False).exclude(cause=Outage.Cause.INBOX)
    for starts_at, ends_at in unsettled.order_by("starts_at").values_list("starts_at", "ends_at"):
        start, end = max(starts_at, counted_to), ends_at or timezone.now()
        if start < deadline and (lost := stoppages.between(start, max(start, end))):
            deadline, counted_to = stoppages.after(deadline, lost), end
    return deadline
