"""Writes that outlast the database's absence."""

import pytest
from django.db import OperationalError, transaction

from config.database import connections
from games.models import Notice
from games.notifications import leases


@pytest.fixture
def flaky(monkeypatch):
    """Makes the next two updates fail as they do while the database restarts."""
    monkeypatch.setattr(connections, "RETRY_SECONDS", 0)
    rows, failures = type(Notice.objects.all()), [OperationalError("away")] * 2
    update = rows.update

    def update_or_fail(self, **fields):
        if failures:
            raise failures.pop()
        return update(self, **fields)

    return lambda: monkeypatch.setattr(rows, "update", update_or_fail)


def test_a_notice_sent_as_the_database_went_away_is_marked_on_its_return(
    transactional_db, race, flaky
):
    notice = leases.claim(race.notices.first().key)
    flaky()

    leases.close(notice, Notice.Status.SENT)

    assert Notice.objects.get(pk=notice.pk).status == Notice.Status.SENT


def test_part_of_a_transaction_is_not_repeated(db, flaky):
    flaky()

    with pytest.raises(OperationalError), transaction.atomic():
        connections.insist(lambda: Notice.objects.update(error=""))
