"""A computer player. The package has no `review`, so its matches offer none."""

from turnpost_pebbles.engine import MOST_TAKEN


class PebblesBot:
    def play(self, state, level, rng):
        # In a duel, whoever leaves a multiple of four pebbles wins.
        best = state.heap % (MOST_TAKEN + 1)
        if best and level > 1:
            return [f"take {best}"]
        return [f"take {rng.randint(1, min(MOST_TAKEN, state.heap))}"]

    def safe(self, state):
        return ["take 1"]

    def forced(self, state):
        return ["take 1"] if state.heap == 1 else None


BOT = PebblesBot()
