import pytest
from django.db import OperationalError

from games import errors
from games.bots import bot_for
from games.services import lobby
from games.services.matches import computer_turns, play, turns
from tests.cast import DRAGON, WAR, fresh, log_of, open_match, play_turn, start_match


def sources(match, seat):
    return set(
        match.log.filter(seat=seat).exclude(source="chance").values_list("source", flat=True)
    )


def let_bots_play(match):
    while (match := fresh(match)).automatic:
        computer_turns.take_turn(match.slug)
    return match


def test_a_bot_answers_through_the_queue(ada, queued, django_capture_on_commit_callbacks):
    match = start_match(ada, bots=[1])
    with django_capture_on_commit_callbacks(execute=True):
        play_turn(match)
    assert ("games.bot_turn", match.slug) in queued
    assert let_bots_play(match).to_move == 0
    assert sources(match, 1) == {"bot"}


def test_a_task_that_comes_twice_plays_once(ada):
    match = let_bots_play(play_turn(start_match(ada, bots=[1])))
    computer_turns.take_turn(match.slug)
    assert fresh(match).version == match.version


def test_a_lost_turn_is_found_by_the_sweep(ada, wait, queued, django_capture_on_commit_callbacks):
    match = play_turn(start_match(ada, bots=[1]))
    with django_capture_on_commit_callbacks(execute=True):
        wait(seconds=30)
    assert ("games.bot_turn", match.slug) in queued


@pytest.mark.parametrize("game", [DRAGON, WAR])
@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: ["dance"], lambda *_: []])
def test_a_failing_bot_plays_a_safe_turn_and_the_admin_sees_it(ada, monkeypatch, game, fault):
    monkeypatch.setattr(type(bot_for(game)), "play", fault)
    match = let_bots_play(play_turn(start_match(ada, game=game, bots=[3])))
    assert match.to_move == 0
    assert match.events.filter(kind="bot_failed", seat=1).exists()


def test_nothing_is_kept_of_a_turn_that_goes_wrong_halfway(ada, monkeypatch):
    match = play_turn(let_bots_play(play_turn(start_match(ada, game=WAR, bots=[1]))))
    site = next(action for action in match.engine.legal(match.state) if action.startswith("buy"))
    monkeypatch.setattr(type(bot_for(WAR)), "play", lambda *_: [site, site, "end"])
    assert log_of(let_bots_play(match))[match.length :] == ["end"]


def test_a_database_fault_does_not_cost_a_bot_its_turn(ada, monkeypatch):
    match, real = play_turn(start_match(ada, bots=[3])), play.apply_all

    def fail_once(*_, **__):
        monkeypatch.setattr(play, "apply_all", real)
        raise OperationalError

    monkeypatch.setattr(play, "apply_all", fail_once)
    with pytest.raises(OperationalError):
        computer_turns.take_turn(match.slug)
    assert fresh(match).version == match.version
    assert let_bots_play(match).to_move == 0
    assert not match.events.filter(kind="bot_failed").exists()


def test_a_thought_about_a_position_that_is_gone_is_not_played(ada, bo, monkeypatch):
    match = play_turn(start_match(ada, bo, game=WAR, bots=[1]))
    bot, seen = bot_for(WAR), []

    def think(_, state, *__):
        if not seen:
            play.resign(match=match, user=ada)
        seen.append(state.playing)
        return bot.safe(state)

    monkeypatch.setattr(type(bot), "play", think)
    computer_turns.take_turn(match.slug)
    assert seen == [(0, 1, 2), (1, 2)]
    assert match.log.filter(source="bot").count() == 1


def test_bots_fill_a_waiting_match_and_make_it_casual(ada):
    match = lobby.fill_with_bots(match=open_match(ada, players=4), user=ada, level=2)
    assert (match.status, match.rated) == ("playing", False)
    assert sorted(seat.bot_level or 0 for seat in match.seating) == [0, 2, 2, 2]


def test_a_match_with_no_person_left_plays_out(ada):
    match = let_bots_play(play.resign(match=start_match(ada, bots=[1, 1]), user=ada))
    assert match.status == "finished"
    assert log_of(match)[-1] != "draw"


def test_bots_that_cannot_decide_a_match_draw_it(ada, monkeypatch):
    monkeypatch.setattr(turns, "MAX_UNATTENDED_TURNS", 4)
    match = let_bots_play(play.resign(match=start_match(ada, bots=[1, 1]), user=ada))
    assert (log_of(match)[-1], match.winners) == ("draw", [1, 2])


def test_hints_are_given_against_bots_and_never_between_people(race, ada):
    match = start_match(ada, bots=[1])
    assert computer_turns.hint(match=match, user=ada)[0] in match.engine.legal(match.state)
    with pytest.raises(errors.NotAllowed):
        computer_turns.hint(match=race, user=ada)


def test_hints_are_given_in_a_local_match(ada):
    match = open_match(ada, game=WAR, hot_seat=True)
    assert computer_turns.hint(match=match, user=ada)[0].startswith("capital")


def test_a_bot_at_the_table_brings_no_hints_into_a_match_between_people(ada, bo):
    with pytest.raises(errors.NotAllowed):
        computer_turns.hint(match=start_match(ada, bo, bots=[1]), user=ada)
