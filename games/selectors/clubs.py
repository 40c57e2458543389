"""Finding clubs and their members, and who may see them."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import NotAllowed, NotFound
from games.models import Club, ClubInvitation, Membership

Viewer = User | AnonymousUser


def memberships_of(user: Viewer) -> QuerySet[Membership]:
    if user.pk is None:
        return Membership.objects.none()
    return Membership.objects.filter(user_id=user.pk)


def is_member(*, club: Club | int, user: Viewer) -> bool:
    return memberships_of(user).filter(club=club).exists()


def is_organiser(*, club: Club | int, user: Viewer) -> bool:
    return memberships_of(user).filter(club=club, organiser=True).exists()


def require_organiser(*, club: Club, user: Viewer) -> None:
    if not is_organiser(club=club, user=user):
        if not may_see(club=club, user=user):
            raise no_such_club()
        raise NotAllowed(_("Only an organiser of the club can do that."))


def may_see(*, club: Club, user: Viewer) -> bool:
    return club.open or is_member(club=club, user=user)


def holds_invite(club: Club, invite: str) -> bool:
    return constant_time_compare(invite, club.invite)


def no_such_club() -> NotFound:
    return NotFound(_("There is no such club, or it is closed."))


def club_named(slug: str) -> Club:
    """The club with this ID, whoever asks."""
    # PostgreSQL raises an error for a NUL character, instead of finding no row.
    club = Club.objects.filter(slug=slug).first() if slug.isalnum() else None
    if club is None:
        raise no_such_club()
    return club


def visible_club(*, slug: str, user: Viewer) -> Club:
    club = club_named(slug)
    if not may_see(club=club, user=user):
        raise no_such_club()
    return club


def visible_clubs(user: Viewer) -> QuerySet[Club]:
    own = Q(pk__in=memberships_of(user).values("club_id"))
    return Club.objects.filter(Q(open=True) | own).order_by("-id")


def clubs_of(user: Viewer) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=memberships_of(user).values("club_id")).order_by("name", "id")


def organised_by(user: Viewer) -> QuerySet[Club]:
    own = memberships_of(user).filter(organiser=True)
    return Club.objects.filter(pk__in=own.values("club_id")).order_by("name", "id")


def members(club: Club) -> QuerySet[Membership]:
    """The members whose accounts are not suspended: organisers first, and then by name."""
    active = club.memberships.filter(user__is_active=True).select_related("user")
    return active.order_by("-organiser", "user__folded_name")


def invitations_of(user: User) -> QuerySet[ClubInvitation]:
    waiting = user.club_invitations.filter(declined=False)
    return waiting.select_related("club", "sender").order_by("-id")
