"""On one device, a second tap must not act for the next player."""

import pytest

from tests.cast import WAR, fresh, open_match
from tests.games.web.match.pages import Tab
from tests.routes.forms import hidden_fields


def test_resigning_is_bound_to_the_seat_and_turn_shown(ada):
    match = open_match(ada, players=3, hot_seat=True)
    tab = Tab(ada, match)
    form = hidden_fields(tab.client, tab.url, f"{tab.url}resign/")
    assert 'id="take-over"' in tab.send("resign/", **form)["regions"]["status"]
    assert tab.send("resign/", **form | {"submission": "another"})["status"] == 409
    assert [seat.out for seat in fresh(match).seating] == [True, False, False]


@pytest.mark.parametrize("with_script", [True, False])
def test_the_next_player_is_asked_to_take_the_turn(ada, with_script):
    tab = Tab(ada, open_match(ada, WAR, hot_seat=True, names=["Ann", "Ben"]))
    assert not tab.has("take-over")
    if with_script:
        shown = tab.send("act/", typed="capital C5")["regions"]["status"]
    else:
        shown = tab.submit("act/", typed="capital C5").text
    assert "Pass the device to Ben." in shown


def test_players_apart_are_not_asked(duel, ada):
    assert "take-over" not in Tab(ada, duel).send("act/", typed="capital C5")["regions"]["status"]
