from datetime import UTC, datetime

import time_machine

from games.models import Rating
from games.selectors import standing
from games.services.clocks import vacations
from games.services.matches import play
from tests.cast import make_user, play_round, start_match, win_rated


def test_profile_shows_rating_chart_habits_and_only_public_history(client, race, ada, bo):
    play.resign(match=play_round(race), user=ada)
    win_rated(bo, ada, private=True)
    page = client.get("/players/BO/")
    assert [row.url for row in page.context["rows"]] == [race.get_absolute_url()]
    assert f"from 1000 to {Rating.objects.get(user=bo).points}" in page.text
    assert len(page.context["ratings"][0][2].line.split()) == 3
    assert "Not known yet" not in client.get("/players/ada/").text


def test_history_is_paged(client, ada, bo, monkeypatch):
    monkeypatch.setattr(standing, "RECENT_MATCHES", 2)
    first, *_ = [play.resign(match=start_match(ada, bo), user=ada) for _ in range(3)]
    older = client.get("/players/ada/").context["older"]
    page = client.get(f"/players/ada/?before={older}").context
    assert ([row.url for row in page["rows"]], page["older"]) == ([first.get_absolute_url()], None)


@time_machine.travel(datetime(2027, 1, 10, 20, 0, tzinfo=UTC), tick=False)
def test_opponent_sees_the_return_date_in_their_own_zone(client, ada):
    vacations.begin(user=ada, days=2)
    client.force_login(make_user("kiri", time_zone="Pacific/Auckland"))
    assert "until Wed 13 Jan 2027, 09:00 (Pacific/Auckland)" in client.get("/players/ada/").text


def test_leaderboard_puts_the_winner_first(client, ada, bo, cy):
    losers = [ada, cy, make_user("di")]
    match = play_round(start_match(bo, *losers))
    for user in losers:
        play.resign(match=match, user=user)
    page = client.get("/leaderboard/").text
    assert page.index("/players/bo/") < page.index("/players/ada/")


def test_blocked_player_is_listed_until_unblocked(client, ada):
    vera = make_user("Вера")
    client.force_login(ada)
    client.post("/players/вера/block/")
    assert list(client.get("/settings/").context["blocked"]) == [vera]
    client.post("/players/Вера/unblock/")
    assert not ada.blocks.exists()


def test_unknown_player_is_not_found(client, db):
    assert client.get("/players/no%00body/").status_code == 404
