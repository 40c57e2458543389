import time

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.test import Client
from django.utils import timezone

from tests.accounts.visiting import log_in, logged_in, mailed_link
from tests.cast import PASSWORD, make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["Вера", "вера", " ВЕРА ", "Vera@Example.ORG"])
def test_log_in_by_name_or_address_in_any_letter_case(client, typed):
    user = make_user("Вера")
    user.emailaddress_set.update(email="vera@example.org")
    log_in(client, typed)
    assert logged_in(client) == "Вера"


def test_guessing_is_stopped_whatever_the_spelling_address_or_host(client, ada):
    for number, typed in enumerate(["ada", "ADA", "Ada", "ａｄａ", "aDa"]):
        log_in(client, typed, "wrong", REMOTE_ADDR=f"192.0.2.{number}")
    page = log_in(client, "ada", headers={"Host": "localhost"})
    assert "Too many failed" in page.text
    assert not logged_in(client)


def test_admin_pages_have_no_log_in_of_their_own(client, boss):
    answer = client.post("/admin/login/?next=/admin/", {"username": "boss", "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert not logged_in(client)


def test_second_factor_guards_the_admin_pages_too(client, boss):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(boss, secret)
    challenge = log_in(client, "boss").url
    assert client.get("/admin/").status_code == 302
    client.post(challenge, {"code": "abcdef"})
    assert not logged_in(client)
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    client.post(challenge, {"code": code})
    assert client.get("/admin/").status_code == 200


def test_suspended_account_is_told_so(client):
    make_user("dee", is_active=False)
    assert "suspended" in log_in(client, "dee", follow=True).text
    assert not logged_in(client)


def test_forgotten_password_is_reset_by_a_mailed_link(client, ada):
    client.post("/accounts/password/reset/", {"email": "ADA@example.org"})
    link = mailed_link()
    form = client.get(link).url
    client.post(form, {"password1": "a new long phrase", "password2": "a new long phrase"})
    assert logged_in(client) == "ada"
    ada.refresh_from_db()
    assert ada.check_password("a new long phrase")
    assert "has been used" in Client().get(link).text


def test_mailed_link_does_not_go_round_the_second_factor(client, ada):
    totp.TOTP.activate(ada, totp.generate_totp_secret())
    client.post("/accounts/password/reset/", {"email": ada.email})
    form = client.get(mailed_link()).url
    answer = client.post(form, {"password1": "a new long phrase", "password2": "a new long phrase"})
    assert answer.url == "/accounts/2fa/authenticate/"
    assert not logged_in(client)


def test_second_factor_cannot_be_guessed(client, ada):
    totp.TOTP.activate(ada, totp.generate_totp_secret())
    challenge = log_in(client, "ada").url
    pages = [client.post(challenge, {"code": "abcdef"}).text for _ in range(6)]
    assert ["Too many failed" in page for page in pages] == [False] * 5 + [True]


def test_reset_is_rate_limited(client, ada):
    answers = [client.post("/accounts/password/reset/", {"email": ada.email}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [429]


def test_language_comes_from_the_account_else_the_browser(client):
    russian = {"Accept-Language": "ru"}
    assert '<html lang="ru">' in client.get("/", headers=russian).text
    client.force_login(make_user("dee", language="en", time_zone="Pacific/Auckland"))
    assert '<html lang="en">' in client.get("/", headers=russian).text
    assert timezone.get_current_timezone_name() == "UTC"
