"""A rating's history as the coordinates of a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.models import RatingChange

LEFT, RIGHT, TOP, BOTTOM = 44, 312, 12, 112
_ROUND_TO = 50


@dataclass(frozen=True, slots=True)
class Chart:
    line: str
    area: str
    last: tuple[int, int]
    ticks: list[tuple[int, int]]
    """The marks on the vertical axis: a y coordinate and its rating."""
    first_points: int
    best_points: int


def chart(changes: Sequence[RatingChange]) -> Chart | None:
    if not changes:
        return None
    values = [changes[0].points_after - changes[0].points, *(c.points_after for c in changes)]
    low = min(values) // _ROUND_TO * _ROUND_TO
    high = (max(values) // _ROUND_TO + 1) * _ROUND_TO

    def height(points: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (points - low) / (high - low))

    step = (RIGHT - LEFT) / len(changes)
    line = " ".join(f"{LEFT + step * n:.1f},{height(value)}" for n, value in enumerate(values))
    return Chart(
        line=line,
        area=f"{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}",
        last=(RIGHT, height(values[-1])),
        ticks=[(height(points), points) for points in (low, (low + high) // 2, high)],
        first_points=values[0],
        best_points=max(values),
    )
