import pytest

from tests.cast import DRAGON, WAR, open_match


def create(caller, **asked):
    return caller.post("matches/", {"game": WAR, "players": 3, **asked})


@pytest.mark.parametrize(("game", "fewest"), [(WAR, 7), (DRAGON, 4)])
def test_anyone_can_list_the_opponents_from_the_weakest_up(api, game, fewest):
    listed = api().get(f"bots/?game={game}").json()["results"]
    ratings = [bot["rating"] for bot in listed]
    assert len(listed) >= fewest
    assert ratings == sorted(set(ratings))
    assert [bot["level"] for bot in listed if bot["level"] is not None] == [1, 2, 3]
    assert {"name": "newcomer", "title": "Newcomer", "rating": 1000, "level": 1} in listed


@pytest.mark.parametrize(("query", "status"), [("", 400), ("?game=chess", 404)])
def test_the_list_needs_a_game(api, query, status):
    assert api().get(f"bots/{query}").status_code == status


def test_a_seat_shows_its_opponent_and_the_nearest_level(api, ada):
    seats = create(api(ada), bots=["Grandmaster", 2], seat=1).json()["seats"]
    assert [(seat["name"], seat["bot"], seat["bot_name"]) for seat in seats] == [
        ("Grandmaster", 3, "grandmaster"),
        ("ada", None, None),
        ("Club player", 2, "club-player"),
    ]


def test_empty_seats_are_filled_by_name(api, ada):
    match = open_match(ada, seat=0)
    seats = api(ada).post(f"matches/{match.slug}/bots/", {"level": "daydreamer"}).json()["seats"]
    assert (seats[1]["bot"], seats[1]["bot_name"]) == (1, "daydreamer")


@pytest.mark.parametrize("bot", [0, 4, "2", True, 1.0, None, "", "nobody", "a\0", ["master"]])
def test_what_is_no_opponent_is_refused(api, ada, bot):
    assert create(api(ada), bots=[bot]).status_code == 400


def test_another_games_opponent_is_refused_with_this_games_names(api, ada):
    refusal = create(api(ada), game=DRAGON, bots=["raider"]).json()
    assert "daydreamer, dabbler, newcomer, club-player, master" in refusal["detail"]
