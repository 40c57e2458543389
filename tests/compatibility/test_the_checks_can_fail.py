"""Takes one thing of each kind away from the running code, and sees the check name it."""

import sys

import pytest
from django.test import Client
from django.urls import get_resolver, resolve

from config.celery import app
from games.engine import records
from games.management.commands import replay
from games.models import Match
from tests.compatibility import offers, python_interface, snapshot

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def gone(kind):
    return snapshot.gone(kind, "0.1.0")


def test_a_route_and_its_name(monkeypatch):
    resolver = get_resolver()
    kept = [entry for entry in resolver.url_patterns if str(entry.pattern) != "admin/"]
    monkeypatch.setattr(resolver, "url_patterns", kept)
    assert {"path /admin/", "name admin:index"} <= set(gone("routes"))


def test_a_method_of_the_api(monkeypatch):
    monkeypatch.setattr(resolve("/api/v1/matches/").func, "actions", {"get": "list"}, raising=False)
    assert gone("routes") == ["path /api/v1/matches/ | POST"]


def test_a_key_of_an_answer(monkeypatch):
    answer = Client().get("/api/schema/")
    # The parsed body is kept by the answer, so that the check is given the changed one.
    del answer.json()["components"]["schemas"]["Seat"]["properties"]["username"]
    monkeypatch.setattr(Client, "get", lambda client, path: answer)
    assert "GET /api/v1/matches/{slug}/ 200 | seats[].username" in gone("openapi")


def test_a_flag(monkeypatch):
    monkeypatch.setattr(replay.Command, "add_arguments", lambda _, parser: parser.add_argument("x"))
    assert gone("commands") == ["replay | --trace"]


def test_a_command(monkeypatch):
    kept = {name: owner for name, owner in offers.get_commands().items() if name != "verify"}
    monkeypatch.setattr(offers, "get_commands", lambda: kept)
    assert gone("commands") == ["verify"]


@pytest.mark.parametrize("kind", ["settings", "environment"])
def test_a_setting(kind, monkeypatch, tmp_path):
    (tmp_path / "settings.py").write_text("import os\nSITE_URL = os.environ.get('SITE_URL')")
    monkeypatch.setattr("config.__path__", [str(tmp_path)])
    missing = gone(kind)
    assert "TURNPOST_SIGNUP" in missing
    assert "SITE_URL" not in missing


def test_a_task(monkeypatch):
    app.loader.import_default_modules()
    monkeypatch.delitem(app.tasks, "games.prune")
    assert gone("tasks") == ["games.prune"]


def broken(kind):
    faults = python_interface.broken(snapshot.lines(kind, "0.1.0"))
    return [fault.partition(": ")[0] for fault in faults]


def test_a_module(monkeypatch):
    monkeypatch.setitem(sys.modules, "games.selectors.export", None)
    assert broken("modules") == ["games.selectors.export"]


def test_a_name_and_a_member_of_a_class(monkeypatch):
    monkeypatch.delattr(records, "MAX_BYTES")
    monkeypatch.delattr(Match, "mover")
    assert broken("python") == ["games.engine.records:MAX_BYTES", "games.models.match:Match.mover"]


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (lambda a, b=1, *, c, d=1: None, False),
        (lambda a, b=1, new=1, *, c=1, d=1, newer=1: None, False),
        (lambda a, b=1, c=1, d=1: None, False),
        (lambda renamed, b=1, *, c, d=1: None, True),
        (lambda a, *, c, d=1: None, True),
        (lambda a, b=1, *, c: None, True),
        (lambda a, b, *, c, d=1: None, True),
        (lambda a, b=1, *, c, d: None, True),
        (lambda a, b=1, *, c, d=1, new: None, True),
        (lambda a, *, b=1, c, d=1: None, True),
        (lambda a, /, b=1, *, c, d=1: None, True),
        (lambda b=1, a=1, *, c, d=1: None, True),
        (lambda a, new=1, b=1, *, c, d=1: None, True),
    ],
)
def test_arguments_may_only_grow(now, is_break, monkeypatch):
    monkeypatch.setattr(records, "read", now)
    faults = python_interface.broken(["games.engine.records:read(a, b=..., *, c, d=...)"])
    assert bool(faults) == is_break
