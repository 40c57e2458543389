"""Blocking and unblocking another player."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.models import Block, Invitation


@transaction.atomic
def block(*, user: User, other: User) -> None:
    if user == other:
        raise errors.Invalid(_("You cannot block yourself."))
    Block.objects.get_or_create(user=user, blocked=other)
    Invitation.objects.filter(Q(user=user, sender=other) | Q(user=other, sender=user)).delete()


def unblock(*, user: User, other: User) -> None:
    Block.objects.filter(user=user, blocked=other).delete()
