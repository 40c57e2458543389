"""One sentence of typed text, and what it says in a game's notation."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from games.boards.typed import everyday
from games.boards.typed.vocabulary import Vocabulary
from games.engine.errors import EngineError
from games.engine.notation import normalized
from games.engine.protocol import Game

LONGEST_SENTENCE = 2000
MOST_ARGUMENTS = 5

# What lists, bold type, quotation marks and the end of a sentence leave in plain text.
_BULLET = re.compile(r"^(?:[-*•·–—]\s*|\(?\d{1,4}(?:[.):]\s*| - ))(?=[\W_]?[^\W\d])")
_NEXT_NUMBER = re.compile(r" \d{1,4}[.)] ?(?=[^\W\d])")
_END_OF_SENTENCE = re.compile(r";(?!-?\))|(?<=[.!。]) ")
_DECORATION = " *_`\"'“”„‘’«».!。"
_PLAIN = str.maketrans("ё’‐‑–—−→", "е'------", '*`"“”„«»')


def visible(line: str) -> str:
    if not line.isascii():
        plain = normalized("NFKC", line.replace("\u200b", " "))
        line = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return " ".join(line.replace("\ufffc", " ").split())


def split(line: str) -> Iterator[str]:
    is_list = line[:1].isdigit() and _BULLET.match(line)
    line = _BULLET.sub("", line)
    for item in _NEXT_NUMBER.split(line) if is_list else [line]:
        for sentence in _END_OF_SENTENCE.split(item):
            if sentence := sentence.strip(_DECORATION):
                yield sentence


class Sentence:
    def __init__(self, text: str, line: str, game: Game[Any], vocabulary: Vocabulary) -> None:
        self.text, self.line, self.game, self.vocabulary = text, line, game, vocabulary
        self.error: EngineError | None = None

    @cached_property
    def actions(self) -> list[str]:
        """Nothing unless every word is accounted for. Then `error` may say why."""
        try:
            return [self.game.parse(self.text)]
        except EngineError as error:
            self.error = error
        try:
            return [self.game.parse(clause) for clause in self._clauses()]
        except EngineError as error:
            self.error = error
            return []

    @property
    def is_courtesy(self) -> bool:
        """Whether it is all greeting, thanks or other politeness."""
        return not self._words

    @property
    def is_farewell(self) -> bool:
        patterns = (everyday.CLOSING, everyday.DEVICE, everyday.SMILEY)
        return self.is_courtesy and any(each.search(self._plain) for each in patterns)

    @property
    def has_doubt(self) -> bool:
        return bool(everyday.DOUBT.search(self._core))

    @property
    def takes_back(self) -> bool:
        """As "no, wait", "or water" and "better not move fire" do."""
        rest = re.findall(r"\w+", everyday.DOUBT.sub(" ", self._core))
        is_bare = not self._other_words(rest)
        return self.has_doubt and (is_bare or self.holds_an_action)

    @property
    def holds_an_action(self) -> bool:
        """One with arguments, since words like "end" and "pass" are common in prose."""
        words = self._words
        return any(
            self._parses(" ".join(words[start : start + 1 + count]))
            for start, word in enumerate(words[:-1])
            if word in self.game.verbs
            for count in range(1, MOST_ARGUMENTS + 1)
        )

    @property
    def begins_with_a_verb(self) -> bool:
        return bool(self._words) and self._words[0] in self.game.verbs

    @property
    def is_mostly_prose(self) -> bool:
        arguments = sum(map(self.vocabulary.is_argument, self._words))
        return len(self._other_words(self._words)) > 2 * arguments

    @property
    def is_a_slip(self) -> bool:
        """An action with a mistyped verb, or the rest of one that began on the line before."""
        if not self._words:
            return False
        if not self._other_words(self._words):
            return not all(word.isdigit() for word in self._words)  # A telephone number.
        word, rest = self._words[0], " ".join(self._words[1:])
        verbs = sorted(self.game.verbs)
        meant = [f"{verb} {rest}" for verb in get_close_matches(word, verbs) if rest]
        meant += [f"{verb} {word[len(verb) :]} {rest}" for verb in verbs if word.startswith(verb)]
        return any(map(self._parses, meant))

    @cached_property
    def _plain(self) -> str:
        return self.text[:LONGEST_SENTENCE].lower().translate(_PLAIN).replace("->", "-")

    @cached_property
    def _core(self) -> str:
        """In the notation's words, without the politeness around it."""
        text = self._plain
        for pattern in (everyday.DEVICE, everyday.SMILEY, everyday.COURTESY):
            text = pattern.sub(" ", text)
        text = " ".join(text.split()).strip(_DECORATION + ",")
        if greeting := everyday.GREETING.match(text):
            is_named = self._is_name(greeting["name"])
            text = text[greeting.end() if is_named else greeting.start("name") :]
        if (closing := everyday.CLOSING.search(text)) and self._is_name(closing["name"]):
            text = text[: closing.start()]
        return self.vocabulary.translate(everyday.LEAD_IN.sub("", text.strip(" ,-")))

    @cached_property
    def _words(self) -> list[str]:
        return re.findall(r"\w+", everyday.JOINER.sub(" ", self._core))

    def _clauses(self) -> list[str]:
        """A verb begins a new one after a joining word, or after another verb's arguments."""
        if len(self.text) > LONGEST_SENTENCE:
            return [self.text]
        clauses: list[list[str]] = []
        for part in everyday.JOINER.split(self._core):
            for place, word in enumerate(part.split()):
                if not clauses or (word in self.game.verbs and (not place or clauses[-1][1:])):
                    clauses.append([])
                clauses[-1].append(word)
        return [" ".join(clause) for clause in clauses]

    def _is_name(self, text: str | None) -> bool:
        words = re.findall(r"\w+", self.vocabulary.translate(text or ""))
        return self._other_words(words) == words and not everyday.DOUBT.search(text or "")

    def _other_words(self, words: list[str]) -> list[str]:
        """Those that are not the game's."""
        is_argument = self.vocabulary.is_argument
        return [word for word in words if word not in self.game.verbs and not is_argument(word)]

    def _parses(self, text: str) -> bool:
        with suppress(EngineError):
            return bool(self.game.parse(text))
        return False
