from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games import errors
from games.selectors import people
from games.services.clocks import deadlines, vacations
from games.services.matches import agreements, play
from tests.cast import WAR, act, at_once, fresh, log_of, make_user, notified, play_turn, start_match

HOUR, DAY = 3600, 86400


def left(match):
    return fresh(match).deadline - timezone.now()


def test_a_deadline_passes_with_nobody_looking_and_everyone_is_told(race, wait):
    wait(days=3, seconds=-1)
    assert fresh(race).status == "playing"
    wait(seconds=1)
    assert fresh(race).winners == [1]
    assert log_of(race)[-1] == "forfeit 0"
    assert sorted(notified(race, "finished")) == ["ada", "bo"]


def test_a_timeout_in_a_match_that_goes_on_is_told_once_to_each(ada, bo, cy, wait):
    match = start_match(ada, bo, cy)
    wait(days=3)
    assert sorted(notified(match, "event")) == ["ada", "bo", "cy"]
    assert notified(match, "out") == []
    assert fresh(match).to_move == 1


def test_acting_within_a_turn_does_not_restart_its_clock(race, wait):
    wait(days=1)
    act(race, f"reroll {race.engine.view(race.state, 0)['dice'][0]}")
    assert left(race) == timedelta(days=2)


def test_one_reminder_comes_before_the_deadline(race, wait):
    wait(days=2)
    assert notified(race, "reminder") == []
    for _ in range(23):
        wait(hours=1)
    assert notified(race, "reminder") == ["ada"]


@pytest.mark.parametrize(("turn_seconds", "hours"), [(None, 24), (60, 0.25), (DAY, 6)])
def test_a_waiting_turn_gets_three_reminders_ever_further_apart(ada, bo, wait, turn_seconds, hours):
    match = start_match(ada, bo, turn_seconds=turn_seconds, on_timeout="wait")
    times = []
    for _ in range(70):
        wait(hours=hours)
        if len(notified(match, "reminder")) > len(times):
            times.append(timezone.now())
    first, second = (later - earlier for earlier, later in pairwise(times))
    assert timedelta(hours=1) <= first < second
    assert fresh(match).status == "playing"


def test_a_late_move_counts_until_the_timeout_is_applied(duel, time_machine, wait):
    time_machine.shift(timedelta(days=3, seconds=5))
    act(duel, "capital C5")
    wait(seconds=1)
    assert log_of(duel) == ["capital C5"]


@pytest.mark.django_db(transaction=True)
def test_a_move_and_a_timeout_that_race_give_one_outcome(ada, bo, time_machine):
    for _ in range(6):
        match = start_match(ada, bo, game=WAR)
        time_machine.shift(timedelta(days=3))
        at_once(
            lambda m=match: play.submit(
                match=m, user=ada, version=m.version, actions=["capital C5"]
            ),
            lambda m=match: deadlines.apply_due(m.slug, fair_until=timezone.now()),
        )
        assert log_of(match) in (["capital C5"], ["forfeit 0"])


def test_a_late_turn_draws_on_the_reserve(ada, bo, wait):
    match = start_match(ada, bo, game=WAR, turn_seconds=DAY, reserve_seconds=10 * HOUR)
    wait(hours=28)
    act(match, "capital C5")
    wait(hours=2)
    match = act(match, "capital H5")
    assert [seat.reserve for seat in match.seating] == [timedelta(hours=6), timedelta(hours=10)]
    assert left(match) == timedelta(hours=30)


def test_the_clock_stops_for_the_movers_own_weekend(bo, time_machine):
    kiwi = make_user("kiwi", time_zone="Pacific/Auckland")
    # Friday 23:00 in Auckland, where this Sunday has 25 hours.
    time_machine.move_to(datetime(2027, 4, 2, 10, tzinfo=UTC), tick=False)
    match = start_match(kiwi, bo, turn_seconds=2 * HOUR, weekends_off=True)
    assert left(match) == timedelta(hours=2 + 49)


def test_a_pause_with_one_minute_left_resumes_with_one_minute(race, ada, bo, wait):
    wait(days=3, minutes=-1)
    assert not agreements.agree(match=race, user=ada, topic="pause").paused
    agreements.agree(match=race, user=bo, topic="pause")
    wait(days=40)
    agreements.resume(match=race, user=bo)
    assert left(race) == timedelta(minutes=1)


def test_a_turn_that_opens_during_a_pause_waits_with_its_whole_time(race, ada, bo, wait):
    for user in (ada, bo):
        agreements.agree(match=race, user=user, topic="pause")
    assert play_turn(race).deadline is None
    wait(days=9)
    agreements.resume(match=race, user=ada)
    assert left(race) == timedelta(days=3)


def test_a_vacation_ends_by_itself_and_opponents_see_the_date(race, ada, wait):
    wait(days=1)
    vacations.begin(user=ada, days=10)
    assert fresh(race).seating[0].away_until == timezone.now() + timedelta(days=10)
    wait(days=12, seconds=-1)
    assert fresh(race).status == "playing"
    wait(seconds=1)
    assert fresh(race).status == "finished"


def test_coming_back_early_keeps_the_time_left_and_the_unused_days(race, ada, wait):
    vacations.begin(user=ada, days=10)
    wait(days=2, hours=1)
    vacations.end(user=ada)
    assert left(race) == timedelta(days=3)
    assert people.vacation_days_left(ada) == 27
    with pytest.raises(errors.Invalid):
        vacations.begin(user=ada, days=28)
    wait(days=365)
    assert people.vacation_days_left(ada) == 30


def test_a_vacation_covers_turns_and_matches_that_begin_during_it(ada, bo):
    vacations.begin(user=bo, days=5)
    assert left(play_turn(start_match(ada, bo))) == timedelta(days=8)


def test_only_another_player_gives_the_mover_time(race, ada, bo):
    with pytest.raises(errors.NotAllowed):
        agreements.give_time(match=race, user=ada, seconds=DAY)
    after = agreements.give_time(match=race, user=bo, seconds=DAY)
    assert left(race) == timedelta(days=4)
    assert after.version == race.version
    assert after.revision > race.revision
