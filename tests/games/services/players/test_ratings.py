from games.models import Rating
from games.selectors import standing
from games.services.matches import agreements, play
from games.services.upkeep import sweep
from tests.cast import DRAGON, WAR, act, make_user, start_match


def test_a_win_counts_once(race, ada, bo, mail_works):
    play.resign(match=race, user=ada)
    sweep.sweep()
    first, second = standing.leaderboard(DRAGON)
    assert (first.user, first.matches, second.matches) == (bo, 1, 1)
    assert first.points > second.points


def test_a_draw_between_equals_leaves_them_equal(race, ada, bo):
    for user in (ada, bo):
        agreements.agree(match=race, user=user, topic="draw")
    first, second = standing.leaderboard(DRAGON)
    assert first.points == second.points


def test_ten_players_are_rated_by_how_long_they_lasted(db):
    users = [make_user(f"player{letter}") for letter in "abcdefghij"]
    match = start_match(*users, game=WAR)
    for user in users[:9]:
        play.resign(match=match, user=user)
    assert [rating.user for rating in standing.leaderboard(WAR)] == users[::-1]


def test_casual_matches_and_those_with_bots_are_not_rated(ada, bo):
    for match in (start_match(ada, bo, rated=False), start_match(ada, bots=[1])):
        assert play.resign(match=match, user=ada).status == "finished"
    assert not Rating.objects.exists()


def test_habits_show_the_usual_reply_and_the_timeouts(duel, ada, wait):
    for hours, action in ((2, "capital C5"), (9, "capital H5"), (4, "end"), (9, "end"), (6, "end")):
        wait(hours=hours)
        act(duel, action)
    act(duel, "end")
    wait(days=3)
    assert standing.habits(ada) == standing.Habits(1, timeouts=1, usual_reply_seconds=4 * 3600)
