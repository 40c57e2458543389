"""What a user is shown about their own notices."""

from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.models import Channel, Notice


def problems(user: User) -> dict[str, bool]:
    """Whether the site has turned off the user's mail, or a channel. One query."""
    fields = ("notice_preferences__mail_problem", "channels__problem")
    rows = list(User.objects.filter(pk=user.pk).values_list(*fields))
    return {"mail": any(row[0] for row in rows), "channel": any(row[1] for row in rows)}


def last_tests(user: User) -> dict[int | None, Notice]:
    """The latest test notice by channel ID. The key None stands for mail."""
    tests = user.notices.filter(kind=Notice.Kind.TEST).order_by("-pk")[:30]
    return {test.channel_id: test for test in reversed(list(tests))}


def channel_of(*, user: User, channel_id: int) -> Channel:
    channel = user.channels.filter(pk=channel_id).first()
    if channel is None:
        raise errors.NotFound(_("You have no such channel."))
    return channel
