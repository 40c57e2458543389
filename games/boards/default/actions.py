"""Which of the legal actions to offer, when there may be thousands."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from games.engine import notation

MOST_BUTTONS = 100
MOST_SUGGESTIONS = 500
MOST_IN_MAIL = 12


def sample(legal: Sequence[str], most: int) -> list[str]:
    """At most so many actions, in the engine's order.

    The verbs take turns, so that a lone `end` is not crowded out by a thousand moves.
    """
    by_verb = defaultdict(list)
    for index, action in enumerate(legal):
        by_verb[notation.verb(action)].append(index)
    in_turns = chain.from_iterable(zip_longest(*by_verb.values()))
    chosen = islice((index for index in in_turns if index is not None), most)
    return [legal[index] for index in sorted(chosen)]


def search(legal: Sequence[str], typed: str) -> list[str]:
    wanted = typed[: notation.MAX_ACTION_LENGTH].lower().split()
    found = [action for action in legal if all(word in action.lower() for word in wanted)]
    return sample(found, MOST_SUGGESTIONS)


def panel(legal: Sequence[str]) -> dict[str, Any]:
    """Buttons, and suggestions for a text field if some actions got no button."""
    return {
        "buttons": sample(legal, MOST_BUTTONS),
        "suggestions": sample(legal, MOST_SUGGESTIONS) if len(legal) > MOST_BUTTONS else [],
        "total": len(legal),
    }
