"""Polling an IMAP mailbox. A mail stays unread there until it has been dealt with."""

import imaplib
import logging
import ssl
import threading
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from imap_tools import (
    BaseMailBox,
    ImapToolsError,
    MailBox,
    MailBoxStartTls,
    MailBoxUnencrypted,
    MailMessageFlags,
)

from games import errors
from games.inbox import envelope, receiving
from games.inbox.receiving import Outcome
from games.services.clocks import incoming_mail

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
# Any other mail may be for the operator, and is only marked as read.
USED_UP = (Outcome.PLAYED, Outcome.REFUSED, Outcome.BOUNCE)

# A slow server must not come to hold every thread of the worker that also sends mail.
_polling = threading.Lock()


def poll() -> None:
    if not settings.TURNPOST_IMAP_URL or not _polling.acquire(blocking=False):
        return
    try:
        began = timezone.now()
        _read_unseen(settings.TURNPOST_IMAP_URL)
        incoming_mail.mailbox_was_read(began=began)
    except (OSError, imaplib.IMAP4.error, ImapToolsError) as error:
        logger.warning("The IMAP mailbox cannot be read: %s", " ".join(str(error).split()))
    finally:
        _polling.release()


def _read_unseen(address: str) -> None:
    url = urlsplit(address)
    user, password = unquote(url.username or ""), unquote(url.password or "")
    with _connect(url.scheme, url.hostname or "", url.port) as box:
        log_in = box.login if f"{user}{password}".isascii() else box.login_utf8
        log_in(user, password, unquote(url.path.strip("/")) or "INBOX")
        for uid in sorted(box.uids("UNSEEN UNDELETED"), key=int):
            outcome = _receive(box, uid)
            if outcome in USED_UP:
                box.delete(uid)
            elif outcome:
                box.flag(uid, MailMessageFlags.SEEN, True)


def _connect(scheme: str, host: str, port: int | None) -> BaseMailBox:
    if scheme == "imap":
        return MailBoxUnencrypted(host, port or 143, TIMEOUT_SECONDS)
    # Without a context of our own, imaplib would accept any certificate.
    tls = ssl.create_default_context()
    if scheme == "imap+tls":
        return MailBoxStartTls(host, port or 143, TIMEOUT_SECONDS, ssl_context=tls)
    return MailBox(host, port or 993, TIMEOUT_SECONDS, ssl_context=tls)


def _receive(box: BaseMailBox, uid: str) -> Outcome | None:
    """None: the next poll tries again."""
    # One byte beyond the limit shows that a mail is too large, without fetching the rest.
    _status, answer = box.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{envelope.MAX_BYTES + 1}>)")
    raw = next((item[1] for item in answer if isinstance(item, tuple)), None)
    try:
        return None if raw is None else receiving.receive(raw)
    except errors.Throttled:
        return None
    except DatabaseError:
        raise
    except Exception:
        # One mail must not hold up those behind it.
        logger.exception("Mail %s of the IMAP mailbox could not be handled", uid)
        return None
