"""SimCord's browser page, made to follow a live game and to serve several people and places."""

import asyncio
import json
import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

from aiohttp import web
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

from demo.simulator.actors import Actor, Json, channel_handle
from demo.typed import Mistyped

_PNG = b"\x89PNG"
# Markup whose look depends on who and what there is.
_MENTION = re.compile(r"@|<[#/:a]")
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
        self.channel = channel_handle(self.env, page.viewer, page.channel_id)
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
