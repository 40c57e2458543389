"""The mail backend of a site with no mail server: print each mail, and save it as `.eml`."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            _show(message, _save(message))
        return len(email_messages)


def _save(message: EmailMessage) -> Path:
    folder = Path(settings.EMAIL_FILE_PATH)
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.part"
    draft.write_bytes(message.message().as_bytes())
    return draft.rename(draft.with_suffix(".eml"))


def _show(message: EmailMessage, path: Path) -> None:
    head = f"To: {', '.join(message.to)}\nSubject: {message.subject}\nSaved as: {path}"
    print(f"{'-' * 72}\n{head}\n\n{message.body}", flush=True)
