"""The text of news: notices that are about something other than a match.

`outbox.post_news` stores a topic and a few IDs. The text is written only on sending, in the
reader's language, by the function that is registered here for the topic:

    @news.topic("club.announcement")
    def announcement(user: User, values: Values) -> NoticeText | None: ...

It returns None if the news is no longer true, and then nothing is sent. A topic's name is stored,
so it never changes. Its module must be imported by `GamesConfig.ready`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from accounts.models import User
from games.models import Notice

if TYPE_CHECKING:
    from games.notifications.text.notice_text import NoticeText

Values = Mapping[str, Any]
Writer = Callable[[User, Values], "NoticeText | None"]

WRITERS: dict[str, Writer] = {}


def topic(name: str) -> Callable[[Writer], Writer]:
    def register(writer: Writer) -> Writer:
        WRITERS[name] = writer
        return writer

    return register


def text_of(notice: Notice, user: User) -> NoticeText | None:
    data = notice.data or {}
    return WRITERS[data["topic"]](user, data["values"])
