"""A game package brings a lesson, which the default board shows."""

import pytest
from django.core.management import CommandError, call_command

from tests.games.web.test_lessons import follow_to_the_end, send

pytestmark = pytest.mark.django_db

PEBBLES_BOARD = """
from games.boards import BaseBoard
from games.boards.lessons import Lesson, Task
from turnpost_pebbles.engine import Pebbles

class Board(BaseBoard):
    lesson = Lesson(ending="Well done.", tasks=[
        Task(position=Pebbles().start(2, {"heap": 5}), title="Leave four", text="Take one.",
             actions=["take 1"], reason="That leaves the rival a win.", replies=["take 2"]),
        Task(title="The last", text="Take the rest.", actions=["%s"], reason="Take both."),
    ])

BOARD = Board()
"""


def install(game_packages, last_action):
    game_packages.install_pebbles()
    board = game_packages.folder / "turnpost_pebbles" / "boards" / "__init__.py"
    board.write_text(PEBBLES_BOARD % last_action)
    game_packages.restart()


def test_it_is_offered_and_played(client, game_packages):
    install(game_packages, "take 2")
    assert 'href="/learn/pebbles/"' in client.get("/").text
    assert "That leaves the rival a win." in send(client, "pebbles", action="take 3").text
    page = follow_to_the_end(client, "pebbles")
    assert "Well done." in page
    assert "Your first opponent: Newcomer" in page


def test_check_game_finds_a_dead_end(game_packages):
    install(game_packages, "take 3")
    with pytest.raises(CommandError, match=r"Task 2 of the lesson, after \['take 1'\]: no legal"):
        call_command("check_game", "pebbles", matches=1)


def test_a_game_without_one_offers_none(client, pebbles):
    assert "/learn/pebbles/" not in client.get("/").text + client.get("/rules/pebbles/").text
    assert client.get("/learn/pebbles/").status_code == 404
    assert client.post("/matches/lesson-pebbles/act/").status_code == 404
