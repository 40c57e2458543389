from django import template
from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.web import formatting
from games.web.lobby import catalogue
from games.web.match.sentences import moment

register = template.Library()

register.simple_tag(catalogue.listed_games, name="all_games")
register.filter("span", formatting.rough_duration)
register.filter("moment", moment)


@register.simple_tag
def upload_limit() -> str:
    """Attributes of a form, with which the script stops a file that the server would turn away."""
    limit = settings.MAX_REQUEST_BYTES
    refusal = _("This file is larger than the limit of %(size)s.") % {"size": filesizeformat(limit)}
    return format_html('data-max-bytes="{}" data-too-large="{}"', str(limit), refusal)
