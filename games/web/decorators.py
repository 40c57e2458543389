"""Showing a refusal on the page that sent the form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from games.errors import NotFound, Refusal

View = Callable[..., HttpResponse]


def back(request: HttpRequest, fallback: str = "/") -> HttpResponse:
    """Return to the page that sent the form."""
    source = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(source, {request.get_host()})
    return redirect(source if is_ours else fallback)


def refusal_as_message(view: View) -> View:
    """Catch a view's refusal, and show it as a message on the page that sent the form."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except NotFound:
            raise
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return back(request)

    return wrapper
