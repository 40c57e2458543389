"""Saving a note from a page that may have been open while another one saved."""

import hashlib

from django.db import transaction

from accounts.models import User
from games import text
from games.models import Match, Note
from games.services.players import chat


def fingerprint(note: str) -> str:
    return hashlib.sha256(note.encode()).hexdigest()[:16]


@transaction.atomic
def save_edit(*, match: Match, user: User, words: str, seen: str) -> tuple[str, bool]:
    """Return the note as it is stored, and whether it also holds another page's text.

    `seen` is the fingerprint of the note that the page began with. If another has been saved since,
    both texts are kept. Without `seen` the note is replaced.
    """
    words = text.paragraphs(words, limit=Note.MAX_LENGTH)
    note = Note.objects.select_for_update().filter(match=match, user=user).first()
    stored = note.text if note else ""
    is_merged = bool(seen) and seen != fingerprint(stored) and stored not in words
    if is_merged:
        words = stored if words in stored else f"{stored}\n\n{words}"
    return chat.save_note(match=match, user=user, words=words), is_merged
