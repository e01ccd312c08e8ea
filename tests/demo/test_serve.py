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
from playwright.sync_api import expect, sync_playwright

BOT = Path(__file__).parents[2] / "bot.py"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 120_000
MOVES = '[name^="move:"]:enabled'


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


def press(page, label):
    settle(page)
    button(page, label).click()
    settle(page)


def send(page, text):
    settle(page)
    page.locator("#channel-composer-input").fill(text)
    page.keyboard.press("Enter")


def pick(page, menu):
    settle(page)
    menu.click()
    page.get_by_role("option").last.click()
    settle(page)


def open_page(browser, address, width, height, locale="en-US"):
    window = browser.new_context(viewport={"width": width, "height": height}, locale=locale)
    window.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    page = window.new_page()
    page.goto(address)
    settle(page)
    return page


def take_a_step(page):
    """Use a move control of the newest DM. False once that DM offers the finished game's record."""
    ended = newest(page).locator('[name^="replay:"]')
    asked = newest(page).locator(MOVES)
    ended.or_(asked).first.wait_for()
    settle(page)
    if ended.count():
        return False
    if not asked.count():
        return True
    # Arrows and turning are free, and could go on for ever.
    if (onward := asked.and_(page.locator('[name*=":ok:"], [name$=":end"]'))).count():
        onward.click()
    elif asked.last.get_attribute("role") == "combobox":
        pick(page, asked.last)
    else:
        asked.last.click()
    settle(page)
    return True


def test_a_newcomer_plays_a_whole_game_in_pages_that_keep_up(browser, tmp_path):
    with Demo(tmp_path) as demo:
        channel, dms = (open_page(browser, address, 1100, 700) for address in demo.addresses())
        # The shortest game that there is, since a step is slow in a browser.
        send(channel, "/arena new rounds:2")
        channel.locator("#places", has_text="then press Start").wait_for()
        press(channel, "Add computer")
        press(channel, "Start")

        steps = 0
        while take_a_step(dms):
            steps += 1
            assert steps < 60, "Two rounds cannot take so long"
        assert steps
        button(channel, "Rematch").wait_for()
        picture = channel.locator("img.embed-image").last
        channel.wait_for_function("image => image.naturalWidth > 0", arg=picture.element_handle())
        demo.stop(signal.SIGTERM)
        assert not channel.page_errors() + dms.page_errors()


def test_the_demo_follows_the_browsers_language(browser, tmp_path):
    with Demo(tmp_path) as demo:
        page = open_page(browser, demo.addresses()[0], 390, 844, "fr-CA")
        expect(page.get_by_role("heading", name="Bienvenue")).to_be_visible()
        send(page, "/limbo créer jokers:1")
        button(page, "Rejoindre").wait_for()
        expect(page.locator("#places")).to_contain_text("appuyez sur Commencer")


def test_one_person_on_a_phone_types_commands_and_plays_as_three(browser, tmp_path):
    with Demo(tmp_path) as demo:
        page = open_page(browser, demo.addresses()[0], 390, 844)
        chat, box = page.locator("#channel-message-list"), page.locator("#channel-composer-input")
        limbo = page.get_by_role("button", name=re.compile("^limbo", re.IGNORECASE))
        expect(page.get_by_role("heading", name="Welcome")).to_be_in_viewport()
        expect(limbo).to_be_in_viewport(ratio=1)

        send(page, "/limbo new jokers:many")
        expect(page.locator("#mistake")).to_contain_text("whole number")
        expect(box).to_have_value("/limbo new jokers:many")
        expect(chat).to_be_empty()

        limbo.click()
        for _ in range(2):
            press(page, "+ Add a person")
            press(page, "Join")
        press(page, "Player")
        press(page, "Start")
        expect(button(page, "Bob")).to_have_attribute("data-unread", "")
        press(page, "My hand")
        secret = f'article[data-message-id="{newest(page).get_attribute("data-message-id")}"]'
        expect(page.locator(secret)).to_contain_text("Only you can see this")
        press(page, "Cy")
        expect(page.locator(secret)).to_have_count(0)

        # The channel is taken, so this table gets a thread.
        press(page, "+ New game")
        limbo.click()
        expect(page).to_have_title(re.compile("^#Limbo"))
        button(page, "Start").wait_for()

        press(page, "Your DMs")
        send(page, "/away 3 days")
        expect(newest(page)).to_contain_text("You are away until")
        expect(box).to_have_value("")

        box.fill("/hel")
        page.get_by_role("option").filter(has_text="/help").first.click()
        expect(button(page, "Send")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        expect(newest(page)).to_contain_text("used /help")
        menu = newest(page).get_by_role("combobox").last.get_attribute("data-control-key")
        for _ in range(2):
            shown = chat.locator("> article").count()
            pick(page, page.locator(f'.select-trigger[data-control-key="{menu}"]'))
            expect(chat.locator("> article")).to_have_count(shown + 1)

        send(page, "/games")
        newest(page).filter(has_text="used /games").get_by_role("link").first.click()
        expect(page).to_have_title(re.compile("^#"))

        # Going away has edited the board, whose time shows while it is pointed at.
        press(page, "#games")
        press(page, "Player")
        board = chat.locator("> article:has(.message-edited-compact)").last
        board.hover()
        time, edited = (
            board.locator(part).bounding_box()
            for part in (".message-gutter-time", ".message-edited-compact")
        )
        assert time["y"] + time["height"] <= edited["y"]
        assert not page.page_errors()


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    fetch = build_opener(ProxyHandler({})).open
    with Demo(tmp_path, "libtis") as demo:
        channel, _ = demo.addresses()
        with fetch(channel) as page:
            assert page.status == 200
        demo.stop(signal.SIGINT)
    assert demo.printed.count("http://") == 2
    assert list(tmp_path.iterdir()) == []
