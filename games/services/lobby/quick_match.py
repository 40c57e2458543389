"""Finding an opponent: a seat at the best waiting table, or else a new table."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.engine import registry
from games.models import Match, QuickMatchLock
from games.selectors import matches, opponents
from games.services.limits import Limit
from games.services.lobby import creating, setup, waiting_room

REQUESTS = Limit("quick-matches", times=120, minutes=60)
# A table can fill or close between being found and being locked.
TABLES_TO_TRY = 5


class Found(NamedTuple):
    match: Match
    is_new: bool


def find_opponent(
    *,
    user: User,
    game: str,
    players: int,
    turn_seconds: int | None = setup.DEFAULT_TURN_SECONDS,
    salt: str = "",
) -> Found:
    """Asking again while waiting gives the same table."""
    if user.is_guest:
        raise errors.NotAllowed(_("A guest cannot do that. Sign up first."))
    REQUESTS.spend(user)
    salt = setup.clean_salt(salt)
    wanted = setup.Setup(game=game, players=players, turn_seconds=turn_seconds)
    if not _is_playable(wanted):
        setup.draft(wanted)  # It raises the refusal that names the cause.
    tables = matches.open_tables(user).filter(game=game, players=players, turn_seconds=turn_seconds)
    # Nobody is sent unseen to a table whose creator has picked the seats.
    tables = tables.exclude(creator_seat__isnull=False)
    with transaction.atomic():
        # Without this, two who ask at once would each find nothing, and each open a table.
        QuickMatchLock.objects.select_for_update().get_or_create(game=game)
        if own := tables.filter(pk__in=matches.current_matches(user).values("pk")).last():
            return Found(own, is_new=False)
        best = opponents.best_tables(tables, user=user, game=game)
        for slug in best.values_list("slug", flat=True)[:TABLES_TO_TRY]:
            with suppress(errors.Refusal):
                return Found(waiting_room.join(match=slug, user=user, salt=salt), is_new=False)
        return Found(creating.create(user=user, wanted=wanted, salt=salt), is_new=True)


def _is_playable(wanted: setup.Setup) -> bool:
    if not registry.is_available(wanted.game):
        return False
    engine = registry.get(wanted.game)
    return engine.min_players <= wanted.players <= engine.max_players
