"""Players' ratings, history and habits. Each query is bounded, however many matches exist."""

from dataclasses import dataclass
from statistics import median_low

from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import LogEntry, Match, Rating, RatingChange
from games.selectors import matches

LEADERS = 100
RECENT_MATCHES = 20
RECENT_ENTRIES = 2000
CHARTED_CHANGES = 200


@dataclass(frozen=True, slots=True)
class Habits:
    """How reliably a user has played in their latest matches."""

    matches: int
    timeouts: int
    usual_reply_seconds: int | None


def leaderboard(game: str) -> QuerySet[Rating]:
    ranked = Rating.objects.filter(game=game, matches__gt=0, user__is_active=True)
    return ranked.select_related("user").order_by("-points")[:LEADERS]


def ratings_of(user: User) -> QuerySet[Rating]:
    return user.ratings.filter(matches__gt=0).order_by("game")


def rating_history(rating: Rating) -> list[RatingChange]:
    """The latest changes, oldest first."""
    return list(rating.changes.order_by("-id")[:CHARTED_CHANGES])[::-1]


def rating_changes(match: Match) -> dict[int, RatingChange]:
    """The rating changes that the match caused, by user ID."""
    changes = match.rating_changes.select_related("rating")
    return {change.rating.user_id: change for change in changes}


def history(
    *, user: User, viewer: matches.Viewer, before: int | None = None, count: int = RECENT_MATCHES
) -> list[Match]:
    """Ended matches that the viewer may see, newest first. `before` is a match's primary key."""
    seats = matches.seats_of(user, current=False).filter(match__started_at__isnull=False)
    if before is not None:
        seats = seats.filter(match__lt=before)
    if viewer.pk != user.pk:
        seats = seats.filter(match__private=False)
    ids = seats.order_by("-match").values_list("match_id", flat=True).distinct()[:count]
    return list(matches.listed(Match.objects.filter(pk__in=list(ids)).order_by("-id")))


def habits(user: User) -> Habits:
    played = Q(match__hot_seat=False, match__started_at__isnull=False)
    # Two queries can each follow the index. A single one would sort all of the user's seats.
    seats = [
        *matches.seats_of(user, current=True)
        .filter(played)
        .order_by("-match")[: RECENT_MATCHES // 2],
        *matches.seats_of(user, current=False).filter(played).order_by("-match")[:RECENT_MATCHES],
    ][:RECENT_MATCHES]
    own = {(seat.match_id, seat.number) for seat in seats}
    replies = (
        LogEntry.objects.filter(match__in=[seat.match_id for seat in seats])
        .exclude(reply_seconds=None)
        .order_by("-match", "-number")
        .values_list("match_id", "seat", "reply_seconds")[:RECENT_ENTRIES]
    )
    seconds = [took or 0 for match_id, seat, took in replies if (match_id, seat) in own]
    return Habits(
        matches=len(seats),
        timeouts=sum(seat.timeouts for seat in seats),
        usual_reply_seconds=median_low(seconds) if seconds else None,
    )
