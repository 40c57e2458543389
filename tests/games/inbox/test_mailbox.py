"""Polling a real Dovecot."""

import pytest
from django.db import OperationalError

from games.inbox import envelope, mailbox, receiving
from tests.cast import WAR, log_of, start_match
from tests.games.inbox.writing import delivery_report, mail, reply


def test_moves_and_bounces_are_taken_out_and_other_mail_is_left(imap, duel, ada, bo, mails):
    imap.deliver(
        mail("A word for the operator"),
        reply(duel, ada, "capital C5"),
        delivery_report(mails(bo)[0]),
    )
    mailbox.poll()
    assert log_of(duel) == ["capital C5"]
    assert not bo.notice_preferences.mail
    assert (imap.count(), imap.count("UNSEEN")) == (1, 0)


@pytest.mark.parametrize("scheme", ["imap+ssl", "imap+tls"])
def test_the_servers_certificate_is_checked(imap, duel, ada, settings, monkeypatch, caplog, scheme):
    settings.TURNPOST_IMAP_URL = imap.url(scheme)
    imap.deliver(reply(duel, ada, "capital C5"))
    mailbox.poll()
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
    assert log_of(duel) == []
    monkeypatch.setenv("SSL_CERT_FILE", str(imap.certificate))
    mailbox.poll()
    assert log_of(duel) == ["capital C5"]


def test_a_wrong_password_is_logged_in_one_line_without_it(imap, settings, caplog):
    settings.TURNPOST_IMAP_URL = imap.url(password="hunter2")
    mailbox.poll()
    (line,) = caplog.messages
    assert "Authentication failed" in line
    assert "hunter2" not in line


def test_a_move_stays_in_the_mailbox_while_the_database_is_away(imap, duel, ada, monkeypatch):
    def away(**_):
        raise OperationalError

    imap.deliver(reply(duel, ada, "capital C5"))
    with monkeypatch.context() as patch:
        patch.setattr("games.services.matches.play.submit", away)
        with pytest.raises(OperationalError):
            mailbox.poll()
    mailbox.poll()
    assert log_of(duel) == ["capital C5"]


def test_a_mail_that_must_wait_holds_up_no_other(imap, duel, ada, bo, time_machine):
    other = start_match(bo, ada, game=WAR)
    imap.deliver(reply(duel, ada, "capital C5"), reply(other, bo, "capital C5"))
    for _ in range(receiving.REPLIES.times):
        receiving.REPLIES.spend(ada)
    mailbox.poll()
    assert (log_of(duel), log_of(other)) == ([], ["capital C5"])
    time_machine.shift(61)
    mailbox.poll()
    assert log_of(duel) == ["capital C5"]


def test_a_mail_that_is_too_large_is_answered(imap, duel, ada, mails, monkeypatch):
    monkeypatch.setattr(envelope, "MAX_BYTES", 1000)
    imap.deliver(reply(duel, ada, "capital C5\n\n" + "la la la\n" * 200))
    mailbox.poll()
    assert "larger than the limit" in mails(ada)[-1].body
    assert (log_of(duel), imap.count()) == ([], 0)
