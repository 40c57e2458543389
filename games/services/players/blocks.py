"""Blocking and unblocking another player."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.models import Block, Invitation
from games.services.matches import gate


@transaction.atomic
def block(*, user: User, other: User) -> None:
    if user == other:
        raise errors.Invalid(_("You cannot block yourself."))
    Block.objects.get_or_create(user=user, blocked=other)
    between = Invitation.objects.filter(Q(user=user, sender=other) | Q(user=other, sender=user))
    for slug in list(between.order_by("match_id").values_list("match__slug", flat=True)):
        # The waiting room lists its invitations, and the invitee's poll must end.
        with gate.changing(slug) as table:
            between.filter(match=table.match).delete()
            table.touch()


def unblock(*, user: User, other: User) -> None:
    Block.objects.filter(user=user, blocked=other).delete()
