"""Notices are written with the change that they tell of. The queue only hurries them."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Notice
from games.queue import enqueue

# Begins the key of a repeat, which goes only where the notice that it repeats went.
REPEAT = "again:"


def post(notices: Sequence[Notice]) -> None:
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    for notice in notices:
        queue_delivery(notice.key, notice.channel_id)


def post_news(*, topic: str, serial: object, user_ids: Iterable[int], **values: Any) -> None:
    """Tell users of something that is no match. `text/news.py` says how a topic is worded.

    Each hears of one topic and `serial` once. `values` are plain JSON: IDs, and never names.
    """
    kind, data = Notice.Kind.NEWS, {"topic": topic, "values": values}
    post(
        [
            Notice(key=f"{kind}:{topic}:{serial}:{user_id}", kind=kind, user_id=user_id, data=data)
            for user_id in user_ids
        ]
    )


def copy(notice: Notice, *, key: str, **changes: Any) -> Notice:
    """A new, unsaved notice that tells the same."""
    same = ("kind", "user_id", "match_id", "turn_serial", "event_id", "channel_id", "data")
    return Notice(key=key, **{name: getattr(notice, name) for name in same} | changes)


def task_for(*, is_mail: bool) -> str:
    """Channels have workers of their own, so that a slow one never holds up mail."""
    return "games.deliver" if is_mail else "games.deliver_hook"


def queue_delivery(key: str, channel_id: int | None) -> None:
    enqueue(task_for(is_mail=channel_id is None), key)


def wake(notices: QuerySet[Notice]) -> None:
    """Have waiting notices looked at now. Those that a worker holds are left to it."""
    asleep = notices.filter(due_at__isnull=False).exclude(waits_for=Notice.Wait.SENDING)
    woken = list(asleep.values_list("key", "channel_id"))
    asleep.update(due_at=timezone.now())
    for key, channel_id in woken:
        queue_delivery(key, channel_id)
