"""What an admin does. Each needs a reason, is recorded as an event, and is told to the players."""

from games.services.moderation.accounts import remove_second_factor, suspend, unsuspend
from games.services.moderation.matches import (
    abort,
    extend_deadline,
    forfeit_seat,
    give_seat,
    hand_to_stand_in,
    reinstate,
    rewind,
)
from games.services.moderation.reasons import clean_reason

__all__ = [
    "abort",
    "clean_reason",
    "extend_deadline",
    "forfeit_seat",
    "give_seat",
    "hand_to_stand_in",
    "reinstate",
    "remove_second_factor",
    "rewind",
    "suspend",
    "unsuspend",
]
