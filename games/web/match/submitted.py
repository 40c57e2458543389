"""The actions that a form around a board stands for."""

import hashlib
from typing import Any

from django.http import QueryDict

from games.boards import BaseBoard
from games.boards.typed import reading


def actions_in(form: QueryDict, board: BaseBoard[Any]) -> list[str]:
    return read(form, board)[0]


def read(form: QueryDict, board: BaseBoard[Any]) -> tuple[list[str], str]:
    """The actions, and a sentence that names any typed text that was not read."""
    if "typed" not in form:
        return board.actions_from(form), ""
    found = reading.read(str(form["typed"]).splitlines(), board.engine)
    # With no action, the engine says what is wrong with the first sentence.
    return found.actions or found.unread[:1], reading.name_unread(found.unread)


def key_of(nonce: str, version: int, actions: list[str]) -> str | None:
    """The idempotency key of a form, so that a double click or a retry plays only once."""
    if not nonce:
        return None
    return "page:" + hashlib.sha256(ascii((nonce, version, actions)).encode()).hexdigest()
