"""Every use of SimCord's private parts, so that an upgrade has one file to mend.

SimCord lets the wall clock fire a bot's short timers, and polls to see whether the bot is idle.
Here time moves only when it is told to, and the bot is idle when nothing of its own can run and
no thread owes it a result. That is quicker, repeatable, and lets people act at the same moment.
"""

import asyncio
import contextvars
import json
import re
import struct
import sys
import time
from collections import deque
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, Protocol, TypeAlias, TypeVar, cast

import discord
import simcord
from aiohttp import web
from simcord import _modal, _runtime, _settlement, actors
from simcord.backend import Backend, serializers
from simcord.backend.models import Interaction, Message
from simcord.http import router
from simcord.preview import (
    Preview,
    _component_projection,
    _markdown,
    _media,
    _messages,
    _pages,
    _queries,
    _snapshot,
)

from demo.typed import Mistyped

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]
Actor: TypeAlias = simcord.MemberActor | simcord.UserHandle
Front: TypeAlias = Callable[[str, str, Any, Json | None, list[Any]], Any]

ANSWER_SECONDS = 3

# The modules whose futures are finished by another thread or process.
_THREADED = frozenset({"asyncio.futures", "aiosqlite.core"})
_BUSY_SECONDS = 60
_PNG = b"\x89PNG"
# Markup whose look depends on who and what there is.
_MENTION = re.compile(r"@|<[#/:a]")
_dispatch = router.dispatch
# Changes to SimCord's scripts: the file, what it says, and what it should say.
_REWRITES = (
    # Half a second between looks for news feels slow in a game.
    ("/session.js", "interval = 500", "interval = 100"),
    # Each font is fetched when a letter needs it. Together they are 30 MB.
    ("/presentation.js", "FONT_REQUIREMENTS.map(", "[].map("),
    # A menu forgets what was picked, as Discord's does, so that it can be picked again.
    (
        "/select-drafts.js",
        'changed) dispatch("select", { control_key: key, values });',
        '(changed || !dropdown.multi)) { dispatch("select", { control_key: key, values });'
        " state.drafts.delete(key); state.selectDrafts.delete(key); localRender(true); }",
    ),
    # A control's name is its `custom_id`, by which a move is told from the rest.
    ("/components.js", "= controlKey;", "= controlKey; button.name = component.custom_id ?? '';"),
    ("/selects.js", "trigger.type =", "trigger.name = component.custom_id; trigger.type ="),
)
# All that page.js may use of SimCord's script.
_BRIDGE = """
const simcord = {
  go: (wish) => dispatch("refresh", { wish }),
  say: (content) => dispatch("send_message", { content }),
  closeCommand: () => commandPicker.exit(),
};
const plainUpdatePickers = updatePickers;
updatePickers = (snapshot) => {
  plainUpdatePickers(snapshot);
  dispatchEvent(new CustomEvent("demo", { detail: snapshot.demo }));
};
"""


class Simulator(simcord.Env):
    """A SimCord whose bot can come and go, and whose requests all pass through `front`."""

    def __init__(self, front: Front) -> None:
        super().__init__(discord.Client(intents=discord.Intents(guilds=True)))
        self.backend = _FrontedBackend(front)
        self.settle_timeout = _BUSY_SECONDS
        self._threaded: set[asyncio.Future[Any]] = set()
        self._latest: Interaction | None = None
        # When live, somebody else keeps the time, and an action ends as soon as it is answered.
        self.live = False
        self._register_dispatch_observer(lambda record: setattr(self, "_latest", record))

    # The bot

    async def launch(self, bot: discord.Client) -> None:
        """Log the bot in, and wait until it is ready."""
        loop = asyncio.get_running_loop()

        def create_future() -> asyncio.Future[Any]:
            future: asyncio.Future[Any] = asyncio.Future(loop=loop)
            if sys._getframe(1).f_globals["__name__"] in _THREADED:
                self._threaded.add(future)
                future.add_done_callback(self._threaded.discard)
            return future

        vars(loop)["create_future"] = create_future
        self.bot = bot
        self.requested_shard_count = None
        if isinstance(bot, discord.AutoShardedClient):
            self.requested_shard_count = bot.shard_count or 1
        _runtime._CLOCK_SCOPE.set(self)
        try:
            await self.start()
        except BaseException:
            # An open database's thread would keep the process from ever exiting.
            await asyncio.gather(bot.close(), return_exceptions=True)
            raise
        vars(loop)["run_in_executor"] = partial(_hand_over, loop)

    async def halt(self) -> None:
        """Close the bot, which SimCord never does, and end whatever it left running."""
        if not self._started:
            return
        try:
            await self.call(self.bot.close())
        finally:
            await self._detach_bot()
            self._started = False
            loop = asyncio.get_running_loop()
            del _runtime._LIVE_LOOPS[loop], vars(loop)["create_future"]

    async def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine as the bot's own work, letting time pass if it sleeps."""
        with self._bot_scope():
            task = asyncio.create_task(work)
        await self.settle()
        limit = self._virtual_time + _BUSY_SECONDS
        while not task.done():
            if (timer := self._next_timer()) > limit:
                task.cancel()
                raise TimeoutError(f"{work} waits for something that never comes")
            await self.advance_time(timer - self._virtual_time)
        return task.result()

    # Time

    async def advance_time(self, seconds: float) -> None:
        """Move the clock, stopping at each of the bot's timers until the bot is idle again."""
        target = self._virtual_time + seconds
        await self.run_timers(seconds)
        self._move_to(target)

    async def run_timers(self, seconds: float) -> None:
        """Like `advance_time`, but leave the clock at the last timer."""
        target = self._virtual_time + seconds
        while (timer := self._next_timer()) <= target:
            self._move_to(timer)
            await self.settle()

    def set_clock(self, now: datetime) -> None:
        """Move the clock forward, and start the timers that are due without waiting for them."""
        self._move_to(self._virtual_time + (now - self.now()).total_seconds())
        if self._started:
            _settlement._run_due_virtual_callbacks(self._settlement_state(), float("inf"))
            _settlement._active_callbacks(self._settlement_state())

    def _move_to(self, elapsed: float) -> None:
        self.backend.clock.elapsed = max(elapsed, self._virtual_time)

    def _next_timer(self) -> float:
        timer = _settlement._next_virtual_timer(self._settlement_state())
        return float("inf") if timer is None else timer

    def _schedule_timer(self, *_: Any) -> None:
        """No timer is given to the wall clock."""

    async def _settle_internal(self, **_: Any) -> None:
        await (self._wait_for_the_answer() if self.live else self._wait_until_idle())

    async def _wait_for_the_answer(self) -> None:
        record, give_up = self._latest, time.perf_counter() + ANSWER_SECONDS
        while record and not record.responded and time.perf_counter() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _wait_until_idle(self) -> None:
        give_up = time.perf_counter() + _BUSY_SECONDS
        quiet_turns = 0
        while self._started and quiet_turns < 2:
            if time.perf_counter() > give_up:
                raise TimeoutError(f"The bot is still busy after {_BUSY_SECONDS} seconds")
            _settlement._run_due_virtual_callbacks(self._settlement_state(), float("inf"))
            await asyncio.sleep(0)
            state = self._settlement_state()
            pending = _settlement._active_callbacks(state)
            if any(call.when is None or call.when <= state.virtual_time for call in pending):
                quiet_turns = 0
            elif self._threaded:
                quiet_turns = 0
                await self._wait_for_a_thread()
            else:
                quiet_turns += 1

    async def _wait_for_a_thread(self) -> None:
        done, _ = await asyncio.wait(self._threaded, timeout=1, return_when="FIRST_COMPLETED")
        # While a person waits on a stalled bot the clock must run, or the bot could never defer.
        if not done and self._latest is not None and not self._latest.responded:
            self._move_to(self._virtual_time + 1)

    # People. SimCord's guard against overlapping actions would forbid a race.

    def _begin_operation(self, label: str) -> None:
        pass

    async def command(self, actor: Actor, channel_id: int, name: str, options: Json) -> Interaction:
        channel = self.channel_handle(actor, channel_id)
        return (await actors._slash(actor, channel, name, options))._interaction

    async def autocomplete(
        self, actor: Actor, channel_id: int, name: str, option: str, typed: str, filled: Json
    ) -> Interaction:
        channel = self.channel_handle(actor, channel_id)
        result = await actors._autocomplete_result(actor, channel, name, option, typed, filled)
        return result._interaction

    async def operate(self, actor: Actor, message: Message, data: Json) -> Interaction:
        """Use a control of `message`, which may be a copy from before an edit."""
        if data["component_type"] == discord.ComponentType.user_select.value:
            data["resolved"] = self._resolved(message, data["values"])
        return (await actors._component_interaction(actor, message, data))._interaction

    def _resolved(self, message: Message, user_ids: list[str]) -> Json:
        guild = self.backend.get_guild(self.backend.get_channel(message.channel_id).guild_id or 0)
        members = {each: guild.members.get(int(each)) for each in user_ids}
        return {
            "users": {u: serializers.user_payload(self.backend.get_user(int(u))) for u in user_ids},
            "members": {
                each: serializers.member_payload(self.backend, guild, member, with_user=False)
                for each, member in members.items()
                if member
            },
        }

    async def submit(self, actor: Actor, shown: Interaction, values: Json) -> Interaction:
        result = await _modal._submit_modal(actor, simcord.InteractionResult(self, shown), values)
        return result._interaction

    def channel_handle(self, actor: Actor, channel_id: int) -> simcord.ChannelHandle:
        guild = getattr(actor, "guild", None)
        return simcord.ChannelHandle(self, guild, self.backend.get_channel(channel_id))

    def forget_pictures(self) -> None:
        """Keep no uploaded picture from now on: a long run's would fill the memory."""
        self.backend.cdn._blobs = _NoPictures(self.backend.cdn._blobs)

    def page(self, actor: Actor, channel_id: int) -> "Page":
        # SimCord allows one page at a time, but only by remembering it here.
        self._preview = None
        channel = self.channel_handle(actor, channel_id)
        return Page(self.preview(channel, viewers=[actor], layout="channel"))


class Client(Protocol):
    """What a page asks of the demo. `commands` are those that the tab's person may use there."""

    def speak(self, accept_language: str) -> None: ...

    def describe(self, person_id: int, channel_id: int, commands: list[Json]) -> Json: ...

    def go(self, person_id: int, channel_id: int, wish: Json) -> tuple[Actor, int]: ...

    def read(self, text: str, commands: list[Json]) -> tuple[Json, Json]: ...


class Page(Preview):
    """A channel in the browser, which can be brought up to date at any moment."""

    def __init__(self, preview: Preview) -> None:
        vars(self).update(vars(preview))
        self._server.preview = self
        self.client: Client | None = None
        self._home = self.channel
        self._most_messages = _pages.HISTORY_WINDOW_SIZE
        # Why each tab's last command did not run.
        self._mistakes: dict[str, str] = {}
        # Text to add to the end of SimCord's own files, by their paths.
        self.additions: dict[str, str] = {}
        self._plain_file = self._server._static
        vars(self._server)["_static"] = self._file
        # For each tab and message: its controls, and the revision that first showed them.
        self._controls: dict[tuple[str, str], tuple[object, int]] = {}
        self._plain_state = self._server._state
        vars(self._server)["_state"] = self._state
        self._last_seen: dict[str, int] = {}
        # The tabs that have just acted, and can do nothing more until they have looked again.
        self._acted: set[str] = set()
        self._news = asyncio.Event()
        self._media_worker = _QuickPictures()
        for module in (_component_projection, _messages, _queries):
            vars(module)["markdown_tokens"] = _markdown_tokens

    def update(self, channel_id: int | None = None) -> None:
        """Redraw the tabs that show a channel, or all of them. The rest look for unread marks."""
        self._advance_presentation_time()
        self._wake()
        for page in tuple(self._pages.values()):
            if page is not self._python and channel_id in (page.channel_id, None):
                self._publish(page, reason="refresh")

    def _wake(self) -> None:
        self._news.set()
        self._news.clear()

    def show_alone(self, actor: Actor, channel_id: int, message_id: int) -> int:
        """Show one message in the newest tab, which is quick. Gives the revision that holds it."""
        tab = next(reversed(self._pages.values()))
        tab.viewer, tab.channel_id, tab.window_end_id = actor, channel_id, message_id
        self._most_messages = 1
        self.update(channel_id)
        return tab.revision

    async def _file(self, request: web.Request) -> web.Response:
        response: web.Response = await self._plain_file(request)
        for path, old, new in _REWRITES:
            if path == request.path and response.text:
                response.text = response.text.replace(old, new)
        if request.path == "/app.js":
            if self.client:
                self.client.speak(request.headers.get("Accept-Language", ""))
            response.text = f"{response.text}{_BRIDGE}"
        if request.path in self.additions:
            response.text = f"{response.text}\n{self.additions[request.path]}"
        return response

    async def _state(self, request: web.Request) -> web.Response:
        """A tab that is up to date waits a while for news, or it would fetch it all over again."""
        page = self._pages.get(request.headers.get("X-Simcord-Context", ""))
        if page is not None:
            if page.id in self._acted:
                self._acted.remove(page.id)
            elif self._last_seen.get(page.id) == page.revision:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), 1)
            self._last_seen[page.id] = page.revision
        response: web.Response = await self._plain_state(request)
        return response

    def _page_payload(self, page: Any) -> Json:
        """A picture with no size makes the page jump as it loads, and that shuts an open menu."""
        payload = super()._page_payload(page)
        for asset_id, shown in payload["assets"].items():
            blob = self._blobs.get(page.assets[asset_id].digest)
            if blob and blob.data.startswith(_PNG):
                shown["displayWidth"], shown["displayHeight"] = struct.unpack(
                    ">II", blob.data[16:24]
                )
        if self.client:
            commands = page.command_catalog["entries"]
            payload["demo"] = self.client.describe(page.viewer.id, page.channel_id, commands)
            payload["demo"]["mistake"] = self._mistakes.get(page.id, "")
        return payload

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        self.channel = self._home
        return super()._open_page(viewer_id, target_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """A tab opens at the end of the channel, not at some message in it."""

    def _publish(self, page: Any, **why: Any) -> None:
        vars(_snapshot)["HISTORY_WINDOW_SIZE"] = self._most_messages
        super()._publish(page, **why)
        self._wake()
        for message in self.env.backend.messages[page.channel_id].values():
            key = (page.id, str(message.id))
            if key not in self._controls or self._controls[key][0] != message.components:
                self._controls[key] = (message.components, page.revision)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> Json:
        # SimCord drops whatever is done just before any update. It finds a control by its place
        # in the message, so only an update to that message's controls is a reason to.
        page, seen = self._pages.get(context_id or ""), body.get("published_revision")
        if page is not None and isinstance(seen, int):
            _, changed = self._controls.get((page.id, str(body.get("target_id"))), (None, 0))
            if changed <= seen:
                body = {**body, "published_revision": page.revision}
        if page is None or self.client is None or self._active_action:
            return await super()._action(context_id, body)
        self._mistakes.pop(page.id, None)
        if isinstance(wish := body.get("wish"), dict):
            page.viewer, page.channel_id = self.client.go(page.viewer.id, page.channel_id, wish)
            page.target_id = page.window_end_id = page.modal = page.modal_handle = None
            self._reset_queries(page)
        # SimCord expects all tabs to be in one channel.
        self.channel = cast(Simulator, self.env).channel_handle(page.viewer, page.channel_id)
        if body.get("kind") == "send_message" and str(body.get("content")).lstrip()[:1] == "/":
            receipt = await self._run_typed(self.client, page, body)
        else:
            receipt = await super()._action(context_id, body)
        self._acted.add(page.id)
        return receipt

    async def _run_typed(self, client: Client, page: Any, body: Mapping[str, Any]) -> Json:
        try:
            command, options = client.read(body["content"], page.command_catalog["entries"])
        except Mistyped as mistake:
            self._mistakes[page.id] = str(mistake)
            self._publish(page, reason="refresh")
            asked = {key: body.get(key) for key in ("request_id", "sequence")}
            return self._reject(page, "command-option-invalid", **asked)
        run = {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }
        return await super()._action(page.id, {**body, **run})


class _QuickPictures(_media.MediaWorker):
    """SimCord starts a Python process to read each file, and a game has a picture at every step."""

    async def validate(self, key: str, blob: bytes, **when: Any) -> _media.MediaInfo:
        if blob.startswith(_PNG):
            return _media._process_media(blob, 0.0)
        return await super().validate(key, blob, **when)


def _markdown_tokens(value: Any, profile: str = "message", *, context: Any = None) -> Any:
    """SimCord parses every message again at every update, which would slow a game as it grows."""
    if value is None or _MENTION.search(str(value)):
        return _markdown.markdown_tokens(value, profile, context=context)
    return json.loads(_parsed(str(value), profile))


@lru_cache(maxsize=4096)
def _parsed(text: str, profile: str) -> str:
    return json.dumps(_markdown.markdown_tokens(text, profile))


def _hand_over(
    loop: asyncio.AbstractEventLoop, executor: Any, work: Callable[..., T], *args: Any
) -> "asyncio.Future[T]":
    """Without SimCord's records of each job, which cost more than most jobs do.

    The context gives the thread the simulated clock.
    """
    return type(loop).run_in_executor(loop, executor, contextvars.copy_context().run, work, *args)


class _NoPictures(dict[str, bytes]):
    def __setitem__(self, url: str, blob: bytes) -> None:
        if not url.endswith((".png", ".webp")):
            super().__setitem__(url, blob)


class _FrontedBackend(Backend):
    def __init__(self, front: Front) -> None:
        super().__init__()
        self.front = front
        # SimCord's own logs would hold every payload for ever.
        self.http_requests = self.transcript = cast(Any, deque(maxlen=0))


def route(
    backend: Backend, method: str, path: str, body: Any, params: Json | None, files: list[Any]
) -> Any:
    """SimCord's own answer to a request."""
    return _dispatch(backend, method, path, json=body, params=params, files=files)


def _through_front(backend: Backend, method: str, path: str, **request: Any) -> Any:
    if not isinstance(backend, _FrontedBackend):
        return _dispatch(backend, method, path, **request)
    files = request.get("files") or []
    return backend.front(method, path, request.get("json"), request.get("params"), files)


router.dispatch = _through_front
