"""A match as one visitor sees it. The match page's templates know it as `page`."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.boards import board_for
from games.boards.protocol import Scene
from games.bots import has_bot
from games.engine.protocol import Json
from games.models import LogEntry, Match, Message, Note, Plan, Report, Seat
from games.notifications.text import catching_up
from games.selectors import chat, fair_play, history, matches, permissions, plans, standing
from games.selectors.proposals import Topic
from games.services import limits
from games.services.matches import nudges
from games.services.players import notes
from games.web.match import hints, journal, next_match, result, sentences
from games.web.requests import viewer

CHAT_LINES = 100
GIFTS = (timedelta(hours=1), timedelta(days=1), timedelta(days=3), timedelta(weeks=1))


@dataclass(frozen=True, slots=True)
class Player:
    seat: Seat
    badge: str
    remarks: list[str]


def requested_match(request: HttpRequest, slug: str) -> Match:
    invite = request.GET.get("invite", "")
    return matches.visible_match(slug=slug, user=request.user, invite=invite)


class MatchPage:
    limits = {
        "message": Message.MAX_LENGTH,
        "messages": limits.MESSAGES.times,
        "note": Note.MAX_LENGTH,
        "reason": Report.MAX_REASON_LENGTH,
    }

    def __init__(self, request: HttpRequest, match: Match, *, catch_up: bool = True) -> None:
        match.require_available()
        self.request = request
        self.match = match
        self.user = viewer(request)
        self.user_id = request.user.pk or 0
        self.board = board_for(match.game, match.rules)
        self.seat = match.seat_of(request.user.pk)
        self.nonce = secrets.token_hex(8)
        self.chat_before: int | None = None
        self._catch_up = catch_up

    @property
    def number(self) -> int:
        """The number of the position that is shown."""
        return self.match.length

    @property
    def state(self) -> Any:
        return self.match.state

    @cached_property
    def names(self) -> list[str]:
        names = self.match.names_at(self.number + 1)
        free = range(len(names), self.match.players)
        return names + [_("Free seat %(number)d") % {"number": seat + 1} for seat in free]

    @property
    def plays(self) -> bool:
        """Whether the visitor holds a seat that is still playing in a running match."""
        return bool(self.seat and not self.seat.out and self.match.status == Match.Status.PLAYING)

    @property
    def can_act(self) -> bool:
        return self.plays and self.seat == self.match.mover and not self.match.automatic

    @cached_property
    def _left_at(self) -> int:
        """The position after the visitor's last action."""
        if self.seat is None or not self._catch_up:
            return self.number
        return history.last_own_entry(self.match, self.seat.number)

    @cached_property
    def _recent(self) -> history.Stretch:
        """One replay serves the log's lines, the marks, the summary and the animation."""
        first = min(self._left_at, self.number - journal.RECENT_ENTRIES)
        first = max(first, self.number - journal.MOST_PLAYED_OUT, 0)
        return history.Stretch(self.match, first, self.number)

    @cached_property
    def missed_from(self) -> int | None:
        """The position after the visitor's last action, or None if nobody has acted since."""
        if self._left_at == self.number:
            return None
        since = self._recent.held_after(self._left_at)
        has_news = any(entry.source != LogEntry.Source.CHANCE for entry, _step in since)
        return self._left_at if has_news else None

    @property
    def marked_from(self) -> int | None:
        return self.missed_from

    @cached_property
    def hint(self) -> hints.Hint | None:
        return hints.current(self.request, self.match) if self.offers_hints else None

    @property
    def pointed(self) -> Sequence[str]:
        """The actions that are marked on the board."""
        return self.hint.actions if self.hint else ()

    @cached_property
    def scene(self) -> Scene[Any]:
        since = self.marked_from
        return Scene(
            state=self.state,
            names=self.names,
            seat=self.seat.number if self.seat else None,
            can_act=self.can_act,
            since=None if since is None else self._recent.position_at(since),
            pointed=self.pointed,
        )

    @cached_property
    def lines(self) -> list[journal.Line]:
        return self.tell(self._recent.held_after(self.number - journal.RECENT_ENTRIES))

    def tell(self, steps: journal.Steps) -> list[journal.Line]:
        return journal.lines(self.board, steps, self.match)

    def missed_motions(self) -> list[Json]:
        """What happened while the visitor was away, for the board to play out."""
        if self.missed_from is None or not self.can_act:
            return []
        missed = self._recent.held_after(self.missed_from)
        return self.board.motions(step for _entry, step in missed)

    def summary(self) -> list[str]:
        """What happened while the visitor was away."""
        if self.missed_from is None or not self.can_act:
            return []
        after = max(self.missed_from, self.number - journal.MOST_SUMMED_UP)
        return catching_up.sum_up(self.match, self._recent.steps_after(after), self.scene)

    @cached_property
    def headline(self) -> str:
        if self.can_act:
            return sentences.own_turn(self.match, self.board.prompt(self.scene))
        return sentences.standing(self.match, self.seat)

    @property
    def badge(self) -> str:
        """The badge of the seat that the headline is about."""
        seats = self.match.winners or [self.match.to_move]
        return self.board.badge(seats[0]) if len(seats) == 1 and seats[0] is not None else ""

    @property
    def has_won(self) -> bool:
        winners = self.match.winners or []
        return len(winners) == 1 and self.match.seating[winners[0]].user_id == self.user_id

    def clock(self) -> list[str]:
        return sentences.clock(self.match, self.seat)

    def words(self) -> list[str]:
        return self.board.in_words(self.scene)

    def settings(self) -> list[str]:
        return [*self.board.describe_options(self.match.options), *sentences.settings(self.match)]

    def happenings(self) -> list[journal.Happening]:
        return journal.happenings(self.match, seated=self.seat is not None)

    def players(self) -> list[Player]:
        match = self.match
        changes = standing.rating_changes(match) if match.rated and match.is_over else {}
        return [
            Player(
                seat,
                self.board.badge(seat.number),
                sentences.remarks(match, seat, changes.get(seat.user_id or 0)),
            )
            for seat in match.seating
        ]

    @cached_property
    def offers(self) -> list[sentences.Proposal]:
        return sentences.offers(self.match, self.seat)

    def proposable(self) -> list[sentences.Proposal]:
        """The proposals that get a button.

        Without human opponents that is only a pause, and only if the match has a clock.
        """
        offers = [offer for offer in self.offers if offer.possible and not offer.sentence]
        if self.has_company:
            return offers
        return [offer for offer in offers if offer.topic == Topic.PAUSE and self.match.turn_seconds]

    @cached_property
    def waiting(self) -> dict[str, bool]:
        """The visitor's turns, the most urgent first, and whether a person waits for each."""
        if self.user is None:
            return {}
        return {turn.slug: turn.with_people for turn in matches.turns_of(self.user)}

    @property
    def next_matches(self) -> list[str]:
        """Other matches that wait for the visitor.

        A computer answers at once, so a match against one always offers those in which people wait.
        """
        plays_alone = self.plays and not self.has_company
        if self.can_act and not (plays_alone or self.match.paused):
            return []
        waiting = next_match.in_order(self.request, self.waiting) if self.waiting else []
        if plays_alone:
            return [slug for slug in waiting if self.waiting[slug]]
        return [slug for slug in waiting if slug != self.match.slug]

    @property
    def may_skip(self) -> bool:
        """Not in the answer to an action, as the player has then chosen to play."""
        if not (self._catch_up and self.can_act) or self.next_matches:
            return False
        return self.match.slug in self.waiting and len(self.waiting) > 1

    @property
    def opens_next(self) -> bool:
        return next_match.opens_next(self.request)

    @cached_property
    def plan(self) -> Plan | None:
        return plans.plan_of(self.match, self.seat)

    @property
    def offers_planning(self) -> bool:
        """While waiting for a person. A computer answers too soon."""
        is_waiting = self.has_company and self.seat != self.match.mover
        return is_waiting and self.board.plans_ahead and plans.may_plan(self.match, self.seat)

    @cached_property
    def _latest_chat(self) -> list[Message]:
        """The lines to show, the newest first, and one more if there is one."""
        match, user = self.match, self.request.user
        return chat.latest(match=match, user=user, count=CHAT_LINES + 1, before=self.chat_before)

    @cached_property
    def chat(self) -> list[Message]:
        return self._latest_chat[:CHAT_LINES][::-1]

    def has_earlier_chat(self) -> bool:
        return len(self._latest_chat) > CHAT_LINES

    @cached_property
    def unread(self) -> list[Message]:
        seat = self.seat
        if seat is None:
            return []
        return [
            message
            for message in self.chat
            if message.pk > seat.last_read_message and message.author_id != seat.user_id
        ]

    @property
    def has_company(self) -> bool:
        """Whether another person still plays."""
        return any(
            seat.user_id not in (None, self.user_id) and not seat.out for seat in self.match.seating
        )

    @property
    def has_chat(self) -> bool:
        """Whether there is someone to talk to, or there are earlier messages to show."""
        if self.seat and self.seat.user and chat.is_off(match=self.match, user=self.seat.user):
            return False
        others = any(seat.user_id not in (None, self.user_id) for seat in self.match.seating)
        return bool(self.seat and (others or self.match.status == Match.Status.OPEN or self.chat))

    @cached_property
    def note(self) -> str:
        return chat.note(match=self.match, user=self.user) if self.user else ""

    def note_fingerprint(self) -> str:
        return notes.fingerprint(self.note)

    @cached_property
    def offers_hints(self) -> bool:
        return self.can_act and permissions.offers_hints(self.match, self.request.user.pk)

    def fair_play_notice(self) -> str:
        return str(fair_play.REFUSAL) if fair_play.copies_running_match(self.match) else ""

    @property
    def offers_review(self) -> bool:
        return permissions.offers_review(self.match)

    @property
    def offers_autoplay(self) -> bool:
        return has_bot(self.match.game)

    @property
    def may_give_time(self) -> bool:
        match = self.match
        return self.seat != match.mover and (match.deadline or match.paused_left) is not None

    @property
    def may_nudge(self) -> bool:
        return self.seat is not None and nudges.why_not(self.match, self.seat) is None

    @property
    def has_nudged(self) -> bool:
        """Whether the visitor has nudged in this turn."""
        nudged_at, began = self.seat and self.seat.nudged_at, self.match.turn_started_at
        return bool(self.plays and nudged_at and began and nudged_at >= began)

    def gifts(self) -> list[tuple[int, str]]:
        return [(int(gift.total_seconds()), sentences.precise_duration(gift)) for gift in GIFTS]

    def finishers(self) -> list[result.Finisher]:
        return result.finishers(self.match, self.seat)

    def offers_rematch(self) -> bool:
        """Not if all the other people have gone from the site, or a block would refuse it."""
        if not (self.user and self.seat and self.match.is_over and self.match.started_at):
            return False
        others = [
            seat.user
            for seat in self.match.seating
            if seat.user_id != self.user_id and not seat.bot_level
        ]
        if not others:
            return True
        anyone_left = any(other and other.is_active for other in others)
        return anyone_left and not matches.is_unwelcome(self.match, self.user)

    def rematch_offered(self) -> bool:
        offered = Match.objects.filter(rematch_of=self.match)
        return offered.exclude(status=Match.Status.ABORTED).exists()

    def context(self) -> dict[str, Any]:
        """The template context that all parts of the page share."""
        return {
            "page": self,
            "match": self.match,
            "scene": self.scene,
            "can_undo": self.can_act and self.match.can_undo,
        }
