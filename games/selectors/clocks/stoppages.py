"""Arithmetic for a clock that stands still during a vacation and at weekends."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

_SATURDAY = 5
_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Stoppages:
    away_until: datetime | None = None
    weekend_zone: str = ""

    def after(self, start: datetime, duration: timedelta) -> datetime:
        """The moment at which the clock has run for this long."""
        spans = self._running_from(start)
        begins, ends = next(spans)
        while duration > ends - begins:
            duration -= ends - begins
            begins, ends = next(spans)
        return begins + duration

    def between(self, start: datetime, end: datetime) -> timedelta:
        """How long the clock runs between two moments."""
        total = timedelta()
        for begins, ends in self._running_from(start):
            if begins >= end:
                break
            total += min(ends, end) - begins
        return total

    def _running_from(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        moment = max(moment, self.away_until or moment).astimezone(UTC)
        if not self.weekend_zone:
            yield moment, _NEVER
            return
        zone = ZoneInfo(self.weekend_zone)
        today = moment.astimezone(zone).date()
        monday = today - timedelta(days=today.weekday())
        while True:
            # Work in UTC, since subtracting local times would miss a daylight saving change.
            begins, ends = (
                datetime.combine(day, time(), zone).astimezone(UTC)
                for day in (monday, monday + timedelta(days=_SATURDAY))
            )
            if ends > moment:
                yield max(begins, moment), ends
            monday += timedelta(weeks=1)
