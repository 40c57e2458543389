"""What follows from a change of position: dice, players put out, the next turn or the result."""

from games.boards import board_for
from games.models import LogEntry, Match, Notice, Seat
from games.queue import enqueue
from games.services.clocks import clock
from games.services.matches import automatic_players, dice_secrets
from games.services.matches.locked_match import LockedMatch
from games.services.plans import storing

# With no person left, computers get this many turns to decide the match. Then it is a draw.
MAX_UNATTENDED_TURNS = 400


def follow_up(table: LockedMatch, *, turn_before: int) -> None:
    match, engine = table.match, table.engine
    if match.status != Match.Status.PLAYING:
        return
    new_turn = table.restart_turn or engine.turn(match.state) != turn_before
    if new_turn or engine.winners(match.state) is not None:
        _close_turn(table)
        match.tally = board_for(match.game, match.rules).tally(match.state)
    if match.unattended_turns >= MAX_UNATTENDED_TURNS and engine.winners(match.state) is None:
        table.append("draw", seat=None, source=LogEntry.Source.SITE)
    throws = match.throws
    dice_secrets.throw_due_dice(table)
    _mark_who_is_out(table)
    if engine.winners(match.state) is not None:
        _finish(table)
    elif new_turn:
        _open_turn(table)
    elif match.throws > throws and not match.automatic:
        _ask_again_after_throw(table)


def close_match(table: LockedMatch, status: str) -> None:
    match = table.match
    match.status, match.finished_at = status, table.now
    match.to_move, match.automatic, match.proposals, match.paused = None, "", {}, False
    clock.clear(match)
    for seat in table.seats:
        seat.current = False


def call_mover(table: LockedMatch) -> None:
    """Start the clock of the person to move, and tell them."""
    match = table.match
    match.automatic = ""
    match.turn_serial += 1
    clock.start(table)
    serial = match.turn_serial
    table.notify(table.mover.user_id, Notice.Kind.TURN, serial, turn_serial=serial)


def call_computer(table: LockedMatch, source: str) -> None:
    match = table.match
    match.automatic, match.settled = source, match.length
    match.turn_serial += 1
    clock.clear(match)
    enqueue("games.bot_turn", match.slug)


def _close_turn(table: LockedMatch) -> None:
    match, mover = table.match, table.match.mover
    match.settled = match.length
    if mover is None or table.restart_turn:
        return
    clock.charge_reserve(table)
    storing.forget(table, mover)
    last = table.entries[-1]
    if last.source == LogEntry.Source.PLAYER and last.seat == mover.number:
        last.reply_seconds = clock.seconds_taken(table)
    attended = any(seat.attended for seat in table.seats)
    match.unattended_turns = 0 if attended else match.unattended_turns + 1


def _mark_who_is_out(table: LockedMatch) -> None:
    match = table.match
    playing = table.engine.playing(match.state)
    goes_on = table.engine.winners(match.state) is None
    for seat in table.seats:
        out = seat.number not in playing
        if out and not seat.out and goes_on and not _forfeited(table, seat):
            table.notify(seat.user_id, Notice.Kind.OUT, match.version)
        seat.out = out


def _forfeited(table: LockedMatch, seat: Seat) -> bool:
    """Whether the seat forfeited in this change. Its player then knows why they are out."""
    return any(entry.action == f"forfeit {seat.number}" for entry in table.entries)


def _open_turn(table: LockedMatch) -> None:
    match = table.match
    match.to_move = table.engine.to_move(match.state)
    match.turn_started_at = table.now
    if player := automatic_players.for_turn(match, table.mover):
        call_computer(table, player.source)
    else:
        call_mover(table)


def _ask_again_after_throw(table: LockedMatch) -> None:
    """A person's throw may leave no real choice, and then the rest is played for them."""
    if player := automatic_players.for_turn(table.match, table.mover):
        clock.charge_reserve(table)
        call_computer(table, player.source)


def _finish(table: LockedMatch) -> None:
    match = table.match
    close_match(table, Match.Status.FINISHED)
    match.winners = list(table.engine.winners(match.state) or ())
    for seat, place in zip(table.seats, table.engine.places(match.state), strict=True):
        seat.place = place
        table.notify(seat.user_id, Notice.Kind.FINISHED, match.version)
