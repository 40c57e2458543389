"""Turnpost as an operator installs it, far from the checkout. `pytest -m install` runs these."""

import shutil
import subprocess
import sys
from functools import lru_cache

import pytest

from tests.games.inbox.writing import mail as written
from tests.support.game_packages import EXAMPLE
from tests.support.mail import MailServer, text_of
from tests.support.needs import wait_until
from tests.support.playing import play_a_turn, start_match
from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.install

PACKAGES = ["accounts", "config", "games", "templates"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def wheel(folder, project=ROOT):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, project], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


def pip(venv, *arguments):
    subprocess.run([*PIP, "--python", venv / "bin" / "python", *arguments], check=True)


@pytest.fixture(scope="module")
def venv_from(tmp_path_factory):
    """`venv_from(wheel)` is an environment with Turnpost in it. Only the libraries are kept."""
    venv = tmp_path_factory.mktemp("installed") / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)

    @lru_cache(1)
    def install(source):
        if (venv / "bin" / "turnpost").exists():
            pip(venv, "uninstall", "--yes", "turnpost")
        pinned = ["--constraint", ROOT / "constraints.txt"]
        pip(venv, "install", "--no-compile", *pinned, source(tmp_path_factory.mktemp("source")))
        return venv

    return install


def site_in(venv, folder, **settings):
    site = Site(folder, program=[str(venv / "bin" / "turnpost")], **settings)
    site.env.pop("PYTHONPATH", None)
    return site


def files_to_ship():
    listed = subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).split(
        "\n"
    )
    compiled = [name.removesuffix(".po") + ".mo" for name in listed if name.endswith(".po")]
    return listed + compiled


@pytest.mark.parametrize("source", [git_url, wheel])
def test_an_installed_site_is_whole_and_plays_a_turn(tmp_path, venv_from, source):
    installed = next(venv_from(source).glob("lib/*/site-packages"))
    assert [name for name in files_to_ship() if not (installed / name).exists()] == []
    site = site_in(venv_from(source), tmp_path / "club")
    ada, bo = site.adduser("ada"), site.adduser("bo")

    with site:
        for page in ("/", "/accounts/login/", "/rules/way-of-the-dragon/", "/api/docs/"):
            assert site.request("GET", page).status == 200, page
        russian = site.request("GET", "/", headers={"Accept-Language": "ru"})
        assert "Путь дракона" in russian.body.decode()
        for static in installed.glob("games/static/**/*.*"):
            path = f"/static/{static.relative_to(installed / 'games/static')}"
            assert site.request("GET", path).status == 200, path

        match = play_a_turn(site, start_match(site, ada, bo), ada, bo)
        waiting = match["seats"][match["to_move"]]["username"]
        wait_until(lambda: any(f"{waiting}@" in mail["To"] for mail in site.saved_mail()), "mail")

        against_bot = play_a_turn(site, start_match(site, ada, bots=[3]), ada)
        wait_until(
            lambda: (
                site.api(ada, "GET", f"matches/{against_bot['id']}/").json()["version"]
                > against_bot["version"]
            ),
            "the bot",
        )
        site.run("verify")


def test_a_game_is_installed_played_every_way_removed_and_brought_back(tmp_path, venv_from):
    venv = venv_from(wheel)
    game = wheel(tmp_path, shutil.copytree(EXAMPLE, tmp_path / "source"))
    shutil.rmtree(tmp_path / "source")
    pip(venv, "install", game)
    with MailServer() as smtp:
        site = site_in(
            venv,
            tmp_path / "club",
            EMAIL_URL=smtp.url,
            TURNPOST_REPLY_ADDRESS="play@example.net",
            TURNPOST_SWEEP_SECONDS=1,
        )
        assert "kept the contract" in site.run("check_game", "pebbles").stdout
        accounts = {name: site.adduser(name) for name in ("ada", "bo")}

        with site:
            assert site.request("GET", "/static/pebbles/board.css").status == 200
            rules = site.request("GET", "/rules/pebbles/", headers={"Accept-Language": "ru"})
            assert "Берите по очереди" in rules.body.decode()
            match = start_match(site, *accounts.values(), game="pebbles", options={"heap": 6})
            first, second = (accounts[seat["username"]] for seat in match["seats"])
            path, visitor = f"matches/{match['id']}/", Visitor(site, first)

            page = visitor.submit(f"/{path}", f"/{path}act/", action="take 1")
            assert page.count("<i></i>") == 5
            turn = smtp.wait_for(second.email, "Your turn", "Pebbles left: 5.")
            assert f"{first.name} took 1." in text_of(turn)
            reply = written("take 2", to=turn["Reply-To"], sender=second.email)
            assert site.run("inbox", input=reply.decode()).stdout == "played\n"
            smtp.wait_for(first.email, "Your turn", "Pebbles left: 3.")

        pip(venv, "uninstall", "--yes", "turnpost-pebbles")
        with site:
            smtp.wait_for(first.email, containing="The game is unavailable")
            assert "Game unavailable" in visitor.open("/")
            assert "This game is unavailable" in visitor.open(f"/{path}")
            assert site.api(first, "GET", path).json()["deadline"] is None
            assert "not checked" in site.run("verify").stdout
            site.run("backup", tmp_path / "backup.gz")

        pip(venv, "install", game)
        with site:
            smtp.wait_for(first.email, "Your turn", "Pebbles left: 3.")
            match = site.api(first, "GET", path).json()
            assert match["deadline"]
            move = {"version": match["version"], "actions": ["take 3"]}
            assert site.api(first, "POST", f"{path}actions/", move).json()["winners"] == [0]
            assert site.run("verify").stdout == "Matches checked: 1. None differs.\n"
    assert "Traceback" not in site.log
