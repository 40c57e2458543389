"""Opponents below level 1. They play as it does, but make the mistakes of a first game."""

from dataclasses import dataclass
from random import Random

from games.bots.dragon import newcomer
from games.engine.dragon import Position
from games.engine.dragon.hands import hand


@dataclass(frozen=True)
class Beginner:
    impatience: float
    """How often it takes the move that it has, though it could throw again for a longer one."""

    def choose(self, state: Position, rng: Random) -> str:
        ending = newcomer.end_turn(state)
        if ending in hand(state.dice).moves and rng.random() < self.impatience:
            return ending
        return newcomer.choose(state)
