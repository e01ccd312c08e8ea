"""A newcomer plays the demo in a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import sync_playwright

BOT = Path(__file__).parents[2] / "bot.py"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 120_000
# The controls that make a move: the blue and green buttons, and the menus.
MOVES = ".button-style-1:enabled, .button-style-3:enabled, .select-trigger"


class Demo:
    def __init__(self, folder, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, BOT, "demo", *arguments, "--no-browser"],
            cwd=folder,
            env={**os.environ, "TMPDIR": str(folder), "CROUPIER_THINKING": "0"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.printed = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def addresses(self):
        for line in self.process.stdout:
            self.printed += line
            if len(found := re.findall(r"http://127\.0\.0\.1:\S+", self.printed)) == 2:
                return found
        raise AssertionError(self.printed)

    def stop(self, number):
        self.process.send_signal(number)
        self.printed += self.process.communicate(timeout=120)[0]
        assert self.process.returncode == 0, self.printed
        assert "Traceback" not in self.printed


@pytest.fixture
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip(f"No browser to play in: none of {', '.join(BROWSERS)} is on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


def newest(page):
    return page.locator("#channel-message-list > [data-message-id]").last


def button(page, label):
    return page.get_by_role("button", name=label, exact=True).last


def settle(page):
    """Wait until the page has its answer, and has drawn it."""
    page.wait_for_function("() => window.simcordPreview?.ready")


def type_command(page, command, **options):
    page.locator("#channel-composer-input").fill(command)
    page.get_by_role("option").filter(has_text=command).first.click()
    for name, value in options.items():
        page.get_by_role("option").filter(has_text=name).first.click()
        page.get_by_label(name, exact=True).fill(str(value))
    page.keyboard.press("Enter")


def take_a_step(page, pick=lambda controls: controls.last):
    """Use a control of the newest DM. False once that DM tells of the game's end."""
    ended = newest(page).locator(".message-content", has_text=re.compile("you won|game over"))
    asked = newest(page).filter(has_text=re.compile("Your move|Confirm your move")).locator(MOVES)
    ended.or_(asked).first.wait_for()
    settle(page)
    if ended.count():
        return False
    control = pick(asked)
    is_menu = control.get_attribute("role") == "combobox"
    control.click()
    if is_menu:
        page.get_by_role("option").first.wait_for()
        pick(page.get_by_role("option")).click()
    settle(page)
    return True


def test_a_newcomer_plays_a_whole_game_in_pages_that_keep_up(browser, tmp_path):
    window = browser.new_context(viewport={"width": 1100, "height": 700})
    window.set_default_timeout(PATIENCE_MS)
    errors = []
    window.on("weberror", lambda error: errors.append(error.error))
    with Demo(tmp_path) as demo:
        channel, dms = window.new_page(), window.new_page()
        for page, address in zip((channel, dms), demo.addresses(), strict=True):
            page.goto(address)
            settle(page)
        type_command(channel, "/limbo rules")
        newest(channel).filter(has_text="used /limbo").wait_for()
        settle(channel)
        # The shortest game that there is, since a step is slow in a browser.
        type_command(channel, "/arena new", rounds=2)
        channel.locator("#places", has_text="Press Add computer").wait_for()
        settle(channel)
        button(channel, "Add computer").click()
        channel.get_by_text("Players (2)").wait_for()
        settle(channel)
        button(channel, "Start").click()

        steps = 0
        while take_a_step(dms):
            steps += 1
        assert steps
        button(channel, "Rematch").wait_for()
        picture = channel.locator("img.embed-image").last
        channel.wait_for_function("image => image.naturalWidth > 0", arg=picture.element_handle())

        dms.get_by_role("link", name="Table").last.click()
        dms.wait_for_url(channel.url)
        demo.stop(signal.SIGTERM)
    assert not errors


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    fetch = build_opener(ProxyHandler({})).open
    with Demo(tmp_path, "libtis") as demo:
        channel, _ = demo.addresses()
        with fetch(channel) as page:
            assert page.status == 200
        demo.stop(signal.SIGINT)
    assert list(tmp_path.iterdir()) == []
