"""What becomes of one incoming mail."""

import hashlib
import logging
from contextlib import suppress
from enum import Enum

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import translation
from django.utils.encoding import punycode
from django.utils.translation import gettext as _

from config.caching import rates
from config.fairness import budget
from games import errors
from games.boards.typed.reading import Reading, name_unread
from games.inbox import actions, body, machines
from games.inbox.envelope import Envelope
from games.notifications import recipients
from games.notifications.mail import bounces, replies, reply_tokens
from games.notifications.mail.reply_tokens import Ticket
from games.services.clocks import incoming_mail
from games.services.limits import Limit
from games.services.matches import play
from games.text import excerpt

logger = logging.getLogger(__name__)

REPLIES = Limit("replies", times=120, minutes=1)
# For one player in one match. It ends a loop with a machine that does not say that it is one.
MOST_REFUSALS_AN_HOUR = 30
MOST_TOKENS_TRIED = 5


class Outcome(Enum):
    PLAYED = "played"
    REFUSED = "refused, and the player is told why"
    BOUNCE = "a bounce, recorded"
    AUTOMATIC = "ignored: no person wrote it"
    STRAY = "ignored: no valid token in its address"


def receive(raw: bytes) -> Outcome:
    """Raises only if the mail should be offered again later, as with `Throttled`."""
    mail = Envelope(raw)
    if machines.wrote(mail):
        outcome = _note_bounce(mail)
    elif ticket := _ticket_of(mail):
        with translation.override(ticket.user.language), budget.charging(ticket.user.pk):
            outcome = _reply(mail, ticket)
    else:
        outcome = Outcome.STRAY
    logger.info("Incoming mail: %s", outcome.value)
    return outcome


def _note_bounce(mail: Envelope) -> Outcome:
    with suppress(errors.Refusal):
        bounce = machines.bounce_in(mail.message)
        if bounce and bounces.record(returned=bounce.returned, reply=bounce.reply):
            return Outcome.BOUNCE
    return Outcome.AUTOMATIC


def _ticket_of(mail: Envelope) -> Ticket | None:
    tokens = list(dict.fromkeys(filter(None, map(reply_tokens.token_in, mail.recipients))))
    tickets = filter(None, map(reply_tokens.read, tokens[:MOST_TOKENS_TRIED]))
    return next((ticket for ticket in tickets if ticket.user.is_active), None)


def _reply(mail: Envelope, ticket: Ticket) -> Outcome:
    address = _confirmed_sender(mail, ticket)
    if address is None:
        # The player hears of it, since they may have written from another of their mailboxes.
        why = _("The mail came from “%(address)s”, which is not a confirmed address of yours.")
        if own := recipients.address_of(ticket.user):
            _refuse(mail, ticket, own, why % {"address": excerpt(mail.sender)})
        return Outcome.REFUSED
    REPLIES.spend(ticket.user)
    incoming_mail.note_reply(ticket.user)
    reading = Reading([], [])
    try:
        reading = _read(mail, ticket)
        _play(mail, ticket, address, reading)
    except errors.Refusal as refusal:
        _refuse(mail, ticket, address, f"{refusal.detail} {name_unread(reading.unread)}".strip())
        return Outcome.REFUSED
    return Outcome.PLAYED


def _confirmed_sender(mail: Envelope, ticket: Ticket) -> str | None:
    confirmed = EmailAddress.objects.filter(user_id=ticket.user.pk, verified=True)
    addresses: list[str] = list(confirmed.values_list("email", flat=True))
    sender = _comparable(mail.sender)
    return next((address for address in addresses if _comparable(address) == sender), None)


def _comparable(address: str) -> str:
    name, _at, domain = address.lower().rpartition("@")
    with suppress(UnicodeError):
        domain = punycode(domain[:255])
    return f"{name}@{domain}"


def _read(mail: Envelope, ticket: Ticket) -> Reading:
    seen = ticket.match
    try:
        return actions.read_reply(body.text_of(mail.message), seen.engine)
    except errors.Refusal as refusal:
        raise refusal if seen.version == ticket.version else errors.StaleVersion() from None


def _play(mail: Envelope, ticket: Ticket, address: str, reading: Reading) -> None:
    seen, typed, unread = ticket.match, reading.actions, name_unread(reading.unread)
    key = f"mail:{_identity(mail, ticket, *typed)}"
    # The move and its answer are written together, or neither is.
    with transaction.atomic():
        match = play.submit(
            match=seen, user=ticket.user, version=ticket.version, actions=typed, key=key
        )
        is_repeat = seen.version != ticket.version
        has_ended = match.to_move != seen.to_move
        # A signature is no reason to answer a finished turn, but an action that was left out is.
        if is_repeat or (has_ended and not reading.skips_an_action):
            return
        if has_ended or match.turn_serial == seen.turn_serial:
            _answer(mail, ticket, address, once=key, unread=unread)
        else:
            parent = mail.first("Message-ID")
            replies.reply_with_next_turn(
                match=match, user=ticket.user, in_reply_to=parent, unread=unread
            )


def _refuse(mail: Envelope, ticket: Ticket, address: str, why: str) -> None:
    def beyond(name: str, limit: int) -> int:
        return rates.hit(f"{name}:{ticket.match.pk}:{ticket.user.pk}", limit=limit, seconds=3600)

    if beyond("refused-mail", MOST_REFUSALS_AN_HOUR):
        if beyond("last-refused-mail", 1):
            return
        silence = _(
            "So many of your mails were refused that no more refusals are sent for up to an hour. "
            "A valid move is still played."
        )
        why = f"{why} {silence}"
    _answer(mail, ticket, address, refusal=why, once=_identity(mail, ticket, mail.digest))


def _answer(
    mail: Envelope, ticket: Ticket, address: str, *, once: str, refusal: str = "", unread: str = ""
) -> None:
    replies.post(
        match=ticket.match,
        user=ticket.user,
        to=address,
        refusal=refusal,
        unread=unread,
        in_reply_to=mail.first("Message-ID"),
        once=once,
    )


def _identity(mail: Envelope, ticket: Ticket, *content: str) -> str:
    """The same for each copy of a mail, whatever headers the servers on its way have added."""
    facts = (mail.first("Message-ID"), mail.first("Date"), mail.sender, ticket.version, content)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()
