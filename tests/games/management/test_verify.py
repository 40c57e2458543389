import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import LogEntry, Match
from games.selectors import records
from games.services import moderation
from games.services.matches import copies, play
from games.services.upkeep import verification
from tests.cast import act, fresh, open_match, play_out, play_turn


@pytest.fixture
def long_duel(duel):
    act(act(duel, "capital C5"), "capital H5")
    for _ in range(LogEntry.CHECKPOINT_EVERY):
        match = play_turn(duel)
    return match


def differences():
    printed = StringIO()
    with pytest.raises(CommandError, match="differ: 1"):
        call_command("verify", stdout=printed)
    return printed.getvalue()


def test_all_that_the_site_can_store_passes(ada, boss, race, long_duel, monkeypatch):
    monkeypatch.setattr(verification, "BATCH", 10)
    monkeypatch.setattr(verification, "MATCH_BATCH", 2)
    play_turn(play_turn(race))
    moderation.rewind(match=race, to=1, admin=boss, reason="again")
    play.resign(match=play_turn(race), user=ada)
    ended = play_out(moderation.reinstate(match=race, admin=boss, reason="a slip"))
    play_turn(copies.play_on(match=ended, user=ada, number=1))
    copies.import_record(user=ada, data=json.dumps(records.record(ended)))
    moderation.abort(match=long_duel, admin=boss, reason="enough")
    open_match(ada)
    printed = StringIO()
    call_command("verify", stdout=printed)
    assert printed.getvalue() == "Matches checked: 5. None differs.\n"


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda match: {"position": match.engine.dump(first(match))}, "stored position"),
        (lambda match: {"position": b"\xff"}, "cannot be read"),
        (lambda match: {"length": match.length - 1}, "length"),
        (lambda match: {"throws": 0}, "number of throws"),
        (lambda match: {"to_move": 1 - match.to_move}, "seat to move"),
        (lambda match: {"winners": [0]}, "winners"),
        (lambda match: {"status": "finished"}, "status"),
        (lambda match: {"rules": 99}, "cannot be set up"),
        (lambda match: {"deals": []}, "no deal covers"),
        (lambda match: {"deals": [{**match.deals[0], "secret": "0" * 64}]}, "the dice of entry"),
    ],
)
def test_a_damaged_match_is_listed_and_a_sound_one_is_not(race, duel, damage, named):
    match = play_turn(race)
    Match.objects.filter(pk=match.pk).update(**damage(match))
    [line] = differences().splitlines()
    assert line.startswith(f"{match.slug}: ")
    assert named in line
    assert match.deals[0]["secret"] not in line


def first(match):
    return match.engine.start(match.players, match.options)


@pytest.mark.parametrize(
    ("number", "damage", "named"),
    [
        (3, {"action": "capital A1"}, "entry 3, 'capital A1', cannot be played"),
        (3, {"seat": 1}, "the seat of entry 3"),
        (3, {"number": 99}, "next number is 4 and should be 3"),
        (LogEntry.CHECKPOINT_EVERY, {"checkpoint": None}, "checkpoint"),
    ],
)
def test_a_damaged_log_names_its_entry(long_duel, number, damage, named):
    long_duel.log.filter(number=number).update(**damage)
    assert named in differences()


def test_a_move_made_while_it_runs_is_no_difference(race, duel):
    checking = verification.check_all()
    assert next(checking) == (race.slug, None)
    read_before = fresh(duel)
    act(duel, "capital C5")
    assert verification.difference(read_before)
    assert list(checking) == [(duel.slug, None)]
