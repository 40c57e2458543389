"""Reads about accounts."""

from accounts.models import Token, User
from config.database import rows

_USER = rows.Columns(User)
_USER_BY_TOKEN = f"""
    SELECT {_USER} FROM accounts_user
    JOIN accounts_token ON accounts_token.user_id = accounts_user.id
    WHERE digest = %s AND is_active"""


def user_of_token(secret: str) -> User | None:
    """The active user who holds this API token. Plain SQL, since every API call asks."""
    found = rows.fetch(_USER_BY_TOKEN, Token.digest_of(secret))
    return _USER.build(found)[0] if found else None
