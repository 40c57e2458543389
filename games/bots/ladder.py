"""Named opponents, from the weakest up. The three levels are rungs of every game's ladder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

LEVEL_NAMES = {1: "newcomer", 2: "club-player", 3: "master"}
_LEVEL_OF = {name: level for level, name in LEVEL_NAMES.items()}


@dataclass(frozen=True)
class Opponent:
    name: str
    """What the API and the commands call it. Seats store it, so it never changes."""
    rating: int | None = None
    """On Elo's scale, from games between neighbours, with level 1 at 1000."""

    @property
    def level(self) -> int | None:
        return _LEVEL_OF.get(self.name)

    def play(self, bot: Any, state: Any, rng: Random) -> list[str]:
        """`bot` is a `Bot`. It must be a `NamedBot` too, unless this is one of the levels."""
        if self.level:
            return list(bot.play(state, self.level, rng))
        return list(bot.play_as(state, self.name, rng))


LEVELS_ONLY = tuple(map(Opponent, LEVEL_NAMES.values()))
"""The ladder of a bot that names no opponents."""


@dataclass(frozen=True)
class Ladder:
    opponents: Sequence[Opponent]

    def __iter__(self) -> Iterator[Opponent]:
        return iter(self.opponents)

    def __len__(self) -> int:
        return len(self.opponents)

    @property
    def names(self) -> list[str]:
        return [opponent.name for opponent in self]

    def find(self, wanted: int | str) -> Opponent | None:
        """By level or by name. Case and spaces are forgiven, so "Club player" is found too."""
        text = "-".join(str(wanted).lower().replace("_", " ").split())
        names = {str(level): name for level, name in LEVEL_NAMES.items()}
        return next((each for each in self if each.name == names.get(text, text)), None)

    def above(self, opponent: Opponent) -> Opponent | None:
        higher = self.opponents[self.opponents.index(opponent) + 1 :]
        return higher[0] if higher else None

    def below(self, opponent: Opponent) -> Opponent | None:
        lower = self.opponents[: self.opponents.index(opponent)]
        return lower[-1] if lower else None

    def nearest_level(self, opponent: Opponent) -> int:
        """The level that is the fewest rungs away, and the lower of two that are equally far."""
        rung = self.names.index
        return min(LEVEL_NAMES, key=lambda at: abs(rung(LEVEL_NAMES[at]) - rung(opponent.name)))
