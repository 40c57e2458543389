"""Every form on the site, sent twice. A new form needs a POST row in `tests/routes/table.py`."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.routes.forms import forms_in
from tests.routes.table import OK, Row, table
from tests.routes.world import ROLES, World
from tests.test_routes import Asker

# Django and allauth own these views. Their forms are sent as the page holds them.
LIBRARIES = ("/accounts/", "/admin/")
# These also take a mail provider's one-click post, which has no token. Each only sets a flag.
ONE_CLICK = ("/unsubscribe/", "/invitations/refuse/")
ONE_CLICK_TEMPLATES = {"unsubscribe.html", "refuse.html"}


@pytest.fixture
def world(db):
    return World()


def route_of(path):
    return resolve(urlsplit(path).path).route


def asker_with_cookie(user):
    asker = Asker(user)
    asker.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32
    return asker


def page_rows(world, method):
    """Each row, with the first role that it admits."""
    askers = [asker_with_cookie(getattr(world, role)) for role in ROLES]
    for row in table(world):
        if row.method == method and OK in row.expected and not row.path.startswith("/api/"):
            yield askers[row.expected.index(OK)], row


def fault_in_sending_twice(asker, row):
    with transaction.atomic():
        first = asker.send(row)
        with CaptureQueriesContext(connection) as queries:
            second = asker.send(row)
        transaction.set_rollback(True)
    answers = [(each.status_code, each.get("Location")) for each in (first, second)]
    if answers[0] != answers[1]:
        return f"{row.path}: {answers[0]}, and then {answers[1]}"
    if first.status_code < 400 and (len(queries) or first.content != second.content):
        return f"{row.path} ran again"
    return None


def test_each_form_of_the_table_acts_once_and_gives_the_same_answer(world):
    faults = []
    for number, (asker, row) in enumerate(page_rows(world, "POST")):
        row.body["submission"] = f"token-{number}"
        faults.append(fault_in_sending_twice(asker, row))
    assert len(faults) > 40
    assert not any(faults), "\n".join(filter(None, faults))


def test_each_form_on_a_page_has_the_token_and_is_sent_twice_here(world):
    in_table = {route_of(row.path) for row in table(world) if row.method == "POST"}
    faults, seen = [], set()
    for asker, row in page_rows(world, "GET"):
        page = asker.send(row)
        if not page.get("Content-Type", "").startswith("text/html"):
            continue
        for form in forms_in(page.text, row.path):
            route = route_of(form.action)
            if form.action.startswith(ONE_CLICK):
                continue
            if not form.hidden.get("submission"):
                faults.append(f"{row.path}: the form to {form.action} has no token")
            elif route in in_table | seen:
                continue
            elif form.action.startswith(LIBRARIES):
                seen.add(route)
                faults.append(
                    fault_in_sending_twice(asker, Row((), "POST", form.action, form.hidden))
                )
            else:
                faults.append(f"{row.path}: the form to {form.action} has no POST row")
    assert {"accounts/signup/", "accounts/login/", "admin/auth/group/add/"} <= seen | in_table
    assert not any(faults), "\n".join(filter(None, faults))


def test_the_forms_that_no_page_of_the_table_shows_have_the_token_too():
    posted = re.compile(r'<form[^>]*method="post".*?</form>', re.DOTALL)
    forms = [
        (path.name, form)
        for path in Path(settings.BASE_DIR, "templates").rglob("*.html")
        for form in posted.findall(path.read_text())
    ]
    assert len(forms) > 30
    without = {name for name, form in forms if not re.search("csrf_token|play_fields", form)}
    assert without <= ONE_CLICK_TEMPLATES
