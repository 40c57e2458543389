"""Inviting a player to a match that waits for players."""

from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.models import Event, Invitation, Match, Notice
from games.selectors import matches
from games.selectors.people import user_named
from games.services import limits
from games.services.lobby.waiting_room import require_free_seat
from games.services.matches import gate
from games.services.matches.locked_match import LockedMatch

MAX_INVITATIONS = 30


def invite(*, match: Match | str, user: User, username: str) -> Match:
    with gate.changing(match) as table:
        table.seat_of(user.pk)
        send_invitation(table, sender=user, user=user_named(username))
    return table.match


def decline(*, match: Match | str, user: User) -> None:
    with gate.changing(match) as table:
        if table.match.invitations.filter(user=user, declined=False).update(declined=True):
            table.record(Event.Kind.INVITATION_DECLINED, actor=user)
        elif not matches.may_see(match=table.match, user=user):
            raise errors.NotFound


def send_invitation(table: LockedMatch, *, sender: User, user: User) -> None:
    match = table.match
    require_free_seat(match)
    if match.seat_of(user.pk):
        raise errors.AlreadySeated(_("%(name)s already has a seat.") % {"name": user.username})
    if matches.is_unwelcome(match, user):
        raise errors.NotAllowed(_("%(name)s cannot be invited here.") % {"name": user.username})
    if match.invitations.count() >= MAX_INVITATIONS:
        raise errors.Throttled(
            _("The limit of invitations for one match is %(limit)d.") % {"limit": MAX_INVITATIONS}
        )
    limits.INVITATIONS.spend(sender)
    Invitation.objects.get_or_create(match=match, user=user, defaults={"sender": sender})
    table.notify(user.pk, Notice.Kind.INVITED, 0)
    table.touch()
