"""Standings as a CSV file."""

import csv
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.models import Entrant
from games.selectors import tournaments

COLUMNS = (
    "rank",
    "username",
    "points",
    "played",
    "tie_break",
    "withdrawn",
    "group",
    "finalist",
    "decision_loss",
)
# What a spreadsheet reads as a truth value or a date, in the site's languages.
_VALUES = ("true", "false", "истина", "ложь")
_MONTHS = (
    *("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
    *("янв", "фев", "мар", "апр", "май", "июн", "июл", "авг", "сен", "окт", "ноя", "дек"),
)


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula or a value."""
    lower = name.lower()
    is_date = lower.startswith(_MONTHS) and lower[-1].isdigit()
    return name if name[:1].isalpha() and lower not in _VALUES and not is_date else f"'{name}"


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = tournaments.visible_tournament(slug=slug, user=request.user)
    filename = f"{slugify(tournament.name, allow_unicode=True) or tournament.slug}.csv"
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    # Without a byte order mark, Excel reads the file in a local encoding.
    response.write("\ufeff")
    writer = csv.writer(response)
    writer.writerow(COLUMNS)
    writer.writerows(_row(entrant) for entrant in tournaments.current_standings(tournament))
    return response


def _row(entrant: Entrant) -> list[Any]:
    return [
        entrant.rank,
        as_text(entrant.name),
        _number(entrant.points),
        entrant.played,
        _number(entrant.tie_break),
        int(bool(entrant.withdrawn)),
        entrant.group,
        int(entrant.finalist),
        None if entrant.decision_loss is None else _number(entrant.decision_loss),
    ]


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
