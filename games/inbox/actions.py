"""The actions in the text of a reply.

They are its first lines, and the first line that is no action ends them. So a signature, or the
heading that a mail program puts above a quote, need not be recognised, in any language.
"""

import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from django.utils.translation import gettext as _

from games import errors
from games.boards.refusals import explain
from games.engine.errors import EngineError
from games.engine.notation import MAX_ACTION_LENGTH, normalized
from games.engine.protocol import Game
from games.services.matches.play import MAX_ACTIONS
from games.text import excerpt

# "On Monday, Turnpost wrote:" may be wrapped. Outlook's block of headers is longer than this.
MOST_HEADING_LINES = 3
LONGEST_LINE = 5 * MAX_ACTION_LENGTH

# What lists, bold type, quotation marks and the end of a sentence leave in plain text.
_BULLET = re.compile(r"^(?:[-*•·–]|\d{1,4}[.)])\s+")
_DECORATION = " *_`\"'“”„‘’«».!。"


def read(text: str, game: Game[Any]) -> list[str]:
    """In the log's spelling, or a refusal that names the line."""
    actions: list[str] = []
    for line in _own_lines(text, game):
        found = _actions_on(line, game)
        if not found or len(actions) > MAX_ACTIONS:
            break
        actions += found
    if not actions:
        raise errors.Invalid(
            _("Your mail does not begin with an action. Write it on the very first line.")
        )
    return actions


def _own_lines(text: str, game: Game[Any]) -> list[str]:
    """From the top, or from below the quote if only its heading stands above it."""
    lines = [_visible(line[:LONGEST_LINE]) for line in text.splitlines()]
    quoted = [number for number, line in enumerate(lines) if line.startswith(">")]
    if quoted:
        above, below = list(filter(None, lines[: quoted[0]])), lines[quoted[-1] + 1 :]
        # With no blank line between, it may be the wrapped rest of a quoted line.
        lines = below if below[:1] == [""] and _is_heading(above, game) else above
    return list(filter(None, lines))


def _is_heading(lines: list[str], game: Game[Any]) -> bool:
    if not lines:
        return True
    is_short = len(lines) <= MOST_HEADING_LINES
    return is_short and lines[-1].endswith(":") and not _actions_on(lines[0], game)


def _visible(line: str) -> str:
    if not line.isascii():
        plain = normalized("NFKC", line.replace("\u200b", " "))
        line = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return " ".join(line.replace("\ufffc", " ").split())


def _actions_on(line: str, game: Game[Any]) -> list[str]:
    """Nothing if the line is prose."""
    pieces = (piece.strip(_DECORATION) for piece in _BULLET.sub("", line).split(";"))
    typed = list(filter(None, pieces))
    try:
        return [game.parse(piece) for piece in typed]
    except EngineError as error:
        if not _begins_like_an_action(typed[0], game):
            return []
        values = {"line": excerpt(line), "why": explain(error, game.key)}
        sentence = _("The line “%(line)s” cannot be read. %(why)s")
        raise errors.Invalid(sentence % values) from error


def _begins_like_an_action(typed: str, game: Game[Any]) -> bool:
    """With a verb of the game, or with a slip of the finger in what is otherwise an action."""
    first = re.match(r"[^\W\d_]*", typed.lower())
    word = first[0] if first else ""
    if word in game.verbs:
        return True
    rest = typed[len(word) :]
    meant = [verb + rest for verb in get_close_matches(word, game.verbs) if rest]
    meant += [f"{verb} {typed[len(verb) :]}" for verb in game.verbs if word.startswith(verb)]
    for action in meant:
        with suppress(EngineError):
            return bool(game.parse(action))
    return False
