"""What people call each computer opponent. The names themselves are in `games.bots.ladder`."""

from django.utils.translation import gettext_lazy as _

_TITLES = {
    "daydreamer": _("Daydreamer"),
    "dabbler": _("Dabbler"),
    "newcomer": _("Newcomer"),
    "club-player": _("Club player"),
    "settler": _("Settler"),
    "raider": _("Raider"),
    "veteran": _("Veteran"),
    "tactician": _("Tactician"),
    "master": _("Master"),
    "grandmaster": _("Grandmaster"),
}


def title_of(name: str) -> str:
    """In the current language. A name that an added game brings is shown as words."""
    return str(_TITLES.get(name) or name.replace("-", " ").capitalize())
