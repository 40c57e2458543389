"""The built-in games, with their dice, long turns and large views, need no board of their own."""

import pytest
from django.utils.html import escape

from games.engine import registry
from tests.cast import DRAGON, WAR, act, fresh, start_match


@pytest.fixture(autouse=True)
def _no_boards(monkeypatch):
    monkeypatch.setattr(registry, "has_part", lambda key, layer: False)


def test_dice_are_shown_in_the_log_and_can_be_checked(client, ada, bo):
    match = start_match(ada, bo, game=DRAGON)
    client.force_login(ada)
    faces = match.log.get().action.split()[1:]
    assert f"The dice show: {', '.join(faces)}." in client.get(match.get_absolute_url()).text
    assert ", ".join(faces) in client.get(f"{match.get_absolute_url()}dice/").text


def test_a_turn_of_several_actions_offers_each_legal_one_and_undo(client, ada, bo):
    match = act(act(start_match(ada, bo, game=WAR), "capital C3"), "capital H8")
    buy = next(action for action in match.engine.legal(match.state) if action.startswith("buy"))
    match = fresh(act(match, buy))
    client.force_login(match.mover.user)
    page = client.get(match.get_absolute_url()).text
    assert 'id="undo"' in page
    for action in match.engine.legal(match.state):
        assert f'name="action" value="{escape(action)}"' in page
