import hashlib

import pytest

from games.models import Match
from games.services import moderation
from games.services.matches import agreements
from games.services.players import blocks
from tests.cast import DRAGON, PLAIN, WAR, act, make_user, open_match, start_match
from tests.games.api.caller import at, error_of, nothing_changes


def ids(response):
    return [match["id"] for match in response.json()["results"]]


def test_a_new_match_has_the_defaults_and_seats_its_creator(api, ada):
    answer = api(ada).post("matches/", {"game": DRAGON, "players": 2})
    match = answer.json()
    assert answer.status_code == 201
    assert match["url"] == "http://testserver" + Match.objects.get().get_absolute_url()
    assert (match["status"], match["private"], match["to_move"]) == ("open", False, None)
    assert (match["turn_seconds"], match["on_timeout"]) == (259200, "forfeit")
    assert [(seat["seat"], seat["username"]) for seat in match["seats"]] == [(0, "ada")]


def test_the_last_seat_starts_the_match_with_both_salts(api, ada, bo):
    made = api(ada).post("matches/", {"game": DRAGON, "players": 2, "salt": "a1"}).json()
    match = api(bo).post(f"matches/{made['id']}/join/", {"salt": "b2"}).json()
    assert (match["status"], match["to_move"]) == ("playing", 0)
    assert match["deadline"].endswith("Z")
    [deal] = api().get(f"matches/{made['id']}/record/").json()["deals"]
    assert sorted(deal["salt"].split(",")) == ["a1", "b2"]
    assert deal["commitment"] == made["commitment"]


def test_the_secret_is_in_the_record_only_after_the_end(api, ada, race):
    secret = race.deals[0]["secret"]
    for rest in ("", "record/", "log/", "events/"):
        assert secret not in api(ada).get(at(race, rest)).text
    assert secret not in api(ada).get("me/export/").getvalue().decode()
    match = api(ada).post(at(race, "resign/")).json()
    assert (match["status"], match["winners"], match["to_move"]) == ("finished", [1], None)
    assert api().get(at(race, "record/")).json()["deals"][0]["secret"] == secret
    assert hashlib.sha256(secret.encode()).hexdigest() == match["commitment"]


@pytest.mark.parametrize(("given", "limit"), [({}, None), ({"turn_seconds": 60}, 60)])
def test_a_match_on_one_device_has_no_time_limit_unless_given_one(api, ada, given, limit):
    body = {"game": WAR, "players": 2, "options": PLAIN, "hot_seat": True, **given}
    match = api(ada).post("matches/", body).json()
    assert (match["status"], match["turn_seconds"]) == ("playing", limit)


def test_anyone_may_read_a_public_match_and_its_legal_actions(api, duel):
    match = api().get(at(duel, "?legal=true")).json()
    assert match["legal"] == duel.engine.legal(duel.state)
    assert match["view"] == duel.engine.view(duel.state, None)
    assert "legal" not in api().get(at(duel)).json()


def test_the_view_and_the_map_can_be_left_out(api, ada, duel):
    match = api(ada).play(duel, "capital C5", query="?view=false").json()
    assert match["version"] == duel.version + 1
    assert not match.keys() & {"view", "options"}


def test_only_seated_players_see_the_invite(api, ada, bo):
    public, private = open_match(ada), open_match(ada, private=True)
    assert api(ada).get(at(private)).json()["invite"] == private.invite
    assert api(bo).get(at(public)).json()["invite"] is None
    assert api(bo).get(at(private, f"?invite={private.invite}")).json()["invite"] is None


def test_a_private_match_is_joined_with_its_invite(api, ada, bo):
    match = open_match(ada, private=True)
    with nothing_changes():
        assert error_of(api(bo).post(at(match, "join/"), {"invite": "x"})) == (404, "not_found")
    assert api(bo).post(at(match, "join/"), {"invite": match.invite}).json()["status"] == "playing"


def test_an_unchanged_poll_reads_the_token_and_one_row(api, ada, duel, django_assert_num_queries):
    caller = api(ada)
    etag = caller.get(at(duel))["ETag"]
    with django_assert_num_queries(2):
        again = caller.get(at(duel), If_None_Match=f'"other", W/{etag}')
    assert (again.status_code, again.content, again["ETag"]) == (304, b"", etag)


def test_the_etag_changes_with_what_is_shown_and_the_version_with_the_log(api, ada, bo, duel):
    first = api(ada).get(at(duel))
    agreements.agree(match=duel, user=bo, topic="draw")
    second = api(ada).get(at(duel), If_None_Match=first["ETag"])
    assert second.json()["proposals"] == {"draw": [1]}
    assert second.json()["version"] == first.json()["version"]
    assert "legal" in api(ada).get(at(duel, "?legal=true"), If_None_Match=second["ETag"]).json()


def test_an_etag_opens_no_private_match(api, ada, bo, cy, boss):
    match = start_match(ada, bo, private=True)
    etag = api(ada).get(at(match))["ETag"]
    assert api(cy).get(at(match), If_None_Match=etag).status_code == 404
    moderation.give_seat(match=match, seat=0, user=cy, admin=boss, reason="asked")
    assert api(ada).get(at(match), If_None_Match=etag).status_code == 404


def test_my_turn_lists_the_matches_that_wait_for_me_without_views(api, ada, bo, duel, race):
    act(duel, "capital C5")
    mine = api(ada).get("matches/?my_turn=true")
    assert ids(mine) == [race.slug]
    assert "view" not in mine.json()["results"][0]
    assert ids(api(bo).get("matches/?my_turn=true")) == [duel.slug]


def test_the_lobby_leaves_out_private_hurried_and_blocked_matches(api, ada, bo, cy, race):
    listed, private = open_match(ada), open_match(ada, private=True)
    hurried = open_match(ada, turn_seconds=5)
    blocks.block(user=ada, other=cy)
    assert ids(api(bo).get("matches/?status=open")) == [listed.slug]
    assert ids(api().get("matches/?status=open")) == [listed.slug]
    assert ids(api(cy).get("matches/?status=open")) == []
    assert ids(api(ada).get("matches/?status=open")) == [private.slug, listed.slug]
    assert hurried.slug in ids(api(ada).get("matches/?status=open&mine=true"))


def test_the_lobby_can_be_filtered(api, ada):
    war = open_match(ada, WAR, turn_seconds=3600)
    casual = open_match(ada, players=3, rated=False, turn_seconds=None)
    for query, match in {
        f"game={WAR}": war,
        "players=3": casual,
        "rated=false": casual,
        "max_turn_seconds=3600": war,
        "min_turn_seconds=7200": casual,
    }.items():
        assert ids(api().get(f"matches/?status=open&{query}")) == [match.slug], query


def test_pages_list_each_match_once_with_a_fixed_number_of_queries(
    api, ada, django_assert_num_queries
):
    made = [start_match(ada, make_user(f"rival{number}")).slug for number in range(7)]
    caller, seen, url = api(ada), [], "matches/?limit=3&mine=true"
    while url:
        with django_assert_num_queries(3):
            page = caller.get(url)
        seen, url = seen + ids(page), page.json()["next"]
        open_match(ada)
    assert seen == made[::-1]
