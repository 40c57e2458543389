"""Ratings, one for each user and game. A match counts once, and can be taken back."""

from typing import Any

from django.dispatch import receiver
from openskill.models import PlackettLuce

from games.models import Match, Rating, RatingChange, Seat
from games.services.matches import signals
from games.services.matches.locked_match import LockedMatch

_MODEL = PlackettLuce()
_POINTS_AT_NO_SKILL = 1000
_POINTS_A_UNIT = 40


def points(mu: float, sigma: float) -> int:
    """The skill that a player very probably has at least, on a scale that starts at 1000."""
    return round(_POINTS_AT_NO_SKILL + _POINTS_A_UNIT * (mu - 3 * sigma))


def apply(match: Match) -> None:
    """Called in the transaction that finishes the match."""
    seats = [seat for seat in match.seating if seat.user_id]
    if not match.rated or len(seats) < 2:
        return
    held = _lock(match.game, [seat.user_id for seat in seats if seat.user_id])
    before = [held[seat.user_id] for seat in seats if seat.user_id]
    after = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in before],
        ranks=[float(seat.place or match.players) for seat in seats],
    )
    for seat, rating, (new,) in zip(seats, before, after, strict=True):
        change = RatingChange(
            rating=rating, match=match, mu=new.mu - rating.mu, sigma=new.sigma - rating.sigma
        )
        change.points_after = points(new.mu, new.sigma)
        change.points = change.points_after - rating.points
        if _is_allowed(match, seat, change):
            change.save()
            _shift(rating, change, direction=1)


def _is_allowed(match: Match, seat: Seat, change: RatingChange) -> bool:
    """Points can rise with certainty while the skill falls, so both are looked at."""
    shifts = (change.mu, change.points)
    return (min(shifts) >= 0 or match.may_lose_rating(seat)) and (
        max(shifts) <= 0 or match.may_gain_rating(seat)
    )


def take_back(match: Match) -> None:
    changes = list(match.rating_changes.select_related("rating"))
    held = _lock(match.game, [change.rating.user_id for change in changes])
    for change in changes:
        _shift(held[change.rating.user_id], change, direction=-1)
        change.delete()


@receiver(signals.match_finished)
def _rate_finished_match(table: LockedMatch, **_: Any) -> None:
    apply(table.match)


@receiver(signals.match_reopened)
def _take_back_reopened_match(table: LockedMatch, **_: Any) -> None:
    take_back(table.match)


def _lock(game: str, user_ids: list[int]) -> dict[int, Rating]:
    """Lock the ratings in order of user ID, so that matches that end together cannot deadlock."""
    first = _MODEL.rating()
    fresh = {"mu": first.mu, "sigma": first.sigma, "points": points(first.mu, first.sigma)}
    locking = Rating.objects.select_for_update()
    return {
        user_id: locking.get_or_create(user_id=user_id, game=game, defaults=fresh)[0]
        for user_id in sorted(user_ids)
    }


def _shift(rating: Rating, change: RatingChange, *, direction: int) -> None:
    rating.mu += direction * change.mu
    rating.sigma += direction * change.sigma
    rating.points = points(rating.mu, rating.sigma)
    rating.matches += direction
    rating.save()
