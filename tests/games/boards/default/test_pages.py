"""A game with no `boards` is created, played, watched and replayed by page."""

import re

import pytest

from games.boards.default.actions import MOST_BUTTONS
from games.models import Match
from tests.cast import act, drawn_in_order, fresh, log_of

NEW = "/matches/new/?game=last-light"


def buttons(page):
    return re.findall(r'<button name="action" value="([^"]+)"', page.text)


def play(client, match, **fields):
    form = {"version": fresh(match).version, **fields}
    return client.post(f"{match.get_absolute_url()}act/", form, follow=True)


def create(client, options):
    form = {"game": "last-light", "company": "anyone", "players": 2, "options": options}
    return client.post(NEW, form)


def test_it_is_created_with_typed_options_and_played_to_its_end(client, ada, bo):
    client.force_login(ada)
    assert "Last light" in client.get(NEW).text
    page = create(client, "\r\n size : 3 \r\n").url
    assert client.get(page).status_code == 200
    client.force_login(bo)
    with drawn_in_order():
        client.post(f"{page}join/")
    match = Match.objects.get()
    for lamp in range(9):
        client.force_login((ada, bo)[lamp % 2])
        assert buttons(client.get(page)) == [*(f"light {n}" for n in range(lamp, 9)), "pass"]
        last = play(client, match, action=f"light {lamp}")
    assert fresh(match).winners == [0]
    assert "ada played “light 8”." in last.text
    assert buttons(last) == []


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("size", "Line 1 must give"),
        ("size=3\nsize=4", "Line 2 must give"),
        ("size = big", "from 2 to 60"),
        ("size = " + "9" * 1900, "from 2 to 60"),
        ("colour = red", "There is no option “colour”"),
    ],
    ids=["no value", "twice", "text", "huge", "unknown"],
)
def test_bad_options_are_refused_with_the_cause(client, ada, typed, why):
    client.force_login(ada)
    assert why in create(client, typed).text
    assert not Match.objects.exists()


def test_the_rules_page_shows_the_docstring_and_the_notation(client, db):
    page = client.get("/rules/last-light/").text
    assert "<p>Whoever lights the &lt;last&gt; lamp wins.</p>" in page
    assert "<code>light 3</code>" in page


def test_each_visitor_gets_their_own_view_and_only_the_mover_the_actions(client, small, ada, bo):
    url = small.get_absolute_url()
    for user, secrets, acts in ((None, [], False), (bo, ["1"], False), (ada, ["0"], True)):
        if user:
            client.force_login(user)
        page = client.get(url)
        assert sorted(set(re.findall(r"&lt;b&gt;secret (\d)", page.text))) == secrets
        assert bool(buttons(page)) == acts
        assert bool(client.get(f"{url}ask/?search=light").json()["actions"]) == acts


def test_a_refusal_with_no_message_shows_its_code_and_values(client, small, ada):
    client.force_login(ada)
    assert (
        "do not allow this (lamp_not_dark). Lamp: 7." in play(client, small, typed="light 7").text
    )


def test_a_replay_shows_the_earlier_position_without_buttons(client, small, ada):
    act(act(small, "light 0"), "light 3")
    client.force_login(ada)
    page = client.get(f"{small.get_absolute_url()}at/1/")
    assert "lamps:&#10;  * .&#10;  . ." in page.text
    assert buttons(page) == []


def test_a_match_is_shown_by_the_rules_that_it_began_with(client, small):
    Match.objects.update(rules=1)
    assert "candles:" in client.get(small.get_absolute_url()).text


def test_thousands_of_actions_make_a_small_page_from_which_any_can_be_played(client, large, ada):
    client.force_login(ada)
    page = client.get(large.get_absolute_url())
    assert len(buttons(page)) == MOST_BUTTONS
    assert "pass" in buttons(page)
    assert "100 of 3601" in page.text
    assert len(page.content) < 80_000
    play(client, large, typed="light 3599")
    assert log_of(large) == ["light 3599"]


def test_the_admin_shows_the_position_in_words_and_no_picture(client, small, boss):
    client.force_login(boss)
    page = client.get(f"/admin/games/match/{small.pk}/change/").text
    assert "lamps:" in page
    assert "board.png" not in page
    assert client.get(f"/admin/games/match/{small.pk}/board.png").status_code == 404
