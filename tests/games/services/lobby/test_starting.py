import pytest

from games import errors
from games.models import Match
from games.services import lobby
from games.services.lobby.setup import Setup
from games.services.upkeep import verification
from tests.cast import DRAGON, fresh, notified, play_out

THREE = Setup(game=DRAGON, players=3, options={"length": 4})


def test_a_match_starts_for_given_users_in_their_order_with_no_creator(ada, bo, cy):
    match = fresh(lobby.start(wanted=THREE, users=[cy, ada, bo]))
    assert (match.status, match.creator, match.names) == ("playing", None, ["cy", "ada", "bo"])
    assert notified(match, "turn") == ["cy"]
    assert sorted(notified(match, "started")) == ["ada", "bo"]
    assert verification.difference(fresh(play_out(match))) is None


def test_an_unannounced_start_still_tells_the_first_mover(ada, bo, cy):
    match = lobby.start(wanted=THREE, users=[ada, bo, cy], announce=False)
    assert (notified(match, "turn"), notified(match, "started")) == (["ada"], [])


def test_every_seat_needs_an_active_player_of_its_own(ada, bo, cy):
    cy.is_active = False
    for users in ([ada, bo], [ada, bo, ada], [ada, bo, cy]):
        with pytest.raises(errors.Invalid, match="Every seat"):
            lobby.start(wanted=THREE, users=users)
    assert not Match.objects.exists()
