"""What users type, made safe to store and to show beside other text."""

import re

from django.utils.translation import gettext as _

from games.engine.notation import normalized
from games.errors import Invalid

# Control characters, halves of surrogate pairs, and marks that would reorder neighbouring text.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def paragraphs(text: str, *, limit: int) -> str:
    cleaned = normalized("NFC", _UNSAFE.sub("", "\n".join(text.splitlines()))).strip()
    if len(cleaned) > limit:
        raise Invalid(
            _("That text is too long: its length is %(length)d and the limit is %(limit)d.")
            % {"length": len(cleaned), "limit": limit}
        )
    return cleaned


def line(text: str, *, limit: int) -> str:
    return paragraphs(" ".join(text.split()), limit=limit)


def excerpt(text: str) -> str:
    """Enough of refused input to recognise it by in an error."""
    return "".join(char if char.isprintable() else " " for char in text[:40])
