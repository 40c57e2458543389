"""The admins' announcements above each page, and putting them away."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.models import Announcement
from games.selectors import announcements
from games.web.decorators import back
from games.web.requests import number_or_zero, required_number

# It holds the newest one that was put away. A cookie serves visitors too.
COOKIE = "announcement"
COOKIE_SECONDS = 365 * 24 * 3600
MOST_SHOWN = 3


def unread(request: HttpRequest) -> list[Announcement]:
    read = number_or_zero(request.COOKIES.get(COOKIE))
    return list(announcements.current().filter(pk__gt=read)[:MOST_SHOWN])


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    newest = required_number(request.POST.get("newest"))
    response = back(request)
    response.set_cookie(
        COOKIE,
        str(newest),
        max_age=COOKIE_SECONDS,
        secure=bool(request.is_secure()),
        httponly=True,
        samesite="Lax",
    )
    return response
