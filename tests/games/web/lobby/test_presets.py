"""The presets on the form for a new match."""

import re
from statistics import median

import pytest

from games.boards import board_for
from tests.benchmarks.match_lengths import turns_each
from tests.cast import DRAGON, WAR


def chosen(html):
    return re.findall(r'id="preset-(\w+)"[^>]* aria-pressed="true"', html)


@pytest.mark.parametrize(
    ("game", "field", "value"), [(DRAGON, "length", 4), (WAR, "dominance", 60)]
)
def test_quick_fills_in_the_options_and_keeps_what_was_typed(client, ada, game, field, value):
    client.force_login(ada)
    url = f"/matches/new/?game={game}"
    assert chosen(client.get(url).text) == ["standard"]
    typed = {"game": game, "company": "friends", "players": 2, "title": "Lunch", field: 9}
    page = client.post(url, typed | {"preset": "quick"})
    assert page.context["options"][field].value() == str(value)
    assert chosen(page.text) == ["quick"]
    assert 'value="Lunch"' in page.text
    assert "about 11 turns each" in page.text
    assert chosen(client.post(url, typed | {"preview": "1"}).text) == []
    assert not ada.seats.exists()


@pytest.mark.parametrize("game", [DRAGON, WAR])
def test_the_length_shown_for_quick_is_that_of_bot_games(game):
    standard, quick = board_for(game).presets
    assert median(turns_each(game, quick, 5)) == pytest.approx(quick.turns, abs=2)
    assert quick.turns < standard.turns
