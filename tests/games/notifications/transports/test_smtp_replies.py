"""Replies in the manner of real mail servers, and what each one proves."""

import pytest

from games.notifications.transports import smtp_replies

GONE = [
    "550 5.1.1 <spam.sender@example.org>: Recipient address rejected: User unknown in relay table",
    "550-5.1.1 The account that you tried to reach does not exist. https://help.example/policy",
    "5.1.10 550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by address lookup",
    "550 5.5.0 No such recipient",
    "5.0.0 550 ada@example.org... User unknown",
    "550 5.7.1 No such user!",
    "554 delivery error: dd This user doesn't have a example.org account",
    "550 Invalid recipient",
    "550 Sorry, no mailbox here by that name",
]
NOT_PROVED = [
    "",
    "5.0.0",
    "550 SPF check failed",
    "550 5.1.1 Rejected by DMARC policy",
    "554 Your IP 5.1.1.9 is listed",
    "554 No service for 192.5.1.1",
    "550 5.2.1 The user you are trying to contact is receiving mail too quickly",
    "550 5.4.312 Message expired, DNS query failed",
    "550 5.4.316 Message expired, connection refused",
    "554 5.2.252 SendAsDenied; a@example.org not allowed to send as b@example.org",
    "550 5.1.0 <site@example.org>: Sender address rejected: User unknown",
    "553 5.1.8 Domain of sender address site@example.org does not exist",
    "550 5.4.1 Recipient address rejected: Access denied",
    "550 Requested action not taken: mailbox unavailable",
    "450 4.1.1 User unknown",
    "5.0.0 450 4.1.1 User unknown",
    "550 Unknown user or mailbox full",
    "550 <user.unknown@example.org> refused",
]


@pytest.mark.parametrize("reply", GONE + NOT_PROVED)
def test_only_a_reply_that_says_the_address_does_not_exist_is_hard(reply):
    assert smtp_replies.is_hard_bounce(reply) == (reply in GONE)


@pytest.mark.parametrize("stage", [smtp_replies.of_recipient, smtp_replies.of_content])
@pytest.mark.parametrize(
    ("code", "reply", "fault"),
    [
        (550, "5.4.5 Daily user sending limit exceeded", "server"),
        (554, "Message rejected: Email address is not verified", "server"),
        (554, "5.2.252 SendAsDenied", "server"),
        (554, "5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException", "server"),
        (554, "5.7.1 Relay access denied", "server"),
        (452, "4.2.2 Mailbox full", "recipient"),
        (
            550,
            "5.7.1 undeliverable address: host mx.example said: sender not verified",
            "recipient",
        ),
        (554, "5.7.1 Looks like spam", "recipient"),
    ],
)
def test_the_relay_blames_the_site_only_in_its_own_name(stage, code, reply, fault):
    failure = stage(code, reply)
    assert (failure.fault, failure.permanent) == (fault, False)
