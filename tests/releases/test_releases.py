"""Each release's backup and records open, verify and can be played on, on either database."""

import json
from io import StringIO

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.engine import records
from games.models import Match
from games.notifications.mail import reply_tokens, unsubscribing
from games.operations.restore import restore
from games.services import lobby
from games.services.matches import computer_turns, copies
from tests.cast import fresh, play_turn
from tests.games.api.caller import Caller
from tests.releases import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture
def restored(transactional_db, release, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.SECRET_KEY = restore(release / "backup.gz", lambda progress: None)["SECRET_KEY"]


def holds(shown, stored):
    """A later release may show more of a position, and nothing differently."""
    return {key: json.loads(json.dumps(shown[key])) for key in stored} == stored


def verify():
    said = StringIO()
    call_command("verify", stdout=said)
    return said.getvalue()


def test_there_is_a_release_to_try():
    assert RELEASES


def test_records_replay_to_the_same_positions(release, facts):
    for name, was in facts["matches"].items():
        record = records.read((release / "records" / f"{name}.json").read_bytes())
        records.check_dice(record)

        position = records.position(*records.final(record))

        assert holds(position["view"], was["view"]), name
        assert position["winners"] == was["winners"], name


def test_records_can_be_imported_and_played_on(release, facts, ada):
    for name, was in facts["matches"].items():
        match = copies.import_record(
            user=ada, data=(release / "records" / f"{name}.json").read_bytes()
        )

        assert match.winners == was["winners"], name
        assert was["winners"] or play_turn(match).length > was["length"], name


def test_a_backup_opens_verifies_and_is_played_on(restored, facts):
    assert f"Matches checked: {len(facts['matches'])}. None differs." in verify()
    ada, browser = Caller(), Client()
    ada.headers = {"Authorization": f"Token {facts['accounts']['ada']['token']}"}
    browser.cookies["sessionid"] = facts["accounts"]["ada"]["session"]

    for name, was in facts["matches"].items():
        shown = ada.get(f"matches/{was['id']}/").json()
        assert holds(shown, {key: was[key] for key in ("status", "length", "winners")}), name
        assert was["status"] == "open" or holds(shown["view"], was["view"]), name
        assert browser.get(f"/matches/{was['id']}/").status_code == 200, name
    talkative = facts["matches"]["dragon-running"]["id"]
    assert "Удачи!" in ada.get(f"matches/{talkative}/messages/").json()["results"][0]["text"]

    for match in Match.objects.filter(status=Match.Status.OPEN):
        lobby.join(match=match, user=match.invitations.get().user)
    for match in Match.objects.filter(status=Match.Status.PLAYING):
        for _ in range(2):
            before = match.length
            computer_turns.take_turn(match.slug) if match.automatic else play_turn(match)
            match = fresh(match)
            assert match.length > before
            if match.is_over:
                break
    assert "None differs." in verify()


def test_passwords_sessions_and_the_links_in_old_mail_go_on_working(restored, facts, client):
    ada, ways = User.objects.get(username="ada"), facts["accounts"]["ada"]
    client.cookies["sessionid"] = ways["session"]

    assert client.get("/settings/").context["user"] == ada
    assert ada.check_password(ways["password"])
    assert reply_tokens.read(ways["reply_token"]).user == ada
    assert unsubscribing.user_of(ways["unsubscribe"].split("/")[-2]) == ada
