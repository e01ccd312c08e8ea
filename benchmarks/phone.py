"""The demo's page in a browser the size of a phone, and a seeded game to look at in it."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

import bot
from demo import simulator
from demo.client import Client
from demo.messages import Message
from demo.people import Person
from demo.world import LocalWorld

WIDTH, HEIGHT = 390, 844
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

_DRAWN = """([revision, id]) => {
  const message = document.querySelector(`#channel-message-list > [data-message-id="${id}"]`);
  return simcordPreview.ready && simcordPreview.publishedRevision >= revision && message
    && [...message.querySelectorAll("img.embed-image")].every((image) => image.naturalWidth);
}"""
_MEASURE = """async ([id, lastMove]) => {
  await document.fonts.ready;
  const message = document.querySelector(`#channel-message-list > [data-message-id="${id}"]`);
  const box = (element) => element?.getBoundingClientRect();
  const picture = box(message.querySelector("img.embed-image, img.attachment-image"));
  const move = box(message.querySelectorAll(".component-button, .preview-select")[lastMove]);
  const wraps = (block) => {
    const height = box(block).height;
    block.style.whiteSpace = "pre";
    const unwrapped = box(block).height;
    block.style.whiteSpace = "";
    return height > unwrapped + 1;
  };
  return {
    height: Math.round(box(message).height),
    reach: move ? Math.round(move.bottom - (picture ?? box(message)).top) : null,
    picture_width: picture ? Math.round(picture.width) : null,
    wraps: [...message.querySelectorAll(".code-block")].some(wraps),
  };
}"""


@dataclass(frozen=True, slots=True)
class Screen:
    """One message as a phone shows it, in pixels."""

    height: int
    # From the top of the picture, or of a message with none, to the foot of the last move control.
    reach: int | None
    picture_width: int | None
    wraps: bool
    picture_bytes: int


class Phone:
    """One person's phone, open at their channel and their DMs."""

    def __init__(self, world: LocalWorld, person: Person) -> None:
        self.world = world
        self.person = person
        self._tabs: dict[int, tuple[simulator.Page, Page]] = {}

    async def open(self, stack: AsyncExitStack, browser: Browser, scale: float) -> None:
        client = Client(self.world, self.person)
        await client.open(stack)
        window = await browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=scale, has_touch=True
        )
        stack.push_async_callback(window.close)
        window.set_default_timeout(120_000)
        for page in client.pages:
            tab = await window.new_page()
            await tab.goto(page.url)
            await tab.wait_for_function("() => window.simcordPreview?.ready")
            self._tabs[page.channel.id] = page, tab

    async def show(self, message: Message) -> Page:
        page, tab = self._tabs[message.channel_id]
        await tab.wait_for_function(_DRAWN, arg=[page.show_alone(message.id), str(message.id)])
        return tab

    async def measure(self, message: Message, shot: Path | None = None) -> Screen:
        """With `shot`, save the screen too, and beside it the whole of a message that is taller."""
        tab = await self.show(message)
        moves = [n for n, each in enumerate(message.controls) if each.custom_id.startswith("move:")]
        sizes = await tab.evaluate(_MEASURE, [str(message.id), max(moves, default=-1)])
        screen = Screen(**sizes, picture_bytes=len(message.picture or b""))
        if shot:
            await tab.screenshot(path=shot)
            room = await tab.locator("#channel-timeline").evaluate("box => box.clientHeight")
            if screen.height > room:
                taller = HEIGHT + screen.height - room + 80
                await tab.set_viewport_size({"width": WIDTH, "height": taller})
                await tab.screenshot(path=shot.with_stem(f"{shot.stem}-whole"))
                await tab.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        return screen


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        raise SystemExit(f"None of {', '.join(BROWSERS)} is on PATH.")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@asynccontextmanager
async def open_phone(browser: Browser, seed: int, scale: float = 1) -> AsyncIterator[Phone]:
    """Ann's phone, on a new server whose bot has seeded secrets and computers that do not think."""
    secret = sha256(f"{seed}".encode()).hexdigest()
    async with AsyncExitStack() as stack:
        settings = bot.Settings(
            data=Path(stack.enter_context(tempfile.TemporaryDirectory())),
            thinking=0,
            requests_per_second=1e9,
            presses_per_second=1e9,
            _env_file=None,
        )
        world = LocalWorld(lambda: bot.build_bot(settings, new_secret=lambda: secret))
        await stack.enter_async_context(world)
        phone = Phone(world, world.person("Ann"))
        await phone.open(stack, browser, scale)
        yield phone
