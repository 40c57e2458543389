import pytest

from games.services import lobby
from games.web.lobby.invitations import invitation_path
from tests.cast import fresh, open_match


@pytest.fixture
def table(ada):
    return open_match(ada, players=3, private=True)


@pytest.fixture
def press(client, table):
    def press(user, button, **form):
        client.force_login(user)
        return client.post(f"/matches/{table.slug}/{button}/", form, follow=True)

    return press


def test_only_seated_players_are_shown_the_link(client, ada, bo):
    match = open_match(ada)
    for user, shown in (ada, True), (bo, False):
        client.force_login(user)
        assert (invitation_path(match) in client.get(match.get_absolute_url()).text) is shown


@pytest.mark.parametrize("button", ["join", "invite", "decline", "leave", "cancel", "fill"])
def test_stranger_learns_nothing_of_a_private_match(press, table, bo, button):
    assert press(bo, button, invite="guess").status_code == 404
    assert fresh(table).revision == table.revision


def test_guest_joins_by_the_link_with_a_salt_and_can_leave(press, table, bo):
    press(bo, "join", invite=table.invite, salt="pinch")
    assert fresh(table).seat_of(bo.pk).salt == "pinch"
    press(bo, "leave")
    assert fresh(table).names == ["ada"]


def test_invited_player_declines_and_the_table_sees_it(client, press, table, ada, bo):
    press(ada, "invite", username="BO")
    press(bo, "decline")
    client.force_login(ada)
    assert "declined</span>" in client.get(table.get_absolute_url()).text


def test_only_the_creator_cancels(press, table, ada, bo):
    lobby.join(match=table, user=bo, invite=table.invite)
    assert "Only the match" in press(bo, "cancel").text
    press(ada, "cancel")
    assert fresh(table).status == "aborted"


def test_computers_fill_the_free_seats(press, table, ada):
    assert "No computer here is called “x”" in press(ada, "fill", level="x").text
    press(ada, "fill", level=2)
    assert fresh(table).status == "playing"


def test_latecomer_is_told_that_the_table_is_full(press, table, ada, bo):
    lobby.fill_with_bots(match=table, user=ada, level=1)
    assert "Every seat in this match is taken" in press(bo, "join", invite=table.invite).text
