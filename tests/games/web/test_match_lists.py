"""What the rows of one's matches show, and searching them."""

from games.web.rows import rows
from tests.cast import act, fresh, play_out


def tally(match, user):
    return rows([fresh(match)], user=user)[0].tally.replace("\xa0", " ")


def test_a_row_shows_the_round_and_ones_own_score_first(duel, ada, bo, client):
    assert tally(act(duel, "capital E5"), ada) == ""
    act(duel, "capital A1")
    assert (tally(duel, ada), tally(duel, bo)) == ("Round 1 · 7 : 4", "Round 1 · 4 : 7")
    client.force_login(bo)
    assert "Round 1 · 4" in client.get("/").text


def test_a_finished_race_shows_its_score(race):
    state = play_out(race).state
    assert tally(race, None) == f"{state.score(0)} : {state.score(1)}"
