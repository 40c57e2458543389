from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.middleware.proxy import Handler


def restrict_content(get_response: Handler) -> Handler:
    """Middleware that sets the Content-Security-Policy, unless the view has set its own."""
    policy = settings.CONTENT_SECURITY_POLICY

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware
