"""Going on to the next match by itself, and skipping one."""

import pytest

from tests.cast import WAR, act, start_match
from tests.games.web.match.pages import Tab


@pytest.fixture
def three(ada, bo):
    """They wait for ada, the most urgent first."""
    return [start_match(ada, bo, game=WAR, turn_seconds=3600 * hours) for hours in (1, 2, 3)]


def post(tab, match, path, **fields):
    return tab.client.post(match.get_absolute_url() + path, {"version": match.version, **fields})


def test_skipping_goes_round_all_the_waiting_matches(three, ada):
    tab = Tab(ada, three[0])
    assert tab.has("match_skip-")
    for here, there in zip(three * 2, (three[1:] + three[:1]) * 2, strict=True):
        assert post(tab, here, "skip/").url == there.get_absolute_url()


def test_the_only_waiting_match_offers_no_skip(duel, ada):
    assert not Tab(ada, duel).has("match_skip-")


def test_the_next_match_opens_only_when_asked_and_never_a_skipped_one(three, ada, bo):
    first, second, third = three
    fourth = start_match(ada, bo, game=WAR)
    tab = Tab(ada, second)
    assert "go_to" not in tab.send("act/", typed="capital C5")
    tab.send("open-next/", on="yes")
    post(tab, first, "skip/")
    assert post(tab, third, "act/", typed="capital C5").url == fourth.get_absolute_url()
    assert post(tab, fourth, "act/", typed="capital C5").url.startswith(fourth.get_absolute_url())
    act(second, "capital H5")
    start_match(ada, bo)
    tab.refresh()
    assert "go_to" not in tab.send("act/", typed="buy peasant C4")
    assert tab.send("act/", typed="end")["go_to"] != first.get_absolute_url()
