"""The reads that every move and every poll makes, in plain SQL."""

from accounts.models import User
from config.database import rows
from games.models import Match, Seat

_MATCH = rows.Columns(Match)
_SEAT = rows.Columns(Seat)
_USER = rows.Columns(User, "id", "username", "is_active", "is_guest", "time_zone")

_MATCH_BY_SLUG = f"SELECT {_MATCH} FROM games_match WHERE slug = %s"
_SEATS_OF_MATCH = f"""
    SELECT {_SEAT}, {_USER} FROM games_seat
    LEFT JOIN accounts_user ON accounts_user.id = games_seat.user_id
    WHERE match_id = %s ORDER BY number"""


def match_with_seats(slug: str, *, lock: bool = False) -> Match | None:
    found = rows.fetch(_MATCH_BY_SLUG, slug, lock=lock) if _could_be_slug(slug) else []
    if not found:
        return None
    [match] = _MATCH.build(found)
    # The seats are read separately. A join that had waited for the lock would give stale seats.
    seats = rows.fetch(_SEATS_OF_MATCH, match.pk)
    match.seating = _SEAT.build(seats)
    for seat, user in zip(match.seating, _USER.build(seats, skip=len(_SEAT.fields)), strict=True):
        rows.set_related(seat, match=match, user=user if seat.user_id else None)
    return match


def revision_of(slug: str) -> int | None:
    """One indexed read, for a poll that will probably find nothing new."""
    sql = "SELECT revision FROM games_match WHERE slug = %s"
    found = rows.fetch(sql, slug) if _could_be_slug(slug) else []
    return found[0][0] if found else None


def _could_be_slug(text: str) -> bool:
    # PostgreSQL raises an error for a NUL character, instead of finding no row.
    return text.isalnum()
