"""Deleting an account. The person's data goes, and their opponents keep their matches."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import LogEntry, Match, Message, Seat
from games.selectors import matches
from games.services import lobby, locks
from games.services.clocks import unavailable_games
from games.services.clubs import membership
from games.services.matches import gate, play
from games.services.players import chat, ratings


@transaction.atomic
def delete_account(*, user: User) -> None:
    """The caller must have checked the user's password."""
    locks.hold_user(user)
    membership.leave_all(user=user)
    current = list(matches.current_matches(user).filter(hot_seat=False).order_by("pk"))
    with ratings.held_for(current):
        for match in current:
            _leave(match, user)
    others = Seat.objects.filter(match=OuterRef("pk"), bot_level=None).exclude(user=user)
    chat.keep_reported(author=user)
    kept = Message.objects.filter(match=OuterRef("pk"), author=None)
    matches.matches_of(user).exclude(Exists(others)).exclude(Exists(kept)).delete()
    # Raise each match's revision, so that open pages and cached responses drop the name.
    named_in = {
        *matches.matches_of(user).values_list("pk", "slug"),
        *user.handovers.values_list("match_id", "match__slug"),
    }
    for _pk, slug in sorted(named_in):
        with gate.changing(slug) as table:
            table.touch()
    _unname_copies(user)
    user.delete()
    chat.drop_kept()


def _leave(match: Match, user: User) -> None:
    if match.status == Match.Status.OPEN:
        lobby.leave(match=match, user=user)
        return
    with gate.changing(match) as table:
        seat = table.seat_of(user.pk)
        if not table.match.is_available:
            # The seat is forfeited when the game returns and the clock starts again.
            unavailable_games.stop_clock(table, fair_until=table.now)
        elif table.match.status == Match.Status.PLAYING and not seat.out:
            play.forfeit(table, seat, source=LogEntry.Source.PLAYER)


def _unname_copies(user: User) -> None:
    """Other people's copies of the user's matches have kept the user's name."""
    named = Match.objects.filter(seats__named_after=user).distinct().order_by("pk")
    for slug in list(named.values_list("slug", flat=True)):
        with gate.changing(slug) as table:
            for seat in table.seats:
                if seat.named_after_id == user.pk:
                    seat.label = _("Former player %(number)d") % {"number": seat.number + 1}
            table.touch()
