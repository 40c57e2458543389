"""A game with no `boards` is played from its turn mail."""

import re
from urllib.parse import parse_qs, urlsplit

from games.inbox.receiving import Outcome, receive
from games.models import Match
from tests.cast import act, log_of
from tests.games.inbox.writing import mail, reply


def offered(turn_mail):
    links = re.findall(r"<(mailto:\S+)>", turn_mail.body)
    return [parse_qs(urlsplit(link).query)["body"][0].strip() for link in links]


def test_the_mail_has_the_log_the_view_and_the_actions_and_no_picture(small, bo, mails, caplog):
    mails(bo)
    act(small, "light 1")
    (turn_mail,) = mails(bo)
    assert "ada played “light 1”." in turn_mail.body
    assert "lamps:\n  . *\n  . .\nmotto: <b>secret 1</b>" in turn_mail.body
    assert offered(turn_mail) == ["light 0", "light 2", "light 3", "pass"]
    html = turn_mail.alternatives[0].content
    assert "&lt;b&gt;secret 1" in html
    assert "<img" not in html
    assert "image/png" not in [part.get_content_type() for part in turn_mail.message().walk()]
    assert [record for record in caplog.records if record.exc_info] == []

    answer = mail("Light 2.", to=turn_mail.reply_to[0], sender=bo.email)
    assert receive(answer) == Outcome.PLAYED
    assert log_of(small) == ["light 1", "light 2"]


def test_a_refused_reply_is_answered_with_the_cause(small, ada, mails):
    mails(ada)
    receive(reply(small, ada, "light 9"))
    assert "(lamp_not_dark). Lamp: 9." in mails(ada)[0].body


def test_it_offers_a_dozen_of_thousands_of_actions_with_each_verb(large, bo, mails):
    act(large, "pass")
    turn_mail = mails(bo)[-1]
    actions = offered(turn_mail)
    assert (len(actions), actions[-1]) == (12, "pass")
    for part in turn_mail.body, turn_mail.alternatives[0].content:
        assert "You can also write any other action" in part


def test_it_shows_a_match_by_the_rules_that_it_began_with(small, bo, mails):
    Match.objects.update(rules=1)
    act(small, "pass")
    assert "candles:" in mails(bo)[-1].body
