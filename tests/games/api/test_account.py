import json

from accounts.models import User
from tests.cast import DRAGON, PASSWORD, make_user, open_match, win_rated
from tests.games.api.caller import at, error_of, nothing_changes


def test_preferences_are_read_and_changed(api, ada, race):
    assert api(ada).patch("me/", {"time_zone": "Pacific/Auckland"}).status_code == 200
    me = api(ada).get("me/").json()
    assert (me["username"], me["time_zone"], me["turns_waiting"]) == ("ada", "Pacific/Auckland", 1)
    assert api(ada).get(at(race)).json()["deadline"].endswith("Z")
    with nothing_changes():
        for wrong in ({"language": "xx"}, {"time_zone": "../etc"}, {"is_staff": True}):
            refused = api(ada).patch("me/", {"language": "en", "time_zone": "UTC", **wrong})
            assert error_of(refused) == (400, "invalid")


def test_deleting_an_account_needs_its_password_and_forfeits_its_seats(api, ada, bo, race):
    leaver = api(ada)
    with nothing_changes():
        assert error_of(leaver.delete("me/")) == (400, "invalid")
        assert error_of(leaver.delete("me/", {"password": "guess"})) == (400, "invalid")
    assert leaver.delete("me/", {"password": PASSWORD}).status_code == 204
    match = api(bo).get(at(race)).json()
    assert (match["winners"], match["seats"][0]["username"]) == ([1], None)
    assert leaver.get("me/").status_code == 401


def test_a_token_cannot_be_used_to_guess_the_password(api, ada):
    for _ in range(5):
        api(ada).delete("me/", {"password": "guess"})
    assert error_of(api(ada).delete("me/", {"password": PASSWORD})) == (429, "throttled")
    assert User.objects.filter(pk=ada.pk).exists()


def test_a_vacation_is_shown_to_opponents_and_can_end_early(api, ada, bo, race):
    away = api(ada).post("me/vacation/", {"days": 10}).json()
    assert away["vacation_days_left"] == 20
    assert api(bo).get(at(race)).json()["seats"][0]["away_until"] == away["away_until"]
    assert api(ada).delete("me/vacation/").json()["away_until"] is None


def test_the_export_holds_ones_matches(api, ada, race):
    data = json.loads(api(ada).get("me/export/").getvalue())
    assert (data["account"]["username"], data["matches"][0]["id"]) == ("ada", race.slug)


def test_a_block_keeps_a_user_from_ones_tables_until_it_is_lifted(api, ada, bo):
    match = open_match(ada)
    assert api(ada).put("me/blocks/Bo/").status_code == 204
    assert api(ada).get("me/blocks/").json()["results"] == [{"username": "bo"}]
    assert error_of(api(bo).post(at(match, "join/"))) == (403, "not_allowed")
    api(ada).delete("me/blocks/bo/")
    assert api(bo).post(at(match, "join/")).status_code == 200


def test_a_profile_and_the_leaderboard_show_rated_results(api, ada, bo, cy):
    winner = make_user("dee")
    ended = [win_rated(winner, loser).slug for loser in (ada, bo)]
    win_rated(winner, cy, private=True)
    for loser in (bo, cy):
        win_rated(ada, loser)
    [rating] = api().get("players/DEE/").json()["ratings"]
    assert (rating["matches"], len(rating["history"])) == (3, 3)
    leaders = api().get(f"leaderboards/{DRAGON}/").json()["results"]
    assert [leader["username"] for leader in leaders] == ["dee", "ada"]
    first = api().get("players/dee/matches/?limit=1").json()
    second = api().get(first["next"]).json()
    assert [match["id"] for match in second["results"] + first["results"]] == ended
    assert second["next"] is None
    for unknown in ("players/nobody/", "players/%00/", "leaderboards/chess/"):
        assert error_of(api().get(unknown)) == (404, "not_found")
