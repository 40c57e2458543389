"""When the sweep must next look at a match."""

from datetime import datetime, timedelta

from games.models import Match

OPEN_MATCH_LIFE = timedelta(days=30)
# A computer's turn that is not played by then is queued again.
BOT_PATIENCE = timedelta(seconds=10)


def expires_at(match: Match) -> datetime:
    return match.created_at + OPEN_MATCH_LIFE


def next_wake(match: Match, now: datetime) -> datetime | None:
    if match.status == Match.Status.OPEN:
        return expires_at(match)
    if match.status != Match.Status.PLAYING or match.unavailable_since:
        return None
    if match.automatic:
        return now + BOT_PATIENCE
    moments = (None if match.overdue else match.deadline, match.remind_at)
    return min((moment for moment in moments if moment), default=None)
