"""A game's other ways to say its actions."""

import re
from collections.abc import Iterable, Mapping


class Vocabulary:
    """Patterns match whole words, in lower case and with `е` for `ё`.

    `synonyms` gives the pattern for each word of the notation. Then each of `phrases` replaces a
    pattern, as `re.sub` does. `arguments` matches a word that can follow a verb.
    """

    def __init__(
        self,
        *,
        synonyms: Mapping[str, str] | None = None,
        phrases: Iterable[tuple[str, str]] = (),
        arguments: str = r"[a-z]{0,2}\d+",
    ) -> None:
        rules = [*((pattern, word) for word, pattern in (synonyms or {}).items()), *phrases]
        self._rules = [(re.compile(rf"(?<!\w)(?:{old})(?!\w)"), new) for old, new in rules]
        self._arguments = re.compile(arguments)

    def translate(self, text: str) -> str:
        for pattern, replacement in self._rules:
            text = pattern.sub(replacement, text)
        return text

    def is_argument(self, word: str) -> bool:
        return bool(self._arguments.fullmatch(word))
