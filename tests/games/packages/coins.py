"""An engine alone, with dice of its own: Pebbles, in which a throw opens each turn."""

ENGINE = """
from games.engine.errors import IllegalAction
from games.engine.notation import words
from turnpost_pebbles.engine import Pebbles


class Coins(Pebbles):
    key = "coin_toss"
    has_dice = True
    faces = ("heads", "tails", "heads", "tails", "edge")

    # An even turn number waits for the throw, and an odd one for the player.
    def parse(self, text):
        return " ".join(words(text)) if words(text)[0] == "dice" else super().parse(text)

    def dice_due(self, state):
        return 0 if state.winners or state.turn % 2 else 3

    def legal(self, state):
        return [] if self.dice_due(state) else super().legal(state)

    def turn(self, state):
        return state.turn // 2

    def apply(self, state, action):
        verb, *faces = action.split()
        if verb == "dice":
            if len(faces) != self.dice_due(state) or not set(faces) <= set(self.faces):
                raise IllegalAction("no_dice_due")
            return state._replace(turn=state.turn + 1)
        if verb == "take" and self.dice_due(state):
            raise IllegalAction("dice_due")
        after = super().apply(state, action)
        return after if after.turn == state.turn else after._replace(turn=state.turn // 2 * 2 + 2)


VERSIONS = (Coins(),)
"""
