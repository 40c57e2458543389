"""Which polls a change to a match wakes."""

from collections.abc import Iterable
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games import wakeups
from games.models import Invitation, Match, Seat

# What decides whether a match waits for a player, and how urgently. `user_id` is a seat's.
TURN_FIELDS = {
    *("status", "to_move", "turn_serial", "deadline"),
    *("automatic", "unavailable_since", "user_id"),
}


def wake(match: Match, *, changed: Iterable[str], seats: Iterable[Seat]) -> None:
    """Wake the match's polls, and the players' too unless this was a step within a turn."""
    topics = [wakeups.match_topic(match.slug)]
    if match.status == Match.Status.OPEN or not TURN_FIELDS.isdisjoint(changed):
        topics += [wakeups.user_topic(seat.user_id) for seat in seats if seat.user_id]
    wakeups.wake(*topics)


@receiver([post_save, post_delete], sender=Invitation)
def _wake_invitee(instance: Invitation, **_: Any) -> None:
    wakeups.wake(wakeups.user_topic(instance.user_id))
