"""How much of a match's time each player has used, read from its log."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q

from games.models import Event, LogEntry, Match, Outage, Seat

Span = tuple[datetime, datetime]

_STOPS = {
    Event.Kind.PAUSED: Event.Kind.RESUMED,
    Event.Kind.GAME_UNAVAILABLE: Event.Kind.GAME_RETURNED,
}


def slowest_first(match: Match, now: datetime) -> list[Seat]:
    """The seats that still play. Of equals, the one to move comes first."""
    used = time_used(match, now)
    playing = [seat for seat in match.seating if not seat.out]
    return sorted(playing, key=lambda seat: (-used[seat.number], seat.number != match.to_move))


def time_used(match: Match, now: datetime) -> list[timedelta]:
    """By seat, how long its turns took. Nobody is charged for a pause, an outage or playing out."""
    free = list(_merged(_stoppages(match, now)))
    used = [timedelta()] * match.players
    for seat, (start, end) in _turns(match, now):
        overlaps = (min(end, until) - max(start, since) for since, until in free)
        used[seat] += end - start - sum((max(each, timedelta()) for each in overlaps), timedelta())
    return used


def _turns(match: Match, now: datetime) -> Iterator[tuple[int, Span]]:
    since = match.started_at or now
    entries = match.log.order_by("number").values_list("seat", "action", "source", "at")
    for seat, action, source, at in entries:
        # Anyone may resign at any time, so that says nothing about whose turn it was.
        resigns = action.startswith("forfeit") and source != LogEntry.Source.TIMEOUT
        if seat is not None and not resigns:
            yield seat, (since, at)
            since = at
    if match.to_move is not None:
        yield match.to_move, (since, now)


def _stoppages(match: Match, now: datetime) -> Iterator[Span]:
    kinds = [*_STOPS, *_STOPS.values(), Event.Kind.PLAYED_OUT]
    events = list(match.events.filter(kind__in=kinds).order_by("id").values_list("kind", "at"))
    for index, (kind, at) in enumerate(events):
        if kind in _STOPS:
            ends = (until for later, until in events[index:] if later == _STOPS[Event.Kind(kind)])
            yield at, next(ends, now)
    if match.played_out:
        yield max((at for kind, at in events if kind == Event.Kind.PLAYED_OUT), default=now), now
    outages = Outage.objects.filter(Q(ends_at=None) | Q(ends_at__gt=match.started_at or now))
    for start, end in outages.values_list("starts_at", "ends_at"):
        yield start, end or now


def _merged(spans: Iterator[Span]) -> Iterator[Span]:
    """The same time in spans that do not overlap."""
    reached = None
    for start, end in sorted(spans):
        if reached is None or end > reached:
            yield max(start, reached or start), end
            reached = end
