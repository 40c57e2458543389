from django import template

from accounts.models import User
from games.selectors import notices

register = template.Library()


@register.simple_tag
def notice_problems(user: object) -> dict[str, bool]:
    return notices.obstacles(user) if isinstance(user, User) and not user.is_guest else {}
