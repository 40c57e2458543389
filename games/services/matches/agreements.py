"""What players can agree on: a draw, a pause, more time, and what to do about an absent player."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games import errors
from games.models import Event, LogEntry, Match, Seat
from games.selectors import proposals
from games.services.clocks import clock
from games.services.matches import gate, play, stand_ins
from games.services.matches.locked_match import LockedMatch

LONGEST_GIFT = timedelta(days=14)
MOST_TIME_LEFT = timedelta(days=2 * 365)


_ON_THE_MOVER = (proposals.Topic.DROP, proposals.Topic.STAND_IN)


def agree(*, match: Match | str, user: User, topic: str) -> Match:
    """Make a proposal or agree to it. It takes effect as soon as enough players have agreed."""
    with gate.changing(match) as table:
        match, seat = table.match, _playing_seat(table, user)
        if topic not in proposals.topics_for(match, seat):
            raise errors.NotAllowed(_("That cannot be proposed now."))
        before = match.proposals.get(topic, [])
        own = [other.number for other in table.seats if other.user_id == user.pk]
        agreed = sorted({*before, *own})
        match.proposals = {**match.proposals, topic: agreed}
        if _is_carried(table, topic, agreed):
            _withdraw(match, topic)
            _carry_out(table, topic)
        elif not before:
            _announce(table, Event.Kind.PROPOSED, seat, topic)
    return match


def decline(*, match: Match | str, user: User, topic: str) -> Match:
    """Decline a proposal, or withdraw one's own agreement."""
    with gate.changing(match) as table:
        match, seat = table.match, _playing_seat(table, user)
        if topic in match.proposals:
            rest = [number for number in match.proposals[topic] if number != seat.number]
            _withdraw(match, topic)
            if topic in _ON_THE_MOVER and rest:
                match.proposals = {**match.proposals, topic: rest}
            else:
                _announce(table, Event.Kind.DECLINED, seat, topic)
    return match


def resume(*, match: Match | str, user: User) -> Match:
    """Any one player can end a pause, so that a pause never holds a match for ever."""
    with gate.changing(match) as table:
        seat = _playing_seat(table, user)
        if table.match.paused:
            with clock.keeping_time_left(table):
                table.match.paused = False
            # The wait before a vote does not run during a pause.
            table.match.turn_started_at = table.now
            table.record(Event.Kind.RESUMED, seat=seat.number, actor=user)
    return table.match


def give_time(*, match: Match | str, user: User, seconds: int) -> Match:
    with gate.changing(match) as table:
        if _playing_seat(table, user) is table.mover:
            raise errors.NotAllowed(_("Only the others can give you more time."))
        if seconds > LONGEST_GIFT.total_seconds():
            raise errors.Invalid(_("At most two weeks can be given at once."))
        add_time(table, seconds, actor=user)
    return table.match


def add_time(table: LockedMatch, seconds: int, *, actor: User, reason: str = "") -> None:
    left = clock.time_left(table)
    if left is None:
        raise errors.Invalid(_("This turn has no deadline."))
    if not 0 < seconds <= (MOST_TIME_LEFT - left).total_seconds():
        raise errors.Invalid(_("Give at least a second, and no more than two years in all."))
    clock.extend(table, timedelta(seconds=seconds))
    table.record(
        Event.Kind.TIME_GIVEN,
        seat=table.mover.number,
        actor=actor,
        reason=reason,
        data={"seconds": seconds},
        tell=None if reason else [table.mover],
    )


def _playing_seat(table: LockedMatch, user: User) -> Seat:
    seat = table.seat_of(user.pk)
    table.require_playing()
    if seat.out:
        raise errors.NotPlaying(_("That seat is already out of the match."))
    return seat


def _is_carried(table: LockedMatch, topic: str, agreed: list[int]) -> bool:
    """Whether enough players have agreed.

    Computers are not asked. A draw or a pause needs everyone, and a vote on an absent player needs
    half of the others.
    """
    people = {seat.number for seat in table.seats if seat.user_id and not seat.out}
    if topic == proposals.Topic.DRAW:
        # A draw also needs the players who have a stand-in, since it ends their chance of winning.
        return people <= set(agreed)
    present = {seat.number for seat in table.seats if seat.attended}
    if topic == proposals.Topic.PAUSE:
        return present <= set(agreed)
    voters = present - {table.mover.number}
    return 2 * len(voters.intersection(agreed)) >= len(voters)


def _carry_out(table: LockedMatch, topic: str) -> None:
    if topic == proposals.Topic.DRAW:
        table.append("draw", seat=None, source=LogEntry.Source.AGREEMENT)
    elif topic == proposals.Topic.PAUSE:
        with clock.keeping_time_left(table):
            table.match.paused = True
        table.record(Event.Kind.PAUSED)
    elif topic == proposals.Topic.DROP:
        table.record(Event.Kind.DROPPED, seat=table.mover.number)
        play.forfeit(table, table.mover, source=LogEntry.Source.AGREEMENT)
    else:
        stand_ins.hand_over(table, table.mover)


def _withdraw(match: Match, topic: str) -> None:
    match.proposals = {other: seats for other, seats in match.proposals.items() if other != topic}


def _announce(table: LockedMatch, kind: str, seat: Seat, topic: str) -> None:
    """Tell the others, at most once a turn for each seat and topic, so that nobody is flooded."""
    data = {"topic": topic, "turn": table.match.turn_serial}
    if not table.match.events.filter(kind=kind, seat=seat.number, data=data).exists():
        others = [other for other in table.seats if other is not seat and not other.out]
        table.record(kind, seat=seat.number, actor=seat.user, data=data, tell=others)
