import pytest

from games import errors
from games.selectors import proposals
from games.services.matches import agreements
from tests.cast import fresh, log_of, make_user, notified, play_turn, start_match


@pytest.mark.parametrize("game", ["race", "duel"])
def test_a_draw_needs_everyone_and_an_offer_makes_no_move_stale(request, game, ada, bo):
    match = request.getfixturevalue(game)
    offered = agreements.agree(match=match, user=bo, topic="draw")
    assert (offered.status, offered.version) == ("playing", match.version)
    assert notified(match, "event") == ["ada"]
    assert agreements.agree(match=match, user=ada, topic="draw").winners == [0, 1]
    assert log_of(match)[-1] == "draw"


def test_playing_on_declines_anothers_offer_but_not_ones_own(race, ada):
    agreements.agree(match=race, user=ada, topic="draw")
    assert play_turn(race).proposals == {"draw": [0]}
    assert play_turn(race).proposals == {}


def test_offering_again_and_again_floods_nobody(race, ada):
    for _ in range(5):
        agreements.agree(match=race, user=ada, topic="draw")
        agreements.decline(match=race, user=ada, topic="draw")
    assert notified(race, "event") == ["bo", "bo"]


@pytest.mark.parametrize("topic", ["drop", "stand_in"])
def test_the_others_vote_on_a_vanished_player_after_a_week(ada, bo, cy, wait, topic):
    match = start_match(ada, bo, cy, make_user("di"), make_user("ed"), turn_seconds=None)
    wait(days=6)
    with pytest.raises(errors.NotAllowed):
        agreements.agree(match=match, user=bo, topic=topic)
    wait(days=1)
    assert agreements.agree(match=match, user=bo, topic=topic).seating[0].attended
    agreements.agree(match=match, user=cy, topic=topic)
    seat = fresh(match).seating[0]
    assert (seat.out, seat.stand_in) == (topic == "drop", topic == "stand_in")


def test_a_vote_lapses_when_the_player_moves(ada, bo, cy, wait):
    match = start_match(ada, bo, cy, make_user("di"), turn_seconds=None)
    wait(days=7)
    agreements.agree(match=match, user=bo, topic="drop")
    assert play_turn(match).proposals == {}


def test_there_is_no_vote_where_a_deadline_does_the_job(race):
    assert proposals.vote_opens_at(race) is None
