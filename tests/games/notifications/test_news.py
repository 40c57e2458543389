import pytest

from games.models import Notice
from games.notifications import outbox
from games.notifications.text import news
from games.notifications.text.notice_text import NoticeText, link
from games.services.players import channels


@pytest.fixture(autouse=True)
def parties(monkeypatch):
    parties = {7: "Friday"}
    monkeypatch.setattr(news, "WRITERS", {})

    @news.topic("party")
    def write(user, values):
        day = parties.get(values["party"])
        return day and NoticeText(f"A party on {day}", link("/"), "Come", lines=[user.username])

    return parties


def test_news_reaches_each_user_once_in_its_own_words_on_every_channel(ada, bo, mails, hook):
    channels.add_webhook(user=ada, kind="json", url=hook.url)
    for _ in range(2):
        outbox.post_news(topic="party", serial=7, user_ids=[ada.pk, bo.pk], party=7)
    for user in (ada, bo):
        [mail] = mails(user)
        assert mail.subject == "A party on Friday"
        assert user.username in mail.body
    assert ada.notices.get(channel__isnull=False).status == Notice.Status.SENT


def test_news_that_is_no_longer_true_is_dropped(ada, mails, parties):
    outbox.post_news(topic="party", serial=7, user_ids=[ada.pk], party=7)
    parties.clear()
    assert mails(ada) == []
    assert ada.notices.get().status == Notice.Status.DROPPED


def test_news_of_an_unknown_topic_waits_as_the_sites_fault_and_is_never_sent_as_a_test(ada, mails):
    outbox.post_news(topic="picnic", serial=1, user_ids=[ada.pk])
    assert mails(ada) == []
    assert ada.notices.get().fault == Notice.Fault.SITE
