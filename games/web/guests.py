"""Playing without an account."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import User
from config.caching import rates
from games.errors import NotAllowed, Throttled
from games.web.requests import viewer

# A school class shares one address.
GUESTS_AN_HOUR = 60


def user_or_new_guest(request: HttpRequest) -> User:
    """Who sent this POST to a view that is `open_to_guests`. A visitor becomes a guest."""
    if user := viewer(request):
        return user
    if not guests.are_welcome():
        raise NotAllowed(_("Log in to play on this site."))
    if rates.hit(f"guests:{request.META['REMOTE_ADDR']}", limit=GUESTS_AN_HOUR, seconds=3600):
        raise Throttled(
            _("Too many guests have come from your network. Sign up, or try again in an hour.")
        )
    return guests.admit(request)
