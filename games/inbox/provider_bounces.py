"""What a mail provider's own report adds to a bounce. Anymail gives soft and hard ones one name."""

from collections.abc import Callable
from typing import Any

from anymail.signals import EventType

Report = dict[str, Any]

# Whether the provider calls the bounce hard. The others leave that to the server's reply.
_IS_HARD: dict[str, Callable[[Report], bool]] = {
    "Amazon SES": lambda report: report.get("bounce", {}).get("bounceType") == "Permanent",
    "Brevo": lambda report: report.get("event") in ("hard_bounce", "invalid_email"),
    "MailerSend": lambda report: report.get("type") == "activity.hard_bounced",
    "Mailjet": lambda report: bool(report.get("hard_bounce")),
    "Mandrill": lambda report: report.get("event") == "hard_bounce",
    "Postmark": lambda report: report.get("Type") in ("HardBounce", "BadEmailAddress"),
    "SendGrid": lambda report: report.get("event") == "bounce" and report.get("type") != "blocked",
}
_IS_HARD["SendinBlue"] = _IS_HARD["Brevo"]


def is_failure(provider: str, event: Any) -> bool:
    """SES reports an out-of-office reply as a bounce too, though the mail did arrive."""
    is_auto_reply = (
        provider == "Amazon SES"
        and event.description == "Transient: General"
        and not event.mta_response
    )
    return event.event_type in (EventType.BOUNCED, EventType.REJECTED) and not is_auto_reply


def is_called_hard(provider: str, event: Any) -> bool | None:
    """None if the provider does not say."""
    return _IS_HARD[provider](event.esp_event) if provider in _IS_HARD else None


def reply_in(provider: str, event: Any) -> str:
    """What the refusing server said, or empty. Mailjet has it in a field of its own."""
    report = event.esp_event if provider == "Mailjet" else {}
    return str(event.mta_response or report.get("comment") or report.get("error") or "")
