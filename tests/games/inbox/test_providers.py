"""A provider's webhooks, with bodies in the shapes that Anymail reads."""

import base64
import hmac

import pytest
from django.test.client import MULTIPART_CONTENT

from games.inbox import receiving
from games.models import NoticePreferences
from games.notifications.mail import reply_tokens
from tests.cast import log_of
from tests.games.inbox.writing import reply

SECRET = "hookuser:hookpassword"


@pytest.fixture
def post(client, settings):
    settings.ANYMAIL = {"WEBHOOK_SECRET": SECRET, "MAILGUN_WEBHOOK_SIGNING_KEY": "key"}

    def send(path, body, secret=SECRET, **how):
        headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
        how.setdefault("content_type", "application/json")
        return client.post(f"/anymail/{path}/", body, headers=headers, **how).status_code

    return send


@pytest.fixture
def parsed(duel, ada):
    """Postmark takes a mail apart before it posts it."""
    return {
        "FromFull": {"Email": ada.email, "Name": "Ада"},
        "ToFull": [{"Email": reply_tokens.address(match=duel, user=ada), "Name": ""}],
        "Subject": "Re: Ваш ход",
        "TextBody": "Capital\u00a0c5\n\n> capital A1",
        "HtmlBody": "",
        "Headers": [{"Name": "Message-ID", "Value": "<1@example.org>"}],
    }


def test_ses_without_boto3_says_in_the_log_what_to_install(post, caplog):
    assert post("amazon_ses/inbound", {}) == 503
    assert "boto3" in caplog.text


def bounce(user, said):
    return {
        "RecordType": "Bounce",
        "Type": "HardBounce",
        "MessageID": "the-providers-own",
        "Email": user.email,
        "Details": said,
        "BouncedAt": "2027-03-01T12:00:00Z",
    }


def test_a_parsed_mail_moves_once_though_it_is_posted_twice(duel, ada, post, parsed):
    assert [post("postmark/inbound", parsed) for _ in range(2)] == [200, 200]
    assert log_of(duel) == ["capital C5"]
    assert not ada.notices.filter(kind="answer").exists()


def test_a_raw_mail_moves_if_the_providers_signature_holds_too(duel, ada, post):
    form = {"token": "t", "timestamp": "1", "body-mime": reply(duel, ada, "capital C5").decode()}

    def post_signed(key):
        signed = form | {"signature": hmac.new(key, b"1t", "sha256").hexdigest()}
        return post("mailgun/inbound_mime", signed, content_type=MULTIPART_CONTENT)

    assert (post_signed(b"other"), log_of(duel)) == (400, [])
    assert (post_signed(b"key"), log_of(duel)) == (200, ["capital C5"])


def test_nothing_is_taken_without_the_secret(duel, post, parsed, settings):
    assert post("postmark/inbound", parsed, secret="hookuser:guess") == 401
    settings.ANYMAIL = {}
    assert post("postmark/inbound", parsed, secret="") == 404
    assert log_of(duel) == []


def test_a_wrong_address_or_body_is_refused(post, parsed):
    assert post("pigeon/inbound", parsed) == 404
    assert post("postmark/inbound", "{") == 400
    assert post("postmark/tracking", parsed) == 503


def test_a_mail_with_no_envelope_sender_never_moves(duel, post, parsed):
    parsed["Headers"].insert(0, {"Name": "Return-Path", "Value": "<>"})
    assert (post("postmark/inbound", parsed), log_of(duel)) == (200, [])


def test_the_provider_is_asked_to_try_again_beyond_the_rate(ada, post, parsed):
    for _ in range(receiving.REPLIES.times):
        receiving.REPLIES.spend(ada)
    assert post("postmark/inbound", parsed) == 429


@pytest.mark.parametrize(
    ("said", "stays_on"),
    [("smtp;550 5.1.1 No such user", False), ("smtp;452 4.2.2 Try later", True), ("", False)],
)
def test_a_providers_bounce_is_recorded_and_a_hard_one_turns_mail_off(
    duel, ada, bo, mails, post, said, stays_on
):
    mails(ada)
    assert post("postmark/tracking", bounce(ada, said)) == 200
    assert (ada.notices.get().status, bo.notices.get().status) == ("failed", "sent")
    assert NoticePreferences.objects.filter(mail=False).exists() != stays_on
