"""Who is invited to a match, and which of its seats are kept for them."""

import hashlib

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from accounts.models import User
from games.models import MailInvitation, Match, RefusedMailbox


def mailbox_of(address: str) -> str:
    """A digest of the address that ignores letter case and a +tag."""
    name, _, domain = address.lower().rpartition("@")
    return hashlib.sha256(f"{name.partition('+')[0]}@{domain}".encode()).hexdigest()[:32]


def is_refused(mailbox: str) -> bool:
    return RefusedMailbox.objects.filter(mailbox=mailbox).exists()


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def owner_of(address: str) -> User | None:
    confirmed = EmailAddress.objects.filter(email=address, verified=True)
    return User.objects.filter(pk__in=confirmed.values("user_id")).first()


def mailed_to(*, match: Match, user: User, key: str = "") -> QuerySet[MailInvitation]:
    """The match's invitations that went to one of the user's addresses, or that have this key."""
    own = Q(address__in=EmailAddress.objects.filter(user=user, verified=True).values("email"))
    return match.mail_invitations.filter(own | Q(key=key) if key.isalnum() else own)


def is_invited(*, match: Match, user: User, key: str = "") -> bool:
    """Whoever has declined has given up a kept seat, except in an arranged match."""
    named = match.invitations.filter(user=user)
    if not match.arranged:
        named = named.filter(declined=False)
    return named.exists() or mailed_to(match=match, user=user, key=key).exists()


def kept_seats(match: Match) -> int:
    """How many of the free seats only someone who is invited may take."""
    free = match.players - len(match.seating)
    if match.arranged:
        return free
    if not match.reserved:
        return 0
    waiting = match.invitations.filter(declined=False).count() + match.mail_invitations.count()
    return min(waiting, free)


def has_seat_for(*, match: Match, user: User | None, key: str = "") -> bool:
    """Whether a free seat is not kept for others. A visitor counts as invited by a mail's key."""
    if kept_seats(match) < match.players - len(match.seating):
        return True
    if user is None:
        return key.isalnum() and match.mail_invitations.filter(key=key).exists()
    return is_invited(match=match, user=user, key=key)
