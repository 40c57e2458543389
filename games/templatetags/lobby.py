from typing import Any

from django import template

from games.models import Match
from games.web.lobby import invitations

register = template.Library()


@register.inclusion_tag("lobby/waiting.html", takes_context=True)
def waiting_room(context: template.RequestContext, match: Match) -> dict[str, Any]:
    return invitations.waiting_room(context.request, match)
