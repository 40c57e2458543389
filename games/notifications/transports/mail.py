"""Mail through Django's backend, over connections that stay open between notices."""

import smtplib
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from games.models import Notice
from games.notifications.transports import Undelivered, smtp_replies

Fault = Notice.Fault

# Servers and routers forget a connection that is idle for much longer.
MAX_IDLE_SECONDS = 20
# After a timeout, mail fails at once for this long, so that workers stay free for other channels.
REST_SECONDS = 5
_SERVER_HANGS_KEY = "mail-server-hangs"


class _Connection:
    """An open connection to the mail server, used by one thread at a time."""

    def __init__(self) -> None:
        self.server = _server()
        self.last_used: float | None = None
        self.backend = _open()

    @property
    def is_fresh(self) -> bool:
        idle = time.monotonic() - (self.last_used or 0)
        return self.server == _server() and idle < MAX_IDLE_SECONDS

    def send(self, message: EmailMessage) -> None:
        try:
            self.backend.send_messages([message])
        except OSError as error:
            if self.last_used is None or not _was_hung_up_on(error):
                raise _classify(error) from error
            # Servers end a connection after some time or some mails. That is no failure.
            self.close()
            self.backend, self.last_used = _open(), None
            self.send(message)
        self.last_used = time.monotonic()

    def close(self) -> None:
        # The socket is closed first, or the backend would wait for a silent server to answer QUIT.
        if isinstance(smtp := getattr(self.backend, "connection", None), smtplib.SMTP):
            smtp.close()
        with suppress(OSError):
            self.backend.close()


_idle: deque[_Connection] = deque()


@contextmanager
def connected() -> Iterator[Callable[[EmailMessage], None]]:
    """Connect, and give a function that sends a mail. Either step may raise `Undelivered`."""
    if detail := cache.get(_SERVER_HANGS_KEY):
        raise Undelivered(detail, Fault.SERVER)
    connection = _take_connection()
    try:
        yield connection.send
    except BaseException:
        connection.close()
        raise
    _idle.append(connection)


def _take_connection() -> _Connection:
    with suppress(IndexError):
        while not (connection := _idle.pop()).is_fresh:
            connection.close()
        return connection
    return _Connection()


def _server() -> tuple[str, str, int]:
    return settings.EMAIL_BACKEND, settings.EMAIL_HOST, settings.EMAIL_PORT


def _open() -> BaseEmailBackend:
    backend: BaseEmailBackend = get_connection()
    try:
        backend.open()
    except OSError as error:
        raise _server_failure(error, unreachable=True) from error
    return backend


def _timed_out(error: OSError) -> bool:
    return isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)


def _was_hung_up_on(error: OSError) -> bool:
    is_gone = isinstance(error, smtplib.SMTPServerDisconnected | ConnectionError)
    return (is_gone and not _timed_out(error)) or getattr(error, "smtp_code", 0) == 421


def _server_failure(error: OSError, *, unreachable: bool) -> Undelivered:
    detail = f"{type(error).__name__}: {error}"
    if _timed_out(error):
        cache.set(_SERVER_HANGS_KEY, detail, REST_SECONDS)
    return Undelivered(detail, Fault.SERVER, unreachable=unreachable)


def _classify(error: OSError) -> Undelivered:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return smtp_replies.of_recipient(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPDataError):
        return smtp_replies.of_content(error.smtp_code, error.smtp_error)
    return _server_failure(error, unreachable=isinstance(error, smtplib.SMTPSenderRefused))
