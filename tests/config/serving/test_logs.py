"""What a log line may and may not say."""

import logging
import random
import string

import pytest
from django.db import OperationalError

from config.serving.logs import DiscreetFormatter, redact


def logged(message, error):
    try:
        raise error
    except type(error):
        exc_info = (type(error), error, error.__traceback__)
    record = logging.LogRecord("test", logging.ERROR, "", 0, message, (), exc_info)
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    "line",
    [
        "Cannot connect to redis://:SECRET@127.0.0.1:6379/0",
        "postgres://ada:p@SECRET@db/turnpost",
        "Not Found: /matches/k3Zp8wQe/?invite=SECRET",
        "550 no such user play+SECRET@example.org",
        "Error: /accounts/password/reset/key/1-cz1b2c-SECRET0f3a9c1d77e2b4a6/",
        "Error: /accounts/confirm-email/MQ:1tZxYb:SECRETk-3_aQ9vLw2/",
    ],
)
def test_secrets_are_hidden(line):
    assert "SECRET" not in redact(line)


@pytest.mark.parametrize(
    ("alphabet", "length"), [(string.ascii_letters + string.digits, 24), ("0123456789abcdef", 64)]
)
def test_invitations_and_dice_secrets_never_pass_for_words(alphabet, length):
    rng = random.Random(1)
    tokens = ["".join(rng.choices(alphabet, k=length)) for _ in range(5000)]

    assert {redact(f"/join/{token}/") for token in tokens} == {"/join/[hidden]/"}


@pytest.mark.parametrize(
    "line",
    [
        "The sweep failed on match k3Zp8wQe1x",
        "django.core.exceptions.ImproperlyConfigured: TURNPOST_SWEEP_SECONDS",
        "smtplib.SMTPServerDisconnected: /rules/way-of-the-dragon/ queue_due_notices_again",
    ],
)
def test_what_an_operator_needs_stays(line):
    assert redact(line) == line


def test_a_traceback_keeps_its_frames_and_loses_its_secrets():
    secret = "9f86d081884c7d659a2feaa0c55ad015" * 2

    text = logged("It failed", ValueError(f"Failing row contains ({secret})"))

    assert f'File "{__file__}"' in text
    assert text.endswith("ValueError: Failing row contains ([hidden])")


def test_a_database_that_is_away_is_one_line():
    text = logged("Service Unavailable: /", OperationalError("connection refused\nIs it running?"))

    assert text == "Service Unavailable: / (connection refused)"
