"""A mail whose HTML shows an embedded picture."""

import secrets
from email.mime.image import MIMEImage
from email.policy import compat32
from typing import Any

from django.core.mail import EmailMultiAlternatives

# Some providers do not find an unsubscribe link that is folded onto a line of its own.
_UNFOLDED = compat32.clone(max_line_length=998)


class PictureMail(EmailMultiAlternatives):
    mixed_subtype = "related"  # The only attachment is the picture that the HTML shows.

    def embed(self, png: bytes, identity: str) -> None:
        """Attach a picture that the HTML refers to as `cid:` and this identity."""
        part = MIMEImage(png, "png")
        part["Content-ID"] = f"<{identity}>"
        part.add_header("Content-Disposition", "inline", filename="board.png")
        self.attach(part)

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        message.policy = _UNFOLDED
        # Left to choose a boundary itself, `email` compiles a regular expression for each.
        for part in message.walk():
            if part.is_multipart():
                part.set_boundary(secrets.token_hex(16))
        if self.attachments:
            # RFC 2387 requires the type of the main part.
            message.set_param("type", "multipart/alternative")
        return message
