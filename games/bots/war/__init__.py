"""Computer players for Art of War."""

from games.bots.war.bot import WarBot
from games.bots.war.charts import review
from games.bots.war.hopeless import is_hopeless
from games.bots.war.opponents import OPPONENTS

__all__ = ["BOT", "OPPONENTS", "is_hopeless", "review"]

BOT = WarBot()
