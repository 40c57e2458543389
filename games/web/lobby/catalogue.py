"""The games on offer, for pages that list them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.boards import BaseBoard, board_for
from games.bots import has_bot
from games.engine import registry
from games.errors import NotFound


@dataclass(frozen=True, slots=True)
class ListedGame:
    key: str

    @property
    def board(self) -> BaseBoard[Any]:
        return board_for(self.key)

    @property
    def player_counts(self) -> range:
        engine = registry.get(self.key)
        return range(engine.min_players, engine.max_players + 1)

    @property
    def has_bots(self) -> bool:
        return has_bot(self.key)


def listed_games() -> list[ListedGame]:
    return [ListedGame(key) for key in registry.keys()]  # noqa: SIM118


def listed_game(key: str | None) -> ListedGame:
    """The game with this key; with none, the first."""
    found = next((game for game in listed_games() if not key or game.key == key), None)
    if found is None:
        raise NotFound(_("There is no such game."))
    return found
