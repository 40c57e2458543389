"""Idempotency keys. None is looked up for a move that is accepted, which spares it a query.

A repeat of an accepted request is always refused, as its version has gone stale. A used key on a
request that is not refused runs into the database's constraint.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.models import User
from config.database import rows
from games import errors
from games.models import Receipt
from games.services.matches.locked_match import LockedMatch

# As PostgreSQL and SQLite name it.
_CONSTRAINT = ("receipt_key", "games_receipt.key")


@contextmanager
def storing_key(
    table: LockedMatch, user: User, key: str | None, *, request: object
) -> Iterator[None]:
    """Store the key if the block succeeds. If it refuses a repeat, let that pass in silence."""
    if key is None:
        yield
        return
    if not (0 < len(key) <= Receipt.MAX_KEY_LENGTH and key.isprintable()):
        raise errors.Invalid(
            _("An idempotency key is printable text of 1 to %(limit)d characters.")
            % {"limit": Receipt.MAX_KEY_LENGTH}
        )
    names = {"match_id": table.match.pk, "user_id": user.pk, "key": key}
    digest = hashlib.sha256(ascii(request).encode()).hexdigest()
    try:
        yield
    except errors.Refusal:
        known = Receipt.objects.filter(**names).values_list("digest", flat=True).first()
        if known is None:
            raise
        if known != digest:
            raise errors.KeyReused from None
    else:
        table.receipts.append(rows.new(Receipt, digest=digest, **names))


@contextmanager
def refusing_reused_key() -> Iterator[None]:
    """Goes around the gate, which writes the key."""
    try:
        yield
    except IntegrityError as error:
        if any(name in str(error) for name in _CONSTRAINT):
            raise errors.KeyReused from None
        raise
