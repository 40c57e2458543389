"""The ladder of Way of the Dragon. `docs/bots.md` has the games from which the ratings come."""

from games.bots.dragon.beginners import Beginner
from games.bots.ladder import Opponent

OPPONENTS = (
    Opponent("daydreamer"),
    Opponent("dabbler"),
    Opponent("newcomer", 1000),
    Opponent("club-player"),
    Opponent("master"),
)

PLAYERS = {
    "daydreamer": Beginner(content_with=2, impatience=0.47),
    "dabbler": Beginner(content_with=3, impatience=0.9),
}
