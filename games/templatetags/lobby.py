from typing import Any

from django import template

from games.models import Match
from games.web.lobby import invitations
from games.web.lobby.quick_match import QuickMatchForm
from games.web.requests import viewer

register = template.Library()


@register.inclusion_tag("lobby/waiting.html", takes_context=True)
def waiting_room(context: template.RequestContext, match: Match) -> dict[str, Any]:
    return invitations.waiting_room(context.request, match)


@register.inclusion_tag("lobby/quick_form.html", takes_context=True)
def quick_match_form(
    context: template.RequestContext, form: QuickMatchForm | None = None
) -> dict[str, Any]:
    user = viewer(context.request)
    return {"form": form or QuickMatchForm(), "has_account": bool(user and not user.is_guest)}
