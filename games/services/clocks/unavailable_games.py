"""While a game is uninstalled or fails to import, the clocks of its matches stand still."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone

from games.engine import registry
from games.models import Event, LogEntry, Match, Notice
from games.services.clocks import clock, outages
from games.services.matches import gate, play
from games.services.matches.locked_match import LockedMatch


def matches_to_update() -> Iterator[str]:
    """The IDs of the matches whose game has gone or returned since their clock was last set."""
    for game, rules in _versions_in_use():
        found = Match.objects.filter(game=game, rules=rules)
        if registry.is_available(game, rules):
            # A range, since SQLite would not use the index for `IS NOT NULL`.
            found = found.filter(unavailable_since__lte=timezone.now())
        else:
            found = found.filter(unavailable_since=None, status=Match.Status.PLAYING)
        yield from list(found.values_list("slug", flat=True))


def update_clock(slug: str, *, fair_until: datetime) -> None:
    with gate.changing(slug) as table:
        if not table.match.is_available:
            stop_clock(table, fair_until=fair_until)
        elif table.match.unavailable_since:
            _resume(table)


def stop_clock(table: LockedMatch, *, fair_until: datetime) -> None:
    """The site may have been failing since `fair_until`, and that time is not charged."""
    match = table.match
    if match.unavailable_since or match.status != Match.Status.PLAYING:
        return
    left = match.paused_left
    if match.deadline and match.turn_started_at:
        stopped_at = max(
            table.now - outages.time_owed(fair_until, table.now), match.turn_started_at
        )
        left = clock.stoppages(table).between(stopped_at, match.deadline)
    match.unavailable_since = table.now
    clock.set_time_left(table, left)
    table.record(Event.Kind.GAME_UNAVAILABLE)


def _resume(table: LockedMatch) -> None:
    match = table.match
    if match.ends_by and match.unavailable_since:
        match.ends_by += table.now - match.unavailable_since
    with clock.keeping_time_left(table):
        match.unavailable_since = match.warned_deadline = None
    if match.status != Match.Status.PLAYING:
        return
    mover = None if match.automatic else match.mover
    table.record(Event.Kind.GAME_RETURNED, tell=[seat for seat in table.seats if seat is not mover])
    if mover:
        # The notice of this turn may have been dropped meanwhile, or be long forgotten.
        match.turn_serial += 1
        serial = match.turn_serial
        table.notify(mover.user_id, Notice.Kind.TURN, serial, turn_serial=serial)
    _forfeit_deleted_accounts(table)


def _forfeit_deleted_accounts(table: LockedMatch) -> None:
    """An account that was deleted meanwhile could not resign, since that takes the engine."""
    for seat in table.seats:
        goes_on = table.engine.winners(table.match.state) is None
        is_playing = seat.number in table.engine.playing(table.match.state)
        if goes_on and is_playing and not (seat.user_id or seat.bot_level):
            play.forfeit(table, seat, source=LogEntry.Source.PLAYER)


def _versions_in_use() -> Iterator[tuple[str, int]]:
    """Steps through the index, where `distinct()` would read every match on each sweep."""
    versions = Match.objects.order_by("rules", "game").values_list("game", "rules")
    version = versions.first()
    while version:
        yield version
        game, rules = version
        later_games = versions.filter(rules=rules, game__gt=game)
        version = later_games.first() or versions.filter(rules__gt=rules).first()
