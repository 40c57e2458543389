"""Time in which a real Dovecot could not be read."""

import pytest
from django.utils import timezone

from games.inbox import mailbox, receiving
from games.operations import health
from games.services.clocks import outages
from games.services.upkeep import sweep
from tests.cast import WAR, fresh, log_of, start_match
from tests.games.inbox.writing import reply
from tests.support.needs import free_port


@pytest.fixture
def run_for(db, imap, settings, time_machine, mail_works):
    def run(seconds, *, mailbox_works=True):
        away = f"imap://play:secret@127.0.0.1:{free_port()}"
        settings.TURNPOST_IMAP_URL = imap.url() if mailbox_works else away
        for _ in range(seconds // 10):
            time_machine.shift(10)
            outages.web_is_up()
            sweep.sweep()
            mailbox.poll()

    time_machine.move_to(timezone.now(), tick=False)
    run(10)
    return run


@pytest.fixture
def by_mail(run_for, ada, bo):
    """Ada, who has played by reply before, is to move within a minute."""
    receiving.receive(reply(start_match(ada, bo, game=WAR), ada, "capital C5"))
    return start_match(ada, bo, game=WAR, turn_seconds=60)


def test_only_those_who_play_by_reply_get_the_time_back(by_mail, run_for, bo, cy):
    on_the_page = start_match(bo, cy, game=WAR, turn_seconds=60)

    run_for(200, mailbox_works=False)
    assert (fresh(by_mail).status, fresh(on_the_page).is_over) == ("playing", True)
    assert [check.name for check in health.checks() if check.name == "mailbox" and not check.ok]
    run_for(20)

    assert (fresh(by_mail).deadline - by_mail.deadline).total_seconds() == 210
    run_for(60)
    assert fresh(by_mail).is_over


def test_a_reply_that_came_in_time_is_played_after_the_deadline(by_mail, run_for, imap, ada):
    run_for(50)
    imap.deliver(reply(by_mail, ada, "capital C5"))

    run_for(10)

    assert log_of(by_mail) == ["capital C5"]


def test_a_power_cut_is_not_given_to_them_twice(by_mail, run_for, time_machine):
    time_machine.shift(600)

    run_for(20)

    assert (fresh(by_mail).deadline - by_mail.deadline).total_seconds() == 610
