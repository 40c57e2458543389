"""Finds whatever is owed, whether or not the queue remembers it."""

import logging
from datetime import datetime

from django.utils import timezone

from games.models import Match
from games.notifications import upkeep
from games.services.clocks import deadlines, outages

logger = logging.getLogger(__name__)


def sweep() -> None:
    fair_until = outages.settle()
    upkeep.queue_due_notices()
    _attend_due_matches(fair_until)


def _attend_due_matches(fair_until: datetime) -> None:
    now = timezone.now()
    # A sweep that ran for longer would look like an outage. The next one goes on from here.
    stop_at = now + outages.longest_sweep_gap() / 2
    due = Match.objects.filter(wake_at__lte=now).order_by("wake_at").values_list("slug", flat=True)
    for slug in list(due):
        if timezone.now() > stop_at:
            break
        try:
            deadlines.apply_due(slug, fair_until=fair_until)
        except Exception:
            # One broken match must not hold up the others.
            logger.exception("The sweep failed on match %s", slug)
