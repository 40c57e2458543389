"""A game that is uninstalled or fails to import stops nothing but its own matches' clocks."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.errors import GameUnavailable
from games.inbox import receiving
from games.models import Heartbeat, Match, Notice, Outage
from games.notifications import digests
from games.selectors import export
from games.services import lobby, moderation
from games.services.clocks import vacations
from games.services.matches import agreements, computer_turns
from games.services.players import account_deletion
from games.services.upkeep import sweep
from tests.cast import act, fresh, log_of, open_match, start_match
from tests.games.api.caller import Caller, at, error_of, nothing_changes
from tests.games.inbox.writing import reply

DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def _time_stands_still(time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)


@pytest.fixture
def after(time_machine):
    """`after(DAY)` lets that time pass on a site that works, and sweeps."""

    def wait(duration=timedelta()):
        Notice.objects.all().delete()  # Unsent, they would count as an outage of the mail.
        time_machine.shift(duration)
        Heartbeat.objects.update(at=timezone.now())
        sweep.sweep()

    return wait


@pytest.fixture
def remove(game_packages, after):
    def uninstall():
        game_packages.uninstall("pebbles")
        after()

    return uninstall


@pytest.fixture
def bring_back(game_packages, after):
    def install():
        game_packages.install_pebbles()
        after()

    return install


@pytest.mark.parametrize("how", ["uninstalled", "engine", "boards/__init__"])
def test_every_page_works_and_the_matches_say_why(how, heap, ada, bo, boss, client, game_packages):
    over = act(start_match(ada, bo, game="pebbles", options={"heap": 4}), "take 3")
    act(over, "take 1")
    waiting = open_match(ada, "pebbles")
    if how == "uninstalled":
        game_packages.uninstall("pebbles")
    else:
        game_packages.install_pebbles(**{how: "raise RuntimeError"})

    for user in (ada, boss):
        client.force_login(user)
        lists = ["/matches/?show=turn", "/matches/?show=others", "/matches/?show=past", "/lobby/"]
        for path in ("/", *lists, "/players/ada/", "/leaderboard/", "/matches/new/", "/settings/"):
            assert client.get(path).status_code == 200, path
    assert waiting.slug not in client.get("/lobby/").text
    assert client.get("/rules/pebbles/").status_code == 404
    assert heap.slug in client.get("/admin/games/match/").text

    for match in (heap, over, waiting):
        client.force_login(boss)
        assert "unavailable" in client.get(f"/admin/games/match/{match.pk}/change/").text
        client.force_login(ada)
        page = match.get_absolute_url()
        assert "This game is unavailable" in client.get(page).text
        assert client.get(f"{page}record/").json()["game"] == "pebbles"
        for path in ("at/0/", "log/", "review/", "dice/", "ask/"):
            assert client.get(page + path).status_code == 409, path
        with nothing_changes():
            for path in ("act/", "resign/", "chat/", "rematch/", "play-on/"):
                sent = {"version": match.version, "action": "take 1", "text": "Hi", "number": 0}
                assert client.post(page + path, sent).status_code == 409, path
    assert "Game unavailable" in client.get("/").text
    assert len(json.loads("".join(export.as_json(ada)))["matches"]) == 3


def test_the_api_shows_the_match_and_refuses_to_play(heap, ada, bo, remove):
    waiting, caller = open_match(bo, "pebbles", players=3), Caller(ada)
    before = caller.get(at(heap))
    assert before.json()["available"]
    remove()
    shown = caller.get(at(heap, "?legal=true")).json()
    assert (shown["available"], shown["legal"], shown["deadline"]) == (False, [], None)
    assert "view" not in shown
    assert caller.get(at(heap), If_None_Match=before["ETag"]).status_code == 200
    assert [row["id"] for row in caller.get("matches/?mine=true").json()["results"]] == [heap.slug]
    assert caller.get("matches/?my_turn=true").json()["results"] == []
    assert caller.get(at(heap, "record/")).status_code == 200
    for refused in (
        caller.play(heap, "take 1"),
        caller.post(at(heap, "resign/")),
        caller.post(at(waiting, "join/"), {}),
        caller.get(at(heap, "hint/")),
    ):
        assert error_of(refused) == (409, "game_unavailable")
    assert caller.post("matches/", {"game": "pebbles", "players": 2}).status_code == 400


def test_a_poll_of_a_match_without_a_clock_sees_the_game_return(pebbles, ada, remove, bring_back):
    waiting, caller = open_match(ada, "pebbles"), Caller(ada)
    remove()
    held = caller.get(at(waiting))["ETag"]
    assert caller.get(at(waiting), If_None_Match=held).status_code == 304
    bring_back()
    assert caller.get(at(waiting), If_None_Match=held).json()["available"]


def test_no_match_is_opened_for_a_game_whose_board_fails(game_packages, ada):
    game_packages.install_pebbles(**{"boards/__init__": "raise RuntimeError"})
    assert Caller(ada).post("matches/", {"game": "pebbles", "players": 2}).status_code == 400


def test_the_clock_goes_on_with_the_time_that_it_had(heap, race, after, remove, bring_back):
    after(DAY)
    remove()
    after(40 * DAY)
    assert (fresh(heap).status, fresh(race).status) == ("playing", "finished")
    assert (fresh(heap).deadline, fresh(heap).wake_at) == (None, None)
    bring_back()
    assert fresh(heap).deadline == timezone.now() + 2 * DAY
    after(2 * DAY)
    assert log_of(heap) == ["forfeit 0"]


def test_a_rules_version_that_is_gone_stops_only_its_own_matches(heap, ada, bo, after):
    other = start_match(ada, bo, game="pebbles")
    Match.objects.filter(pk=heap.pk).update(rules=2)
    after()
    assert (fresh(heap).deadline, fresh(other).deadline) == (None, other.deadline)


def test_time_lost_to_an_outage_before_the_stop_is_kept(heap, game_packages, after, time_machine):
    after(DAY)
    time_machine.shift(5 * DAY)  # The whole site is down, and starts again without the game.
    game_packages.uninstall("pebbles")
    Heartbeat.objects.update_or_create(name="web", defaults={"at": timezone.now() - 5 * DAY})
    sweep.sweep()
    assert Outage.objects.exists()
    assert fresh(heap).paused_left == 2 * DAY


def test_time_lost_to_an_outage_that_goes_on_is_kept(heap, game_packages, after):
    Heartbeat.objects.create(name="sweep", at=timezone.now())
    after(DAY)
    game_packages.uninstall("pebbles")
    Heartbeat.objects.create(name="web", at=timezone.now() - DAY / 2)
    sweep.sweep()
    assert fresh(heap).paused_left == 2.5 * DAY


def test_a_pause_and_a_vacation_outlast_it(heap, ada, bo, after, remove, bring_back):
    paused = start_match(ada, bo, game="pebbles")
    for user in (ada, bo):
        agreements.agree(match=paused, user=user, topic="pause")
    remove()
    vacations.begin(user=ada, days=10)
    after(4 * DAY)
    bring_back()
    assert fresh(heap).deadline == timezone.now() + (6 + 3) * DAY
    assert (fresh(paused).deadline, fresh(paused).paused_left) == (None, 3 * DAY)


def test_players_hear_of_both_changes_once(heap, ada, bo, worked, remove, bring_back, after):
    told = worked(remove)
    assert sorted(mail.to[0] for mail in told) == [ada.email, bo.email]
    assert all("The game is unavailable" in mail.body for mail in told)
    assert not digests.turns_of(ada)
    assert worked(after) == []
    told = {mail.to[0]: mail for mail in worked(bring_back)}
    assert told[ada.email].subject.startswith("Your turn")
    assert "The game is back" in told[bo.email].body
    assert worked(after) == []


def test_mail_that_was_owed_and_a_reply_say_so(heap, bo, worked, game_packages, settings, caplog):
    settings.TURNPOST_REPLY_ADDRESS = "play@example.net"

    def move_and_uninstall():
        act(heap, "take 1")
        game_packages.uninstall("pebbles")

    (owed,) = worked(move_and_uninstall)
    (answer,) = worked(lambda: receiving.receive(reply(heap, bo, "take 1")))
    assert answer.subject.startswith("Nothing was played")
    for mail in (owed, answer):
        assert mail.body.count("unavailable") == 1
        assert "Move by" not in mail.body
    assert log_of(heap) == ["take 1"]
    assert "ERROR" not in caplog.text


def test_a_computer_plays_on_when_it_returns(pebbles, ada, worked, remove, bring_back, after):
    match = act(start_match(ada, game="pebbles", options={"heap": 4}, bots=[3]), "take 1")
    worked(remove)
    computer_turns.take_turn(match.slug)
    assert fresh(match).wake_at is None
    bring_back()
    worked(lambda: after(timedelta(minutes=1)))
    assert fresh(match).winners == [1]


def test_a_deleted_account_forfeits_when_it_returns(heap, ada, game_packages, bring_back):
    open_match(ada, "pebbles")
    game_packages.uninstall("pebbles")
    account_deletion.delete_account(user=ada)
    assert fresh(heap).names == ["Former player 1", "bo"]
    bring_back()
    assert (log_of(heap), fresh(heap).winners) == (["forfeit 0"], [1])


def test_an_admin_can_abort_its_matches_and_open_ones_end(heap, ada, cy, boss, remove, after):
    left, expiring = open_match(ada, "pebbles"), open_match(ada, "pebbles")
    remove()
    with pytest.raises(GameUnavailable):
        moderation.give_seat(match=heap, seat=0, user=cy, admin=boss, reason="Asked for.")
    moderation.abort(match=heap, admin=boss, reason="The game will not return.")
    lobby.leave(match=left, user=ada)
    after(31 * DAY)
    assert [fresh(match).status for match in (heap, left, expiring)] == ["aborted"] * 3


def test_verify_checks_the_other_matches_and_counts_these(heap, race, remove, capsys):
    remove()
    call_command("verify")
    assert capsys.readouterr().out.splitlines() == [
        "Matches not checked, since the game pebbles (rules 1) is unavailable: 1.",
        "Matches checked: 1. None differs.",
    ]
