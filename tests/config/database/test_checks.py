"""What plain SQL cannot honour is refused at start-up."""

import sys

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.db import models
from django.db.models import signals
from django.test.utils import isolate_apps

from accounts.models import FoldedNameField, User
from config.database import checks, rows
from games.models import Event, LogEntry, Match, Notice, Receipt, Seat
from tests.support.site import Site


def model_with(base=models.Model, **members):
    with isolate_apps("games"):
        return type(f"After{base.__name__}", (base,), {"__module__": "games.models", **members})


def refusals(model, *, written):
    return " ".join(error.msg for error in checks.check_model(model, written=written))


def receiver(**_):
    pass


def test_the_sites_own_models_pass():
    assert checks.check_plain_sql() == []


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"at": models.DateTimeField(auto_now=True, null=True)}, "`auto_now` on `at`"),
        ({"on": models.DateField(auto_now_add=True)}, "`auto_now_add` on `on`"),
        ({"count": models.IntegerField(db_default=0)}, "`db_default` on `count`"),
        ({"folded": FoldedNameField()}, "`pre_save` on `folded`"),
        ({"save": lambda self: None}, "its own `save`"),
        (
            {
                "twice": models.GeneratedField(
                    expression=models.F("id"), output_field=models.IntegerField(), db_persist=True
                )
            },
            "a generated value on `twice`",
        ),
    ],
)
def test_what_only_save_would_do_is_refused_on_a_model_that_is_written(members, cause):
    model = model_with(**members)

    assert cause in refusals(model, written=True)
    assert refusals(model, written=False) == ""


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"__init__": lambda self: None}, "its own `__init__`"),
        ({"from_db": classmethod(lambda cls: None)}, "its own `from_db`"),
        ({"file": models.FileField()}, "the descriptor of `file`"),
    ],
)
def test_what_only_the_constructor_would_do_is_refused_on_a_model_that_is_read(members, cause):
    assert cause in refusals(model_with(**members), written=False)


def test_a_model_in_two_tables_is_refused():
    assert "another table" in refusals(model_with(model_with()), written=False)


@pytest.mark.parametrize("sender", [Match, Seat, LogEntry, Notice, Receipt, None])
@pytest.mark.parametrize("name", ["pre_save", "post_save", "pre_init", "post_init"])
def test_a_receiver_that_would_never_be_called_is_refused(name, sender):
    signal = getattr(signals, name)
    signal.connect(receiver, sender=sender)
    try:
        with pytest.raises(SystemCheckError, match=f"a receiver of `{name}`"):
            call_command("check", tags=[checks.TAG])
    finally:
        signal.disconnect(receiver, sender=sender)


def test_a_database_router_is_refused(settings):
    settings.DATABASE_ROUTERS = [object()]
    assert [error.id for error in checks.check_plain_sql()] == ["database.E003"]


def test_plain_sql_takes_no_model_that_the_check_does_not_see():
    with pytest.raises(TypeError, match="PLAIN_SQL_READS"):
        rows.Columns(Event)
    with pytest.raises(TypeError, match="PLAIN_SQL_WRITES"):
        rows.insertion(User())
    with pytest.raises(TypeError, match="PLAIN_SQL_WRITES"):
        rows.update(User(), ["username"])


def test_a_row_without_an_id_is_not_updated():
    with pytest.raises(TypeError, match="no `id`"):
        rows.update(LogEntry(), ["action"])


def test_serve_does_not_start_with_such_a_receiver(tmp_path):
    program = """
import os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
from django.db.models.signals import post_save
from config.cli import main
post_save.connect(lambda **_: None, sender="games.Match", weak=False)
main()
"""
    site = Site(tmp_path, program=[sys.executable, "-c", program])

    done = site.run("serve", "--port", site.port, check=False)

    assert done.returncode != 0
    assert "games.Match: (database.E002)" in done.stderr
