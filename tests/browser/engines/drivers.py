"""WebKitGTK and Firefox as Debian ships them, behind the few commands that a turn needs.

Playwright drives only its own builds of these two, so each has its maker's protocol.
"""

import os
import subprocess
from contextlib import contextmanager

from tests.support.needs import free_port, need_program


class WebKit:
    def __init__(self, driver):
        self.driver = driver
        self.open, self.add_cookie = driver.get, driver.add_cookie
        self.resize, self.screenshot = driver.set_window_size, driver.get_screenshot_as_png

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def stroke(self, start, end):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self.driver, duration=0)
        pointer = actions.pointer_action
        pointer.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()


class Firefox:
    def __init__(self, client):
        self.client = client
        self.open, self.add_cookie = client.navigate, client.add_cookie

    def resize(self, width, height):
        self.client.set_window_rect(width=width, height=height)

    def screenshot(self):
        return self.client.screenshot(format="binary", full=False)

    def run(self, script, *arguments):
        return self.client.execute_script(script, arguments, sandbox=None)

    def find(self, selector):
        return self.client.find_element("css selector", selector)

    def stroke(self, start, end):
        pointer = self.client.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        pointer.pointer_move(*start).pointer_down().pointer_move(*end).pointer_up().perform()


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(folder):
    program = need_program("WebKitWebDriver")
    from selenium import webdriver

    # Xvfb picks a display that is free, and names it when it is ready.
    screen = [need_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with _running(screen, stdout=subprocess.PIPE) as server:
        display = f":{int(server.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield WebKit(driver)


@contextmanager
def firefox(folder):
    program = need_program("firefox-esr")
    from marionette_driver.marionette import Marionette

    port, profile = free_port(), folder / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [program, "--marionette", "--headless", "--profile", profile]
    # Without this, Firefox ignores Marionette's wish that it ask no server for settings.
    environment = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with _running(command, env=environment, stdout=subprocess.DEVNULL):
        client = Marionette(port=port)
        client.start_session(timeout=120)
        yield Firefox(client)
        client.delete_session()
