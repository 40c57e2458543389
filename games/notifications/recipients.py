"""A notice's recipient: their mail address, channels and preferences."""

from django.conf import settings

from accounts.models import User
from config.database import rows
from games.models import Channel, Notice, NoticePreferences
from games.models.channel import Subject

_SUBJECTS: dict[str, str] = {Notice.Kind.OUT: Subject.FINISHED, Notice.Kind.DIGEST: Subject.TURN}
_CHANNEL = rows.Columns(Channel, "id", "skips")
_CHANNELS = f'SELECT {_CHANNEL} FROM games_channel WHERE user_id = %s AND "on"'
_CONFIRMED_ADDRESS = """
    SELECT email FROM account_emailaddress WHERE user_id = %s AND verified
    ORDER BY "primary" DESC LIMIT 1"""


def preferences_of(user: User) -> NoticePreferences:
    try:
        return user.notice_preferences
    except NoticePreferences.DoesNotExist:
        return NoticePreferences(user_id=user.pk)


def address_of(user: User) -> str | None:
    """Where match mail goes. None until an address is confirmed, unless mail only goes to files."""
    for (address,) in rows.fetch(_CONFIRMED_ADDRESS, user.pk):
        return str(address)
    return user.email or None if settings.MAIL_GOES_TO_FILES else None


def subject_of(notice: Notice) -> str:
    """The choice in the user's settings that covers this notice."""
    return _SUBJECTS.get(notice.kind, notice.kind)


def wants_mail(notice: Notice, preferences: NoticePreferences) -> bool:
    return preferences.mail and subject_of(notice) not in preferences.mail_skips


def channels_wanting(notice: Notice) -> list[int]:
    channels = _CHANNEL.build(rows.fetch(_CHANNELS, notice.user_id))
    return [channel.pk for channel in channels if subject_of(notice) not in channel.skips]
