from functools import partial

import pytest
from django.contrib.auth.models import AnonymousUser

from games import errors
from games.models import Match
from games.selectors import matches
from games.services import lobby
from games.services.players import blocks
from tests.cast import at_once, fresh, make_user, notified, open_match


def test_seats_are_drawn_by_lot(ada, bo):
    firsts = {lobby.join(match=open_match(ada), user=bo).names[0] for _ in range(30)}
    assert firsts == {"ada", "bo"}


def test_a_private_match_is_for_its_seats_and_its_invitations(ada, bo, cy):
    match = open_match(ada, players=3, private=True)
    for stranger in (bo, AnonymousUser()):
        with pytest.raises(errors.NotFound):
            matches.visible_match(slug=match.slug, user=stranger, invite="guess")
    with pytest.raises(errors.NotFound):
        lobby.join(match=match, user=bo, invite="guess")
    assert not matches.lobby(bo)
    lobby.invite(match=match, user=ada, username=" @BO ")
    assert notified(match, "invited") == ["bo"]
    lobby.join(match=match, user=bo)
    assert lobby.join(match=match, user=cy, invite=match.invite).status == "playing"


def test_inviting_twice_sends_one_notice(ada, bo):
    match = open_match(ada)
    for _ in range(2):
        lobby.invite(match=match, user=ada, username="bo")
    assert notified(match, "invited") == ["bo"]


def test_declining_tells_the_table(ada, bo):
    match = lobby.invite(match=open_match(ada), user=ada, username="bo")
    lobby.decline(match=match, user=bo)
    assert notified(match, "event") == ["ada"]
    assert not matches.invited_to(bo)


def test_leaving_frees_the_seat(ada, bo, cy):
    match = open_match(ada, players=4)
    lobby.join(match=match, user=bo)
    lobby.join(match=match, user=cy)
    lobby.leave(match=match, user=bo)
    assert [(seat.number, seat.name) for seat in fresh(match).seating] == [(0, "ada"), (1, "cy")]


def test_only_the_creator_cancels_and_the_others_are_told(ada, bo, cy):
    match = lobby.join(match=open_match(ada, players=3), user=bo)
    with pytest.raises(errors.NotAllowed):
        lobby.cancel(match=match, user=bo)
    assert lobby.cancel(match=match, user=ada).status == "aborted"
    assert notified(match, "event") == ["bo"]
    with pytest.raises(errors.NotPlaying):
        lobby.join(match=match, user=cy)


def test_a_running_match_cannot_be_left_or_joined(race, bo, cy):
    with pytest.raises(errors.NotPlaying):
        lobby.leave(match=race, user=bo)
    with pytest.raises(errors.AlreadySeated):
        lobby.join(match=race, user=bo)
    with pytest.raises(errors.MatchFull):
        lobby.join(match=race, user=cy)


@pytest.mark.django_db(transaction=True)
def test_the_last_seat_goes_to_one_of_those_who_race_for_it(ada):
    match = open_match(ada)
    users = [make_user(f"rival{letter}") for letter in "abcde"]
    results = at_once(*(partial(lobby.join, match=match, user=user) for user in users))
    assert sum(isinstance(result, errors.MatchFull) for result in results) == 4
    assert len(fresh(match).seating) == 2


@pytest.mark.parametrize(
    "wanted",
    [
        {"game": "chess"},
        {"players": 6},
        {"options": {"length": 3}},
        {"bots": [1, 1]},
        {"bots": [4]},
        {"turn_seconds": 0},
        {"on_timeout": "cry"},
        {"title": "x" * 81},
        {"names": ["Mum"]},
    ],
)
def test_a_bad_wish_creates_nothing(ada, wanted):
    with pytest.raises(errors.Invalid):
        open_match(ada, **wanted)
    assert not Match.objects.exists()


def test_a_title_is_one_line_that_cannot_reorder_its_neighbours(ada):
    assert open_match(ada, title=" a\r\nb\u202e\x00c ").title == "a bc"


def test_turns_under_an_hour_are_unrated_and_unlisted(ada, bo):
    assert not open_match(ada, turn_seconds=3599).rated
    listed = [open_match(ada, turn_seconds=None), open_match(ada, turn_seconds=3600)]
    assert set(matches.lobby(bo)) == set(listed)


def test_a_match_that_never_fills_expires(ada, wait):
    match = open_match(ada)
    wait(days=29)
    assert fresh(match).status == "open"
    wait(days=1)
    assert fresh(match).status == "aborted"
    assert notified(match, "event") == ["ada"]


def test_a_block_keeps_two_users_from_one_table_either_way(ada, bo):
    blocks.block(user=ada, other=bo)
    for host, guest in ((ada, bo), (bo, ada)):
        match = open_match(host)
        assert match not in matches.lobby(guest)
        with pytest.raises(errors.NotAllowed):
            lobby.join(match=match, user=guest)
        with pytest.raises(errors.NotAllowed):
            lobby.invite(match=match, user=host, username=guest.username)
