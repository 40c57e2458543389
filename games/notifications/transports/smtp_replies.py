"""Deciding whether an SMTP error is the recipient's fault or the server's.

A misconfigured server must never turn off a user's mail.
"""

import re

from games.models import Notice
from games.notifications.transports import Undelivered

Fault = Notice.Fault

# Enhanced status codes of RFC 3463.
_MAILBOX = re.compile(r"\b[45]\.(1\.([1-46]|10)|2\.\d+)\b")
_NOT_THE_ADDRESS = re.compile(r"\b5\.(2\.[23]|4\.7|[3567]\.\d+)\b|quota|full|spam", re.IGNORECASE)
_OUR_SETUP = re.compile(r"relay|sender|authenticat|helo|client host|starttls", re.IGNORECASE)
_CODE = re.compile(r"(?<![\d.])(?:([45]\d\d)[ -]|([45])\.\d+\.\d+\b(?!\.\d))")


def of_recipient(code: int, reply: bytes | str) -> Undelivered:
    detail = _detail(code, reply)
    words = re.sub(r"\S+@\S+", "", detail)
    if (code in (421, 530) or _OUR_SETUP.search(words)) and not _MAILBOX.search(words):
        return Undelivered(detail, Fault.SERVER)
    permanent = code >= 500 and code != 552 and not _NOT_THE_ADDRESS.search(words)
    return Undelivered(detail, Fault.RECIPIENT, permanent=permanent)


def of_content(code: int, reply: bytes | str) -> Undelivered:
    detail = _detail(code, reply)
    if _MAILBOX.search(detail):
        return of_recipient(code, reply)
    return Undelivered(detail, Fault.SERVER if code < 500 else Fault.RECIPIENT)


def is_hard_bounce(reply: str) -> bool:
    """Whether a bounce blames the address. A bounce with no status code is taken to do so."""
    code = _CODE.search(reply)
    return of_recipient(int(code[1] or f"{code[2]}50") if code else 550, reply).permanent


def _detail(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"[:2000]
