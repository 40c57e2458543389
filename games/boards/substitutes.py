"""Boards that the site makes, for a game whose own is incomplete or cannot be loaded."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.boards.base import BaseBoard
from games.boards.protocol import Board, Scene

# An older board may use these names for something else.
_SET_BY_THE_SITE = {"key", "rules_version", "engine", "has_picture"}
_MEMBERS = [name for name in vars(BaseBoard) if name[0] != "_" and name not in _SET_BY_THE_SITE]


class CompletedBoard(BaseBoard[Any]):
    """A board that does not subclass `BaseBoard`, with the defaults for whatever it lacks."""

    def __init__(self, own: Board[Any]) -> None:
        self._own = own
        for name in _MEMBERS:
            if hasattr(own, name):
                setattr(self, name, getattr(own, name))

    def __getattr__(self, name: str) -> Any:
        """The board's templates may read attributes of its own."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._own, name)


class UnavailableBoard(BaseBoard[Any]):
    """Gives lists a title and a cover for a game that is uninstalled or fails to import."""

    blurb = _("This game is unavailable.")

    def in_words(self, scene: Scene[Any]) -> list[str]:
        return [str(self.blurb)]
