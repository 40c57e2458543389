"""A learner's progress is kept in a cookie, so a lesson needs no account and stores nothing."""

from typing import Any

from django.conf import settings
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse

from games.boards import board_for
from games.boards.lessons import Progress
from games.engine import registry
from games.engine.errors import EngineError
from games.errors import Illegal


def load(request: HttpRequest, game: str) -> Progress[Any]:
    board = board_for(game)
    if not registry.is_available(game) or board.lesson is None:
        raise Http404
    start = Progress.start(board.lesson, board.engine)
    try:
        return start.play_all(signing.loads(request.COOKIES.get(_name(game), ""), salt=_name(game)))
    except (signing.BadSignature, EngineError, Illegal):
        # Nothing is saved, or a release has changed the lesson.
        return start


def save(response: HttpResponse, progress: Progress[Any]) -> None:
    name = _name(progress.engine.key)
    response.set_cookie(
        name,
        signing.dumps(progress.played, salt=name, compress=True),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _name(game: str) -> str:
    return f"lesson-{game}"
