"""Which of a view's renderers and parsers is used. By default it has one of each, for JSON."""

from collections.abc import Iterable
from typing import Any

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class LenientNegotiation(DefaultContentNegotiation):
    """Ignores `Accept` and `Content-Type` where there is no choice, so that `curl -d` works."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        offered = list(parsers)
        return offered[0] if len(offered) == 1 else super().select_parser(request, offered)

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        offered = list(renderers)
        if len(offered) == 1:
            return offered[0], offered[0].media_type
        return super().select_renderer(request, offered, format_suffix)
