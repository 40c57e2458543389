"""Why Pebbles refuses an action."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "take_form": _("Say how many pebbles to take, as in “take 2”."),
    "take_range": _("You can take from 1 to %(most)s."),
}
