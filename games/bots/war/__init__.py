"""Computer players for Art of War."""

from games.bots.war.bot import WarBot
from games.bots.war.charts import review
from games.bots.war.opponents import OPPONENTS

__all__ = ["BOT", "OPPONENTS", "review"]

BOT = WarBot()
