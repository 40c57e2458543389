"""Computers at the board. They think outside the lock, and play through the gate like anyone."""

import logging
from random import Random
from typing import Any

from django import db
from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.bots import bot_for
from games.bots.protocol import LEVELS, Bot
from games.models import Event, LogEntry, Match
from games.queue import enqueue
from games.selectors import hot_path, permissions
from games.services import limits
from games.services.matches import gate, play, turns
from games.services.matches.locked_match import LockedMatch

logger = logging.getLogger(__name__)

STAND_IN_LEVEL = 2
# Then the player is asked, or a match in which nobody has a choice would go on for ever.
AUTOPLAYS_IN_A_ROW = 20


def take_turn(slug: str) -> None:
    """Play the turn that a computer owes. Harmless if there is none, or if two try at once."""
    match = hot_path.match_with_seats(slug)
    if match is None or not match.automatic or (bot := bot_for(match.game)) is None:
        return
    serial = match.turn_serial
    while match.automatic and match.turn_serial == serial:
        try:
            match = _play(match, _decide(bot, match))
        except db.Error:
            raise  # No fault of the bot's, so no reason for a weak turn. The sweep asks again.
        except Exception as error:
            logger.exception("The computer failed in match %s", slug)
            on_its_own = match.automatic != LogEntry.Source.AUTOPLAY
            match = _play(match, bot.safe(match.state) if on_its_own else None, failure=error)


def handle_late_turn(table: LockedMatch) -> None:
    """The sweep has found a computer's turn still unplayed."""
    if table.match.automatic == LogEntry.Source.AUTOPLAY:
        # A convenience must not keep a player from hearing that it is their turn.
        turns.call_mover(table)
    else:
        enqueue("games.bot_turn", table.match.slug)


def hint(*, match: Match, user: User) -> list[str]:
    bot = bot_for(match.game) if permissions.offers_hints(match, user.pk) else None
    if bot is None:
        raise errors.NotAllowed(
            _("Hints are given on your turn, against computers and in local matches.")
        )
    limits.HINTS.spend(user)
    return bot.play(match.state, max(LEVELS), _rng(match))


def _rng(match: Match) -> Random:
    return Random(f"{match.slug}:{match.length}")


def _decide(bot: Bot[Any], match: Match) -> list[str] | None:
    if match.automatic == LogEntry.Source.AUTOPLAY:
        return None if _is_stuck(match) else bot.forced(match.state)
    level = match.mover.bot_level if match.mover else None
    actions = bot.play(match.state, level or STAND_IN_LEVEL, _rng(match))
    if not actions:
        raise ValueError("The computer chose no action.")
    return actions


def _is_stuck(match: Match) -> bool:
    played = match.log.filter(seat=match.to_move).exclude(source=LogEntry.Source.CHANCE)
    latest = played.order_by("-number").values_list("source", flat=True)[:AUTOPLAYS_IN_A_ROW]
    return list(latest) == [LogEntry.Source.AUTOPLAY] * AUTOPLAYS_IN_A_ROW


def _play(seen: Match, actions: list[str] | None, *, failure: Exception | None = None) -> Match:
    with gate.changing(seen) as table:
        match = table.match
        if match.automatic and (match.version, match.turn_serial) == (
            seen.version,
            seen.turn_serial,
        ):
            if failure:
                data = {"error": repr(failure)[:500]}
                table.record(Event.Kind.BOT_FAILED, seat=match.to_move, data=data, tell=())
            if actions:
                play.apply_all(table, actions, source=match.automatic)
            else:
                turns.call_mover(table)
    return match
