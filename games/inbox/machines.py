"""Mail that no person wrote: automatic replies, and reports of mail that did not arrive."""

import re
from email.message import Message
from typing import NamedTuple

from games.inbox.envelope import Envelope

# Not `X-Auto-Response-Suppress`: it asks for no automatic reply, and people's mail has it too.
_TELLING_HEADERS = (
    "X-Autoreply",
    "X-Autorespond",
    "X-Autoresponder",
    "X-Failed-Recipients",
    "X-MS-Exchange-Inbox-Rules-Loop",
    "List-Id",
)
_TELLING_VALUES = {
    "Auto-Submitted": r"(?!no\b)\S",
    "Precedence": r"auto.?reply|bulk|junk|list",
    "X-Precedence": r"auto.?reply|bulk|junk|list",
    "Return-Path": r"<\s*>|<?mailer-daemon\b",
    "From": r'[^<]*<\s*>|"?<?mailer-daemon"?\s*($|[<>(])',
    "Content-Type": r"multipart/report\b",
    "Subject": r"(auto|auto.?reply|automatic reply|out of (the )?office[\w ]*):",
}


class Bounce(NamedTuple):
    reply: str
    """What the refusing server said, after its status code."""
    returned: str
    """Text that holds the headers of the mail that came back."""


def wrote(mail: Envelope) -> bool:
    return (
        mail.sender.startswith("mailer-daemon@")
        or (mail.headers.get_unixfrom() or "").lower().startswith("from mailer-daemon")
        or any(mail.all(name) for name in _TELLING_HEADERS)
        or any(
            re.match(pattern, value, re.IGNORECASE)
            for name, pattern in _TELLING_VALUES.items()
            for value in mail.all(name)
        )
    )


def bounce_in(message: Message) -> Bounce | None:
    """The final failure in a delivery report (RFC 3464). A warning of delay is none."""
    parts = list(message.walk())
    failure = next((part for part in parts if _field(part, "Action").lower() == "failed"), None)
    if failure is None:
        return None
    said = _field(failure, "Diagnostic-Code").partition(";")[2]
    identities = [_field(part, "Message-ID") for part in parts]
    texts = (part.get_payload(decode=True) for part in parts if _holds_headers(part))
    enclosed = [text.decode("latin-1") for text in texts if isinstance(text, bytes)]
    returned = " ".join([*identities, *enclosed, _field(message, "In-Reply-To")])
    return Bounce(f"{_field(failure, 'Status')} {said}", returned)


def _holds_headers(part: Message) -> bool:
    return part.get_content_type() == "text/rfc822-headers"


def _field(part: Message, name: str) -> str:
    return str(part.get(name, "")).strip()
