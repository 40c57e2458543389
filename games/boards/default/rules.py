"""What a rules page can say of a game from its engine alone."""

from inspect import cleandoc
from random import Random
from typing import Any

from games.boards.default import actions
from games.engine.errors import BadOptions
from games.engine.protocol import Game


def context(engine: Game[Any]) -> dict[str, Any]:
    """The rules themselves are the docstring of the engine's class."""
    text = cleandoc(type(engine).__doc__ or "")
    return {
        "paragraphs": [paragraph for paragraph in text.split("\n\n") if paragraph],
        "fewest_players": engine.min_players,
        "most_players": engine.max_players,
        "verbs": sorted(engine.verbs),
        "examples": actions.sample(_first_actions(engine), actions.MOST_IN_MAIL),
    }


def _first_actions(engine: Game[Any]) -> list[str]:
    players = engine.min_players
    try:
        return engine.legal(engine.start(players, engine.prepare(players, {}, Random(0))))
    except BadOptions:
        # The game cannot start without options that its creator gives.
        return []
