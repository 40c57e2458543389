"""Turns a service's refusal into an error page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.middleware.submissions import is_oversized_form
from games.errors import NotFound, Refusal, TooLarge
from games.web.match.dead_ends import way_on

MAX_FORM_BYTES = settings.MAX_FORM_BYTES


class RefusalMiddleware(MiddlewareMixin):
    """Turn a refusal that no view caught into an error page, and refuse oversized forms."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Mail providers post whole mails as forms. Their view checks a secret before it reads one.
        if not is_oversized_form(request) or request.path.startswith("/anymail/"):
            return None
        detail = _("This request may hold up to %(limit)d bytes.") % {"limit": MAX_FORM_BYTES}
        return self.process_exception(request, TooLarge(detail))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        if isinstance(error, NotFound) and (answer := way_on(request)):
            return answer
        return render(request, "site/refused.html", {"refusal": error}, status=error.status)
