"""An engine's view, which is any JSON, as an indented outline."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

MOST_LINES = 300
LONGEST_LINE = 1000
INDENT = "  "


def lines(view: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    """The view, and then who has which seat, since a view knows the players only by number."""
    outline = list(islice(_outline(view), MOST_LINES + 1))
    shown = [_shortened(line) for line in outline[:MOST_LINES]]
    if len(outline) > MOST_LINES:
        shown.append(_("The rest of the position is too long to show."))
    seat_line = _("Seat %(seat)d: %(name)s")
    return shown + [seat_line % {"seat": seat, "name": name} for seat, name in enumerate(names)]


def _outline(value: Any) -> Iterator[str]:
    """The lines for a mapping, or for a list whose items are named by their index."""
    for name, item in value.items() if isinstance(value, Mapping) else enumerate(value):
        label = str(name).replace("_", " ")
        if rows := _grid(item):
            yield f"{label}:"
            yield from (INDENT + row for row in rows)
        elif _is_scalar(item):
            yield f"{label}: {_text(item)}"
        elif _is_flat_list(item) or not item:
            yield f"{label}: {', '.join(map(_text, item)) or _text(None)}"
        else:
            yield f"{label}:"
            yield from (INDENT + line for line in _outline(item))


def _grid(value: Any) -> list[str]:
    """The rows of a rectangle of characters or cells, in columns. Empty for anything else."""
    if not isinstance(value, list | tuple) or len(value) < 2:
        return []
    if all(isinstance(row, str) for row in value):
        # Short strings of equal length are more often cards or cells than the rows of a map.
        is_map = len({len(row) for row in value}) == 1 and len(value[0]) > 2
        return [_text(row) for row in value] if is_map else []
    if not all(map(_is_flat_list, value)) or len({len(row) for row in value}) > 1:
        return []
    cells = [[_text(cell) for cell in row] for row in value if row]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return [" ".join(cell.rjust(width) for cell in row) for row in cells]


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, Mapping | list | tuple)


def _is_flat_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(map(_is_scalar, value))


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "-" if value is None or value == "" else str(value)


def _shortened(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"
