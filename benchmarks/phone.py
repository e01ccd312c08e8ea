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

_NO_HISTORY = ".history-button, #welcome, #guidance { display: none !important; }"
_DRAWN = """([revision, id]) => {
  const message = document.querySelector(`#channel-message-list > [data-message-id="${id}"]`);
  return simcordPreview.ready && simcordPreview.publishedRevision >= revision && message
    && [...message.querySelectorAll("img.embed-image")].every((image) => image.naturalWidth);
}"""
_MEASURE = """async ([id, lastMove]) => {
  // Laying the page out asks for the fonts that it needs.
  document.body.getBoundingClientRect();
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


@dataclass(frozen=True, slots=True)
class Phone:
    """One person's phone, which shows one message at a time."""

    world: LocalWorld
    person: Person
    page: simulator.Page
    tab: Page

    async def show(self, message: Message) -> None:
        actor = self.person.member
        if message.channel_id == self.person.dms.id:
            actor = actor.user
        revision = self.page.show_alone(actor, message.channel_id, message.id)
        await self.tab.wait_for_function(_DRAWN, arg=[revision, str(message.id)])

    async def measure(self, message: Message, shot: Path | None = None) -> Screen:
        """With `shot`, save the screen too, and beside it the whole of a message that is taller."""
        await self.show(message)
        moves = [n for n, each in enumerate(message.controls) if each.custom_id.startswith("move:")]
        sizes = await self.tab.evaluate(_MEASURE, [str(message.id), max(moves, default=-1)])
        screen = Screen(**sizes, picture_bytes=len(message.picture or b""))
        if shot:
            await self.tab.screenshot(path=shot)
            room = await self.tab.locator("#channel-timeline").evaluate("box => box.clientHeight")
            if screen.height > room:
                shot.with_stem(f"{shot.stem}-whole").write_bytes(await self.photograph(message))
        return screen

    async def photograph(self, message: Message) -> bytes:
        """A PNG of the whole message and nothing else."""
        height = (await self.measure(message)).height
        await self.tab.set_viewport_size({"width": WIDTH, "height": HEIGHT + height})
        await self.tab.wait_for_function(
            "least => simcordPreview.ready && simcordPreview.geometry.app.height > least",
            arg=HEIGHT,
        )
        top = await self.tab.locator("article.channel-message").evaluate(
            "message => message.getBoundingClientRect().top"
        )
        clip = {"x": 0, "y": top - 6, "width": WIDTH, "height": height + 12}
        shot = await self.tab.screenshot(clip=clip)
        await self.tab.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        await self.tab.wait_for_function(
            "most => simcordPreview.ready && simcordPreview.geometry.app.height < most", arg=HEIGHT
        )
        return shot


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
        ann = world.person("Ann")
        client = Client(world, ann)
        await client.open(stack)
        client.pages[0].additions["/preview.css"] += _NO_HISTORY
        window = await browser.new_context(
            viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=scale, has_touch=True
        )
        stack.push_async_callback(window.close)
        window.set_default_timeout(120_000)
        tab = await window.new_page()
        await tab.goto(client.pages[0].url)
        await tab.wait_for_function("() => window.simcordPreview?.ready")
        yield Phone(world, ann, client.pages[0], tab)
