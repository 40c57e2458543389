import json

import pytest

from games import errors
from games.engine import records as engine_records
from games.models import Rating
from games.selectors import history, matches, records
from games.services import moderation
from games.services.matches import play
from tests.cast import (
    fresh,
    log_of,
    notified,
    open_match,
    play_out,
    play_round,
    play_turn,
    start_match,
)


@pytest.fixture
def by_boss(boss):
    return {"admin": boss, "reason": "Both asked for it."}


def test_an_abort_is_recorded_and_told(race, by_boss, boss):
    match = moderation.abort(match=race, **by_boss)
    assert (match.status, match.to_move, match.wake_at) == ("aborted", None, None)
    assert match.events.get().actor == boss
    assert sorted(notified(match, "event")) == ["ada", "bo"]
    assert not Rating.objects.exists()


def test_without_a_reason_nothing_happens(race, boss):
    with pytest.raises(errors.Invalid):
        moderation.forfeit_seat(match=race, seat=0, admin=boss, reason=" ")
    assert fresh(race).status == "playing"


def test_a_seat_given_away_calls_its_new_player_and_tells_the_old(race, ada, cy, by_boss):
    match = moderation.give_seat(match=race, seat=0, user=cy, **by_boss)
    assert notified(match, "turn") == ["ada", "cy"]
    assert sorted(notified(match, "event")) == ["ada", "bo", "cy"]
    assert list(matches.waiting_for(cy)) == [match]
    with pytest.raises(errors.NotSeated):
        play.resign(match=match, user=ada)


def test_a_rewind_opens_a_new_deal_and_a_new_turn(race, by_boss):
    second_turn = play_turn(race)
    later = play_turn(play_turn(race))
    assert (second_turn.length, 1) in history.turn_starts(later)
    match = moderation.rewind(match=race, to=second_turn.length, **by_boss)
    assert fresh(match).state == second_turn.state
    assert match.version > later.version
    assert records.commitment(match) != records.commitment(race)
    assert len(notified(match, "turn")) == later.turn_serial + 1
    assert not match.rated


def test_every_throw_can_be_checked_after_two_rewinds(race, by_boss):
    for turn in (3, 1):
        for _ in range(5):
            match = play_turn(race)
        moderation.rewind(match=race, to=history.turn_starts(match)[turn][0], **by_boss)
    record = engine_records.read(json.dumps(records.record(play_out(fresh(race)))))
    assert len(record.deals) == 3
    assert {throw.verdict for throw in engine_records.throws(record)} == {"matches"}


def test_a_rewind_goes_only_to_the_start_of_a_turn(race, by_boss):
    with pytest.raises(errors.Invalid):
        moderation.rewind(match=play_turn(race), to=0, **by_boss)


def test_reinstating_takes_back_the_forfeit_the_rating_and_the_secret(race, wait, by_boss):
    before = log_of(play_round(race))
    wait(days=3)
    assert Rating.objects.filter(matches=1).count() == 2
    match = moderation.reinstate(match=race, **by_boss)
    assert (match.status, match.to_move, match.winners) == ("playing", 0, None)
    assert log_of(match) == before
    assert set(Rating.objects.values_list("matches", "points")) == {(0, 1000)}
    assert [deal["reason"] for deal in records.deals(match)] == ["created", "reinstated"]
    assert "secret" not in json.dumps(records.record(match))
    wait(days=2)
    assert play_out(fresh(match)).rating_changes.count() == 2


def test_a_match_won_on_the_board_is_not_reinstated(race, by_boss):
    with pytest.raises(errors.Invalid):
        moderation.reinstate(match=play_out(race), **by_boss)


def test_a_suspension_is_told_to_the_user_and_their_opponents(ada, bo, by_boss):
    running, waiting = start_match(ada, bo), open_match(ada)
    moderation.suspend(user=ada, **by_boss)
    assert not ada.is_active
    assert ada.notices.filter(kind="event", match=None).count() == 1
    assert notified(running, "event") == ["bo"]
    assert (fresh(running).status, fresh(waiting).status) == ("playing", "aborted")


def test_an_opponent_hears_once_of_a_suspension_and_once_of_its_end(ada, bo, by_boss):
    shared = [start_match(ada, bo) for _ in range(3)]
    moderation.suspend(user=ada, **by_boss)
    moderation.unsuspend(user=ada, **by_boss)
    told = bo.notices.filter(kind="event").order_by("pk").values_list("event__kind", flat=True)
    assert list(told) == ["suspended", "unsuspended"]
    assert [match.events.count() for match in shared] == [2, 2, 2]
