"""Open pages in Chromium, against the real `serve`."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import PATIENCE, shows
from tests.support.playing import play_a_turn, start_match

RACE = {"game": "way-of-the-dragon", "players": 2}
# No timer of a second or more ever fires, so only a poll that waits can bring news.
NO_SLOW_TIMERS = """const set = setTimeout;
window.setTimeout = (task, delay) => (delay >= 1500 ? 0 : set(task, delay));"""


@pytest.fixture(scope="module")
def site(module_site):
    return module_site(TURNPOST_WEB_PROCESSES=1).start("--role", "web")


@pytest.fixture(scope="module")
def pair(site):
    return site.adduser("ada"), site.adduser("bo")


@pytest.fixture
def tabs(site, pair, new_page):
    """`tabs(path)` opens one more tab in ada's browser, and gives it once its poll is sent."""
    first, errors = new_page(), []
    first.goto(f"{site.url}/accounts/login/?next=/healthz")
    first.get_by_label("Name or email address").fill(pair[0].name)
    first.get_by_label("Password").fill(pair[0].password)
    with first.expect_navigation():
        first.get_by_role("button", name="Log in").click()

    def open_tab(path, script=""):
        page = first.context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(script)
        with page.expect_request(re.compile("/poll/")):
            page.goto(site.url + path)
        return page

    yield open_tab
    assert errors == []


def shows_turn_of(page, site, account, match):
    now = site.api(account, "GET", f"matches/{match['id']}/").json()
    name = now["seats"][now["to_move"]]["username"]
    shows(page, "#status", "Your turn" if name == account.name else name)


def test_the_waiting_room_the_match_and_the_home_page_follow_without_polling(site, pair, tabs):
    ada, bo = pair
    match = site.api(ada, "POST", "matches/", RACE).json()
    path = f"matches/{match['id']}/"
    home, room = tabs("/", NO_SLOW_TIMERS), tabs(f"/{path}", NO_SLOW_TIMERS)

    match = site.api(bo, "POST", f"{path}join/", {}).json()
    if match["you"]["to_move"]:
        play_a_turn(site, match, *pair)
    shows(room, "#status", "Your turn")
    shows(home, "h1", "Your turn in 1 match")
    expect(home).to_have_title(re.compile(r"^\(1\) "), timeout=PATIENCE)

    play_a_turn(site, match, *pair)
    shows(room, "#status", "bo")
    expect(home).to_have_title(re.compile(r"^Your matches"), timeout=PATIENCE)


def test_a_page_catches_up_after_a_restart_and_after_sleep(site, pair, tabs):
    match = start_match(site, *pair)
    page = tabs(f"/matches/{match['id']}/")
    site.stop()
    site.start("--role", "web")
    play_a_turn(site, match, *pair)
    shows_turn_of(page, site, pair[0], match)

    # A phone's request dies in its sleep, and never says so.
    held = []
    page.route("**/poll/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/poll/*"):
        page.evaluate("window.dispatchEvent(new Event('online'))")
    play_a_turn(site, match, *pair)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    shows_turn_of(page, site, pair[0], match)
    assert held


def test_many_tabs_leave_the_browser_a_connection(site, pair, tabs):
    path = f"/matches/{start_match(site, *pair)['id']}/"
    *_others, last = [tabs(path) for _ in range(4)]
    fetched = "fetch('/healthz', {signal: AbortSignal.timeout(20000)}).then((answer) => answer.ok)"
    assert last.evaluate(fetched)
