import pytest

from games.services.plans import editing
from tests.cast import act


@pytest.mark.parametrize(
    ("language", "told"), [("en", "Your plan was not played."), ("ru", "Ваш план не был сыгран.")]
)
def test_the_turn_mail_says_why_a_plan_was_not_played(duel, bo, mails, language, told):
    bo.language = language
    bo.save()
    mails(bo)
    editing.set_plan(match=duel, user=bo, actions=["capital H5"])
    act(duel, "capital H5")
    [mail] = mails(bo)
    reason = bo.plans.get().failure
    assert f"{told} {reason}" in " ".join(mail.body.split())
    assert reason.isascii() == (language == "en")


def test_a_played_plan_mails_only_the_opponent(duel, ada, bo, mails):
    mails(ada), mails(bo)
    editing.set_plan(match=duel, user=bo, actions=["capital H5"])
    act(duel, "capital C5")
    assert (len(mails(bo)), len(mails(ada))) == (0, 1)
