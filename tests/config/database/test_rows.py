"""Plain SQL must give and store what the ORM does."""

from datetime import timedelta

import pytest
from django.db import connection, models
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.database import rows
from games.models import Match, Notice
from games.selectors import hot_path
from tests.cast import fresh, make_user, start_match


@pytest.fixture
def match(db):
    return start_match(make_user("ada"), bots=[1], reserve_seconds=90)


def columns(row):
    return {name: getattr(row, name) for name in rows.names(type(row))}


def test_a_match_and_its_seats_are_read_as_the_orm_reads_them(match):
    read, expected = hot_path.match_with_seats(match.slug), fresh(match)
    assert columns(read) == columns(expected)
    assert [*map(columns, read.seating)] == [*map(columns, expected.seating)]
    assert [seat.user for seat in read.seating] == [match.creator, None]


@pytest.mark.parametrize("winners", [[0], "text", 1, True, None])
def test_each_kind_of_value_is_stored_as_the_orm_stores_it(match, winners):
    values = {
        "winners": winners,
        "title": "100% “%s”",
        "position": b"\0\xff",
        "paused": True,
        "paused_left": timedelta(days=2, microseconds=1),
        "deadline": timezone.now(),
        "status": Match.Status.ABORTED,
    }
    vars(match).update(values)
    for _ in range(3):  # A statement is prepared only once it repeats.
        rows.write([rows.update(match, list(values))])
    assert Match.objects.values(*values).get() == values


def test_a_field_that_converts_its_values_is_asked_to(match, monkeypatch):
    class Shouting(models.CharField):
        def get_prep_value(self, value):
            return value.upper()

    monkeypatch.setattr(Match._meta.get_field("title"), "__class__", Shouting)
    match.title = "quiet"
    rows.write([rows.update(match, ["title"])])
    assert fresh(match).title == "QUIET"


def test_related_rows_are_there_without_a_query(match, django_assert_num_queries):
    read = hot_path.match_with_seats(match.slug)
    with django_assert_num_queries(0):
        assert read.seating[0].match is read
        assert read.seating[0].user.username == "ada"


def test_queries_that_a_test_counts_take_the_path_of_production(match):
    """On PostgreSQL they are prepared. No other test runs this statement."""
    sql = "SELECT slug AS counted FROM games_match WHERE id = %s"
    with CaptureQueriesContext(connection) as made:
        for _ in range(3):
            assert rows.fetch(sql, match.pk) == [(match.slug,)]
    assert ["AS counted" in query["sql"] for query in made] == [True] * 3
    if connection.vendor == "postgresql":
        prepared = rows.fetch("SELECT statement FROM pg_prepared_statements")
        assert (sql.replace("%s", "$1"),) in prepared


def test_a_new_row_has_the_models_defaults(time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=1), tick=False)
    assert columns(rows.new(Notice, key="k")) == columns(Notice(key="k"))
    with pytest.raises(TypeError, match="user"):
        rows.new(Notice, user=None)


def test_statements_go_on_over_a_new_connection(transactional_db, match):
    for _ in range(3):
        assert (
            hot_path.revision_of(match.slug) == hot_path.revision_of(match.slug) == match.revision
        )
        connection.close()
