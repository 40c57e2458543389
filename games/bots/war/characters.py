"""Opponents above level 2. Each has a style of its own, and a mood that differs with each match."""

from dataclasses import dataclass
from random import Random

from games.bots.war import foresight, founding, lookahead, planner
from games.bots.war.lookahead import Effort
from games.bots.war.style import Style
from games.engine.war.state import State

_MOOD = 0.2
"""By about this share each number of a style differs from one match to the next."""


@dataclass(frozen=True)
class Character:
    style: Style
    alertness: float = 1
    """The share of its turns in which it looks for a raid on a capital."""
    effort: Effort | None = None
    """Without one it plays its first idea, and never asks what the answer will be."""
    wary: bool = False
    """Whether it searches as level 3 does, and then tries several answers to its best plans."""

    def play(self, state: State, rng: Random) -> list[str]:
        # A bot has no memory, so the mood comes from what lasts: the place of its capital.
        style = self.style.varied(_MOOD, Random(state.realms[state.seat].capital or 0))
        if rng.random() >= self.alertness:
            style = style._replace(raid_zeal=0)
        if self.wary:
            return foresight.play(state, rng, style)
        is_founding = state.phase == "founding"
        if self.effort and (self.effort.founding_rounds or not is_founding):
            return lookahead.play(state, rng, self.effort, style)
        if is_founding:
            return founding.found(state, founding.roomy(state, rng))[0]
        return planner.play(state, style).finish()[0]
