"""The ladder of Art of War. `docs/bots.md` has the games from which the ratings come."""

from games.bots.ladder import Opponent
from games.bots.war.beginners import Beginner
from games.bots.war.characters import Character
from games.bots.war.lookahead import Effort
from games.bots.war.style import CASUAL, TUNED, Style

OPPONENTS = (
    Opponent("daydreamer"),
    Opponent("dabbler"),
    Opponent("newcomer", 1000),
    Opponent("club-player"),
    Opponent("settler"),
    Opponent("raider"),
    Opponent("veteran"),
    Opponent("tactician"),
    Opponent("master"),
    Opponent("grandmaster"),
)

# It farms and fortifies, and is slow to go to war.
_SETTLER = CASUAL._replace(raid_zeal=2, towards_enemy=3, near_home=8)
# It heads for the capital, builds no towers, and spends to the last coin.
_RAIDER = Style(
    farm=15,
    covered_cell=0,
    covered_building=0,
    covered_capital=0,
    reserve=0,
    caution=0,
    towards_enemy=15,
)

PLAYERS: dict[str, Beginner | Character] = {
    "daydreamer": Beginner(overlooked=0.25, hoarding=0.15, sites_seen=2),
    "dabbler": Beginner(overlooked=0.12, hoarding=0.06, sites_seen=3),
    "settler": Character(_SETTLER, alertness=0.6),
    "raider": Character(_RAIDER),
    "veteran": Character(_RAIDER.towards(TUNED, 0.35)),
    "tactician": Character(TUNED, effort=Effort(work=0.17, plans=3, rounds=2, founding_rounds=0)),
    "grandmaster": Character(TUNED, wary=True),
}
