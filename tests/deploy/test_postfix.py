"""The pipe of docs/mail.md, under a real Postfix."""

import re
import shutil
import smtplib
import sqlite3
from contextlib import closing

import pytest

from tests.games.inbox.writing import mail
from tests.support.needs import wait_until
from tests.support.postfix import Postfix
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.process

SETTINGS = "TURNPOST_DATA=.\nTURNPOST_REPLY_ADDRESS=play@games.example.org\n"
# Prints the address for ada's first move.
START_A_MATCH = """
from allauth.account.models import EmailAddress
from accounts.models import User
from games.notifications.mail import reply_tokens
from tests.cast import PLAIN, WAR, start_match
ada, bo = (User.objects.create_user(name, f"{name}@example.org") for name in ("ada", "bo"))
for user in ada, bo:
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
match = start_match(ada, bo, game=WAR, options=PLAIN)
print(reply_tokens.address(match=match, user=ada))
"""


def documented(replacements):
    """The lines for master.cf, and those for main.cf."""
    text = (ROOT / "docs" / "mail.md").read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return re.search(r"# master\.cf\n(.*?)# main\.cf\n(.*?)```", text, re.DOTALL).groups()


def test_postfix_keeps_a_move_until_the_site_takes_it_and_delivers_nothing_else(migrated_data):
    postfix = Postfix()
    home = shutil.copytree(migrated_data, postfix.path / "site")
    (home / ".env").write_text(SETTINGS)
    address = Site(home).run("shell", "-c", START_A_MATCH).stdout.split()[-1]
    for path in (home, *home.rglob("*")):
        shutil.chown(path, "nobody")
    master, main = documented(
        {
            "user=turnpost": "user=nobody",
            "/var/lib/turnpost": home,
            "/opt/turnpost/bin/turnpost": postfix.install_turnpost(),
        }
    )
    postfix.configure(main=main, master=master)
    # As with a blind copy, only the header that the pipe adds holds the token.
    move = mail("Hi,\n\ncapital on C5 please\n\n> capital A1", to="games@example.org")

    def statuses(count):
        found = re.findall(r"relay=turnpost,.* status=(\w+)", postfix.log)
        return found if len(found) >= count else None

    with postfix:
        (home / ".env").write_text(f"{SETTINGS}TURNPOST_SIGNUP=mistyped\n")
        postfix.send(move, sender="ada@example.org", to=address)
        assert wait_until(lambda: statuses(1), timeout=120) == ["deferred"], postfix.log
        assert "TURNPOST_SIGNUP must be" in postfix.log

        (home / ".env").write_text(SETTINGS)
        wait_until(lambda: any(each.is_file() for each in postfix.path.glob("queue/deferred/*/*")))
        postfix.try_again()
        assert wait_until(lambda: statuses(2), timeout=120) == ["deferred", "sent"], postfix.log
        with closing(sqlite3.connect(home / "turnpost.sqlite3")) as database:
            assert list(database.execute("SELECT action FROM games_logentry")) == [("capital C5",)]

        with pytest.raises(smtplib.SMTPRecipientsRefused):
            postfix.send(move, sender="ada@example.org", to="bo@example.org")
