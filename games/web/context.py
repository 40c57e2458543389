from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from games.selectors import matches
from games.web.requests import viewer


def turns(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Give templates the number of waiting turns. It is queried only if a template uses it."""

    @cache
    def turns_waiting() -> int:
        user = viewer(request)
        return matches.seats_to_move(user).count() if user else 0

    return {"turns_waiting": turns_waiting}
