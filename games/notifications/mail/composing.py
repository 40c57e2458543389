"""A notice as a mail: text that is enough to play from, and HTML with the board."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.models import User
from games.boards import board_for
from games.boards.protocol import Choice, Scene
from games.models import Match, Notice
from games.notifications import digests, health
from games.notifications.mail import message_ids, replies, reply_tokens, unsubscribing
from games.notifications.mail.mime import PictureMail
from games.notifications.text import catching_up, notice_text
from games.notifications.text.notice_text import NoticeText

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ReplyLink:
    """A choice as a link that writes the reply."""

    label: str
    actions: list[str]
    mailto: str


def compose(notice: Notice, address: str, companions: Sequence[Notice] = ()) -> PictureMail | None:
    """None if there is nothing to say. Notes in the notice's data which chat lines it carries."""
    message = PictureMail(to=[address], headers=_headers(notice))
    user, data = notice.user, notice.data or {}
    if notice.kind == Notice.Kind.ACCOUNT or user is None:
        message.subject, message.body = _inert(data["subject"]), data["text"]
        if link := data.get("unsubscribe"):
            _offer_one_click(message, link)
        if data["html"]:
            message.attach_alternative(data["html"], "text/html")
        return message
    is_digest = notice.kind == Notice.Kind.DIGEST
    context = _digest(user) if is_digest else _notice(message, notice, user, companions)
    if context is None:
        return None
    _finish(message, context, user)
    return message


def _headers(notice: Notice) -> dict[str, str]:
    headers = {
        "Message-ID": message_ids.of_notice(notice),
        "Auto-Submitted": "auto-replied" if replies.is_answer(notice) else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
    }
    if notice.match:
        thread = message_ids.of_thread(notice.match.slug)
        parent = (notice.data or {}).get("in_reply_to")
        headers["In-Reply-To"] = parent or thread
        headers["References"] = f"{thread} {parent}" if parent else thread
    return headers


def _finish(message: PictureMail, context: dict[str, Any], user: User) -> None:
    unsubscribe = notice_text.link(unsubscribing.path_for(user))
    context |= {
        "language": get_language(),
        "unsubscribe": unsubscribe,
        "settings": notice_text.link(reverse("notice_settings")),
    }
    _offer_one_click(message, unsubscribe)
    message.subject = _inert(context["words"].subject)
    message.body = render_to_string("mail/notice.txt", context)
    message.attach_alternative(render_to_string("mail/notice.html", context), "text/html")


def _offer_one_click(message: PictureMail, unsubscribe: str) -> None:
    message.extra_headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"


def _inert(subject: str) -> str:
    """One line, in which nothing that a user typed reads as an encoded word."""
    return " ".join(subject.split()).replace("=?", "=\N{ZERO WIDTH SPACE}?")


def _digest(user: User) -> dict[str, Any] | None:
    turns = [
        NoticeText(
            notice_text.caption(match, user),
            notice_text.link(match.get_absolute_url()),
            _("Play your turn"),
            deadline=notice_text.deadline(match, user, may_be_late=True),
        )
        for match in digests.turns_of(user)
    ]
    if not turns:
        return None
    headline = ngettext(
        "Your turn in %(count)d match", "Your turn in %(count)d matches", len(turns)
    ) % {"count": len(turns)}
    return {
        "words": NoticeText(headline, notice_text.link("/"), _("See all your matches")),
        "turns": turns,
    }


def _notice(
    message: PictureMail, notice: Notice, user: User, companions: Sequence[Notice]
) -> dict[str, Any]:
    told, match = notice_text.about(notice, user, companions), notice.match
    context: dict[str, Any] = {"words": told}
    if match is None or told.story is None:
        return context
    # An answer always has a token, so that a further reply is answered too and never just lost.
    takes_reply = told.story.scene.can_act or notice.kind == Notice.Kind.ANSWER
    if takes_reply and (reply_to := reply_tokens.address(match=match, user=user)):
        message.reply_to = [reply_to]
    if not match.is_available:
        return context
    try:
        context |= _position(message, told, match, told.story.scene)
        if not health.is_behind(user.pk):
            context["picture"] = _attach_picture(message, match, told.story.scene)
    except Exception:
        # That it is their turn matters more than the picture.
        logger.exception("Match %s could not be shown in a mail", match.slug)
    if chat := catching_up.new_chat(match, user):
        context["chat"] = chat
        notice.data = {**(notice.data or {}), "chat": chat[-1].pk}
    return context


def _position(
    message: PictureMail, told: NoticeText, match: Match, scene: Scene[Any]
) -> dict[str, Any]:
    board = board_for(match.game, match.rules)
    context: dict[str, Any] = {"position": board.in_words(scene)}
    if scene.can_act:
        context["prompt"] = board.prompt(scene)
    if scene.can_act and message.reply_to:
        context["by_reply"] = True
        context["offers"] = [_offer(c, message.reply_to[0], told) for c in board.choices(scene)]
    return context


def _attach_picture(message: PictureMail, match: Match, scene: Scene[Any]) -> str | None:
    picture = board_for(match.game, match.rules).picture(scene)
    if picture is None:
        return None
    # Mail programs keep pictures by their ID, so each position has its own.
    identity = f"board.{match.slug}.{match.version}@turnpost"
    message.embed(picture, identity)
    return identity


def _offer(choice: Choice, address: str, told: NoticeText) -> ReplyLink:
    # The blank line parts the actions from a signature that the mail program adds.
    fields = {"subject": told.headline, "body": "\r\n".join([*choice.actions, "", ""])}
    mailto = f"mailto:{quote(address, safe='@+')}?{urlencode(fields, quote_via=quote)}"
    return ReplyLink(choice.label, list(choice.actions), mailto)
