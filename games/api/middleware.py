"""The API has no sessions, cookies, messages or static files, and skips their middleware."""

import re
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.urls import get_resolver
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]

# Django takes any mention of gzip for consent, even this refusal.
_REFUSES_GZIP = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)")


def shortcut(get_response: Handler) -> Handler:
    routes = get_resolver("games.api.urls")

    def call_view(request: HttpRequest) -> Any:
        found = request.resolver_match = routes.resolve(request.path_info)
        try:
            response = found.func(request, *found.args, **found.kwargs)
            if hasattr(response, "render"):
                response = response.render()
        finally:
            translation.deactivate()
        if not response.streaming and response.content:
            response["Content-Length"] = len(response.content)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    call_view_and_compress: Any = GZipMiddleware(call_view)

    def middleware(request: HttpRequest) -> Any:
        path = request.path_info
        if not path.startswith("/api/") or path == "/api/docs/":
            return get_response(request)
        if _REFUSES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return call_view(request)
        return call_view_and_compress(request)

    return middleware
