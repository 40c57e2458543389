"""Turns a service's refusal into an error page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.errors import Refusal, TooLarge
from games.web.requests import number_or_zero

# Decoding a form without files can take eighty times its size in memory.
MAX_FORM_BYTES = 2**20


class RefusalMiddleware(MiddlewareMixin):
    """Turn a refusal that no view caught into an error page, and refuse oversized forms."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        is_large = number_or_zero(str(request.META.get("CONTENT_LENGTH"))) > MAX_FORM_BYTES
        # Mail providers post whole mails as forms. Their view checks a secret before it reads one.
        if not (is_plain_form and is_large) or request.path.startswith("/anymail/"):
            return None
        detail = _("This request may hold up to %(limit)d bytes.") % {"limit": MAX_FORM_BYTES}
        return self.process_exception(request, TooLarge(detail))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        return render(request, "site/refused.html", {"refusal": error}, status=error.status)
