"""Whose work each task is, so that the workers can take turns among accounts."""

from config.queueing.fair_queue import Lane, Share
from games.models import MailInvitation, Match, Notice, Pairing, Seat

Kind = Notice.Kind


def of_notice(key: str) -> Share | None:
    """A notice is its reader's, unless one act sends the like of it to many people."""
    fields = ("kind", "user_id", "channel_id", "match__creator_id")
    found = Notice.objects.filter(key=key).values_list(*fields)[:1]
    if not found:
        return None
    kind, user_id, channel_id, creator_id = found[0]
    if channel_id:
        # How long it takes depends on a server that its reader chose.
        return Share(user_id)
    if kind == Kind.NEWS:
        return Share(_news_of(key), Lane.BULK)
    if kind == Kind.DIGEST:
        return Share(user_id, Lane.BULK)
    if kind in (Kind.INVITED, Kind.STARTED) and creator_id:
        return Share(creator_id)
    return Share(user_id) if user_id else _of_mail_to_a_stranger(key)


def _news_of(key: str) -> str:
    """The topic, and the serial up to its first dot."""
    _kind, topic, serial = key.split(":")[:3]
    return f"{topic}:{serial.partition('.')[0]}"


def _of_mail_to_a_stranger(key: str) -> Share | None:
    invitation_id = key.partition(":invitation:")[2]
    invitations = MailInvitation.objects.filter(pk=invitation_id) if invitation_id else None
    sender_id = invitations and invitations.values_list("sender_id", flat=True).first()
    return Share(sender_id, Lane.BULK) if sender_id else None


def of_computer_turn(slug: str) -> Share | None:
    """It belongs to the next person to move, who waits for it. With none left, to the creator."""
    found = Match.objects.filter(slug=slug).values_list("pk", "to_move", "players")[:1]
    if not found:
        return None
    match_id, to_move, players = found[0]
    seats = Seat.objects.filter(match=match_id).only("number", "user", "out", "stand_in")
    in_order = sorted(seats, key=lambda seat: (seat.number - (to_move or 0)) % players)
    waiting = next((seat.user_id for seat in in_order if seat.attended), None)
    return Share(waiting) if waiting else _of_match(slug, Lane.UNATTENDED)


def of_review(slug: str) -> Share:
    """Anybody may have asked for it, so the match's creator is not charged."""
    return Share(f"reviews:{_of_match(slug, Lane.BULK).owner}", Lane.BULK)


def of_tournament(tournament_id: int, lane: Lane = Lane.BULK) -> Share:
    return Share(f"tournament:{tournament_id}", lane)


def of_pairing(pairing_id: int) -> Share:
    tournament_id = Pairing.objects.values_list("tournament_id", flat=True).get(pk=pairing_id)
    return of_tournament(tournament_id, Lane.UNATTENDED)


def _of_match(slug: str, lane: Lane) -> Share:
    owners = Match.objects.values_list("tournament_id", "creator_id")
    tournament_id, creator_id = owners.get(slug=slug)
    return of_tournament(tournament_id, lane) if tournament_id else Share(creator_id or "", lane)
