"""The JSON API and its schema."""

import re
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from . import environment


def _rate() -> str | None:
    rate = environment.text("TURNPOST_API_RATE", "600/min").lower().replace(" ", "")
    if rate == "off":
        return None
    if not re.fullmatch(r"[1-9]\d*/(s|sec|second|m|min|minute|h|hour|d|day)", rate):
        raise ImproperlyConfigured(f"TURNPOST_API_RATE must be like 600/min or off, not {rate!r}.")
    return rate


TURNPOST_API_RATE = _rate()

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttling.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.renderers.LenientNegotiation",
    "DEFAULT_PAGINATION_CLASS": "games.api.pagination.KeyPagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "EXCEPTION_HANDLER": "games.api.exceptions.exception_handler",
}
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Turnpost API",
    "DESCRIPTION": "Play board games by correspondence. An error changes nothing.",
    "VERSION": "1",
    "SORT_OPERATIONS": False,
    # Choices stay where they are used, where Spectacular would lift them out under made-up names.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
