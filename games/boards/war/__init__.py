"""Art of War as a picture and in words."""

from games.boards.war.board import WarBoard

BOARD = WarBoard()
