"""A stranger on a phone, from the first tap to an account and a match with a person."""

import re

from playwright.sync_api import expect

from tests.browser.players import PATIENCE, PHONE, playing
from tests.cast import DRAGON, PASSWORD


def test_a_stranger_plays_after_one_tap_keeps_the_game_and_finds_a_person(new_page, module_site):
    site = module_site(TURNPOST_WEB_PROCESSES=1).start()
    page = new_page(**PHONE)
    page.set_default_timeout(PATIENCE)
    page.goto(site.url)
    sample, start = page.locator(".showcase .moving"), page.locator(".hero .primary")
    expect(sample).to_be_in_viewport(ratio=1)
    expect(start).to_be_in_viewport(ratio=1)
    assert sample.evaluate("picture => picture.naturalWidth") > 0
    start.tap()
    page.wait_for_url(re.compile(r"/matches/\w{10}/$"))
    game = page.url
    ending = page.locator("#panel button[name=action]:not([value^=reroll])").first
    ending.wait_for()
    with playing(page):
        ending.tap()

    page.get_by_role("link", name="Keep my games").tap()
    typed = {"username": "vera", "email": "vera@example.org"}
    for field, text in (typed | {"password1": PASSWORD, "password2": PASSWORD}).items():
        page.fill(f"[name={field}]", text)
    page.get_by_role("button", name="Sign up").tap()
    page.wait_for_url(game)
    expect(page.locator("#players")).to_contain_text("vera")

    site.api(site.adduser("rival"), "POST", "quick-match/", {"game": DRAGON, "players": 2})
    page.get_by_role("link", name="Turnpost").tap()
    page.get_by_role("button", name="Find me an opponent").tap()
    expect(page.locator("#players")).to_contain_text("rival", timeout=PATIENCE)
    expect(page.locator("#players")).to_contain_text("vera")
