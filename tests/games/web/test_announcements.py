import sqlite3
from datetime import timedelta
from unittest.mock import patch

import time_machine
from django.test import Client
from django.utils import timezone

from config.caching.local import LocalStore
from games.models import Announcement

ADD = "/admin/games/announcement/add/"


def announce(boss, text, days=2, language=""):
    admin = Client()
    admin.force_login(boss)
    day = (timezone.now() + timedelta(days=days)).date()
    form = {"text": text, "language": language, "ends_at": f"{day}T12:00"}
    return admin.post(ADD, form)


def test_an_announcement_is_text_on_every_page_and_in_the_api_until_it_ends(client, boss, race):
    announce(boss, "<b>Down</b>\r\nat noon\u202e")
    for path in "/", "/lobby/", race.get_absolute_url():
        assert "&lt;b&gt;Down&lt;/b&gt; at noon</bdi>" in client.get(path).text
    [shown] = client.get("/api/v1/announcements/").json()["results"]
    assert shown["text"] == "<b>Down</b> at noon"
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        assert "at noon" not in client.get("/").text


def test_one_that_was_closed_stays_away_and_a_newer_one_shows(client, boss):
    announce(boss, "First word")
    client.post("/announcements/dismiss/", {"newest": Announcement.objects.get().pk})
    announce(boss, "Second word")
    page = client.get("/").text
    assert ("First word" in page, "Second word" in page) == (False, True)


def test_it_can_be_for_one_language(client, boss):
    announce(boss, "Слово", language="ru")
    assert "Слово" not in client.get("/").text
    assert "Слово" in client.get("/", headers={"Accept-Language": "ru"}).text


def test_one_that_nobody_would_see_is_refused(boss):
    assert "That time has passed" in announce(boss, "Late", days=-1).text
    assert "required" in announce(boss, "\u202e").text
    assert not Announcement.objects.exists()


def test_pages_are_shown_while_the_cache_has_no_room(client, db):
    with patch.object(LocalStore, "add", side_effect=sqlite3.OperationalError("disk is full")):
        assert client.get("/").status_code == 200
