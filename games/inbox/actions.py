"""The actions in the text of a reply: the sender's own lines, told apart from what they quote."""

import re
from itertools import dropwhile, groupby, islice, takewhile
from typing import Any

from django.utils.translation import gettext as _

from games import errors
from games.boards.typed import reading
from games.boards.typed.reading import Reading
from games.boards.typed.sentences import visible
from games.engine.protocol import Game

# "On Monday, Turnpost wrote:" may be wrapped. Outlook's block of headers is longer than this.
MOST_HEADING_LINES = 3
# No mail program wraps a line that is shorter.
NARROWEST_WRAP = 50
MOST_LINES = 10_000

# Outlook quotes without `>`, below a rule or a block of headers.
_UNMARKED_QUOTE = re.compile(
    r"_{10,}$|-{3,} ?\w[\w ]* ?-{3,}$|\*?(?:from|von|de|da|van|от|от кого) ?:", re.IGNORECASE
)
_FINISHED = re.compile(r"(?:^|[.!?]|https?://\S{1,500})$")


def read(text: str, game: Game[Any]) -> list[str]:
    """In the log's spelling, or a refusal that names the line."""
    return read_reply(text, game).actions


def read_reply(text: str, game: Game[Any]) -> Reading:
    lines = [visible(line) for line in text.splitlines()[:MOST_LINES]]
    own, others = _own_lines(list(takewhile(_is_before_unmarked_quote, lines)), game)
    signature = own.index("--") if "--" in own else len(own)
    found = reading.read(own[:signature], game)
    others = list(filter(None, own[signature + 1 :] + others))
    if not found.actions:
        why = _("Your mail does not begin with an action. Write it on the very first line.")
        raise errors.Invalid(f"{why} {reading.name_unread(found.unread + others)}".strip())
    return found._replace(unread=found.unread + others)


def _is_before_unmarked_quote(line: str) -> bool:
    return not _UNMARKED_QUOTE.match(line)


def _own_lines(lines: list[str], game: Game[Any]) -> tuple[list[str], list[str]]:
    """Those to read, and the sender's other lines.

    What stands within and below the quote is read if only a greeting and a heading stand above it.
    """
    blocks = [list(block) for _quoted, block in groupby(lines, _is_quoted)]
    above = blocks.pop(0) if blocks and not _is_quoted(lines[0]) else []
    if not blocks:
        return above, []
    above = _without_heading(above, game)
    below: list[str] = []
    doubtful: list[str] = []
    for quote, block in zip(blocks[::2], blocks[1::2], strict=False):
        # With no blank line between, it may be the wrapped rest of a quoted line.
        if block[0] and not (block is blocks[-1] and _is_whole(quote[-1], game)):
            doubtful += takewhile(bool, block)
            block = list(dropwhile(bool, block))
        below += block
    is_polite = all(
        each.is_courtesy for each in islice(reading.parse(above, game), reading.MOST_SENTENCES)
    )
    if is_polite and not _has_action(doubtful, game):
        return below, []
    return above, below + (doubtful if is_polite else [])


def _is_quoted(line: str) -> bool:
    return line.startswith(">")


def _without_heading(lines: list[str], game: Game[Any]) -> list[str]:
    """The heading ends in a colon, and has only its date or its address on the lines before."""
    backwards = list(dropwhile(lambda line: not line, reversed(lines)))
    if not backwards or not backwards[0].endswith(":"):
        return lines
    paragraph = takewhile(bool, backwards[:MOST_HEADING_LINES])
    heading = list(takewhile(lambda line: not _has_action([line], game), paragraph))
    dated = (count for count, line in enumerate(heading, 1) if re.search(r"\d", line))
    return backwards[next(dated, min(len(heading), 1)) :][::-1]


def _is_whole(quoted: str, game: Game[Any]) -> bool:
    """Whether nothing of a quoted line can have been wrapped onto the next."""
    text = quoted.lstrip("> ")
    if text.startswith("|"):  # The other players' chat.
        return False
    is_short = len(text) < NARROWEST_WRAP or "://" in text.rpartition(" ")[2]
    return is_short and bool(_FINISHED.search(text[-600:]) or _has_action([text], game))


def _has_action(lines: list[str], game: Game[Any]) -> bool:
    sentences = islice(reading.parse(lines, game), reading.MOST_SENTENCES)
    return any(each.actions or each.begins_with_a_verb for each in sentences)
