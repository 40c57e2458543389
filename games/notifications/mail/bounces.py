"""Handling bounces: mail that the server accepted and later returned."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from games.models import Notice
from games.notifications import failures
from games.notifications.mail import message_ids
from games.notifications.transports import one_line, smtp_replies


@transaction.atomic
def record(
    *,
    returned: str,
    reply: str,
    may_be_hard: bool = True,
    recipient: str = "",
    at: datetime | None = None,
) -> bool:
    """Mark a notice as failed, and turn mail off after a hard bounce. False if none is found.

    `returned` is any text that holds the ID of the mail. Only its recipient and the servers on its
    way know that, so nobody else can forge a bounce. Some providers know a mail by an ID of their
    own. Pass `recipient` and `at` only if they come from an authenticated provider.
    """
    notice = message_ids.notice_in(returned) or _last_sent_to(recipient, at or timezone.now())
    if notice is None:
        return False
    error = one_line(reply) or "bounced"
    sent = Notice.objects.filter(pk=notice.pk, status=Notice.Status.SENT)
    # A repeated bounce must not turn mail off again after the user has turned it back on.
    is_news = sent.update(status=Notice.Status.FAILED, fault=Notice.Fault.RECIPIENT, error=error)
    if is_news and may_be_hard and smtp_replies.is_hard_bounce(error):
        failures.turn_mail_off(notice, error)
    return True


def _last_sent_to(address: str, before: datetime) -> Notice | None:
    if not address or not address.isprintable():
        return None
    owners = EmailAddress.objects.filter(email=address.lower(), verified=True).values("user_id")
    mails = Notice.objects.filter(user_id__in=owners, channel=None, data__to__iexact=address)
    tried = mails.filter(status__in=[Notice.Status.SENT, Notice.Status.FAILED])
    # A provider's time may be cut to whole seconds.
    return tried.filter(created_at__lte=before.replace(microsecond=999_999)).order_by("pk").last()
