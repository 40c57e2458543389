"""A mail with its picture, and its bytes on the wire."""

import base64
import secrets
from collections.abc import Iterator
from email.message import Message
from email.mime.base import MIMEBase
from email.policy import compat32
from functools import partial
from io import BytesIO
from typing import Any

from django.core.mail import EmailMultiAlternatives

# Some providers do not find an unsubscribe link that is folded onto a line of its own.
_UNFOLDED = compat32.clone(max_line_length=998)
_LINE = 76  # Of Base64.


class PictureMail(EmailMultiAlternatives):
    mixed_subtype = "related"  # The only attachment is the picture that the HTML shows.

    def embed(self, png: bytes, identity: str) -> None:
        part = MIMEBase("image", "png")
        part["Content-Transfer-Encoding"] = "base64"
        part["Content-ID"] = f"<{identity}>"
        part["Content-Disposition"] = 'inline; filename="board.png"'
        lines = iter(partial(BytesIO(base64.b64encode(png)).read, _LINE), b"")
        part.set_payload(b"\n".join(lines))
        self.attach(part)

    def message(self, **options: Any) -> Any:
        message: Any = super().message(**options)
        message.policy = _UNFOLDED
        if self.attachments:
            message.set_param("type", "multipart/alternative")
        for part in message.walk():
            if part.is_multipart():  # `set_boundary` would parse the header.
                edge = f'boundary="={secrets.token_hex(16)}="'
                part.replace_header("Content-Type", f"{part['Content-Type']}; {edge}")
        # The library's own way goes line by line in Python, and takes longer than sending does.
        message.as_bytes = partial(_as_bytes, message)
        return message


def _as_bytes(message: Message, linesep: str = "\n") -> bytes:
    text = b"".join([piece.encode(errors="surrogateescape") for piece in _pieces(message)])
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\n", linesep.encode())


def _pieces(part: Any) -> Iterator[str]:
    """Django has encoded the headers and the bodies, and refused a line break in a header."""
    yield "".join([f"{name}: {value}\n" for name, value in part.raw_items()]) + "\n"
    if not part.is_multipart():
        yield part._payload  # `get_payload` would search it for surrogates.
        return
    edge = part["Content-Type"].rpartition("boundary=")[2].strip('"')
    for child in part.get_payload():
        yield f"--{edge}\n"
        yield from _pieces(child)
        yield "\n"
    yield f"--{edge}--\n"
