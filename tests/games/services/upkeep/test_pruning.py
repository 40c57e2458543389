from datetime import timedelta

import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Notice, Receipt
from games.services.matches import play
from games.services.upkeep import pruning
from tests.cast import log_of


def test_what_has_done_its_job_is_pruned_and_what_is_owed_stays(duel, ada, client, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 1)
    client.force_login(ada)
    play.submit(match=duel, user=ada, version=duel.version, actions=["capital C5"], key="first")
    owed = Notice.objects.latest("pk")
    Notice.objects.exclude(pk=owed.pk).update(status=Notice.Status.SENT)
    notices = Notice.objects.count()

    pruning.prune()
    assert (Session.objects.count(), Receipt.objects.count()) == (1, 1)
    assert Notice.objects.count() == notices > 1

    with time_machine.travel(timezone.now() + timedelta(days=400)):
        pruning.prune()
    assert (Session.objects.count(), Receipt.objects.count()) == (0, 0)
    assert list(Notice.objects.all()) == [owed]
    assert log_of(duel) == ["capital C5"]
