"""The actions that a form around a board stands for."""

import re
from typing import Any

from django.http import QueryDict

from games.boards.protocol import Board


def actions_in(form: QueryDict, board: Board[Any]) -> list[str]:
    if "typed" in form:
        parts = re.split(r"[;\r\n]", str(form["typed"]))
        return [part.strip() for part in parts if part.strip()]
    return board.actions_from(form)
