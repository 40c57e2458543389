"""The actions in typed lines.

They come first, after any greeting, and the first sentence that is no action ends them. So a
signature need not be recognised, in any language. Where the meaning is in doubt, nothing is played.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games import errors
from games.boards import board_for
from games.boards.refusals import explain
from games.boards.typed import sentences
from games.boards.typed.sentences import Sentence
from games.engine.protocol import Game
from games.text import excerpt

MOST_SENTENCES = 5000
# Of the text after the actions, so many sentences are searched for second thoughts.
MOST_SEARCHED = 30
MOST_NAMED = 10


class Reading(NamedTuple):
    actions: list[str]
    """In the log's spelling."""
    unread: list[str]
    skips_an_action: bool = False
    """Whether an action stands among what was not read."""


def read(lines: Iterable[str], game: Game[Any]) -> Reading:
    """There may be no actions. Raises a refusal that names the line which is in doubt."""
    actions: list[str] = []
    found = parse(lines, game)
    for number, sentence in enumerate(found):
        if number == MOST_SENTENCES:
            raise errors.TooLarge(_("That text has too many lines to be read."))
        if sentence.actions:
            actions += sentence.actions
        elif not sentence.is_courtesy or (actions and sentence.is_farewell):
            rest = [sentence, *islice(found, MOST_SEARCHED)]
            _refuse_if_in_doubt(rest, follows_actions=bool(actions))
            skips = any(each.actions or each.holds_an_action for each in rest)
            return Reading(actions, [each.text for each in rest if not each.is_courtesy], skips)
    return Reading(actions, [])


def parse(lines: Iterable[str], game: Game[Any]) -> Iterator[Sentence]:
    vocabulary = board_for(game.key).vocabulary
    for line in map(sentences.visible, lines):
        for text in sentences.split(line):
            yield Sentence(text, line, game, vocabulary)


def name_unread(unread: Sequence[str]) -> str:
    """A sentence for the player, or nothing if all was read."""
    named = [_("“%(line)s”") % {"line": excerpt(line)} for line in unread[:MOST_NAMED]]
    if len(unread) > MOST_NAMED:
        named.append(_("and all that follows"))
    return _("Not read: %(lines)s.") % {"lines": ", ".join(named)} if named else ""


def _refuse_if_in_doubt(rest: list[Sentence], *, follows_actions: bool) -> None:
    """`rest` begins with the sentence that ends the actions."""
    first = rest[0]
    for sentence in rest if follows_actions else [first]:
        if sentence.takes_back:
            why = _("It leaves a doubt about what to play. Write only the actions that you mean.")
            raise _unreadable(sentence, why)
    if first.is_courtesy:
        return
    is_among_actions = follows_actions and any(each.actions for each in rest[1:2])
    is_broken = first.begins_with_a_verb and not (follows_actions and first.is_mostly_prose)
    if is_broken or is_among_actions or first.is_a_slip or first.holds_an_action:
        raise _unreadable(first, explain(first.error, first.game.key) if first.error else "")


def _unreadable(sentence: Sentence, why: str) -> errors.Invalid:
    shown = sentence.line if excerpt(sentence.line) == sentence.line else sentence.text
    values = {"line": excerpt(shown), "why": why}
    return errors.Invalid(_("The line “%(line)s” cannot be read. %(why)s") % values)
