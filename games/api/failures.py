"""Every error as `{code, detail}`. The `server_error` view words the unforeseen."""

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from games import errors
from games.api import wire


class NotAuthenticated(errors.Refusal):
    code, status = "not_authenticated", 401
    default_detail = _("Send your API token in the header “Authorization: Token …”.")


class NoSuchRoute(errors.NotFound):
    default_detail = _("The API has no such address. Each ends in a slash; /api/docs/ lists them.")


class MethodNotAllowed(errors.Refusal):
    code, status = "method_not_allowed", 405
    default_detail = _("This address does not take that method.")


class OverRate(errors.Throttled):
    def __init__(self, wait: int) -> None:
        super().__init__()
        self.wait = wait


def answer(refusal: errors.Refusal) -> HttpResponse:
    response = wire.answer({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    if isinstance(refusal, NotAuthenticated):
        response["WWW-Authenticate"] = "Token"
    elif isinstance(refusal, OverRate):
        response["Retry-After"] = refusal.wait
    return response
