"""Discord's side of every request: SimCord's routes, behind the rules that SimCord lacks."""

import io
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import discord
from simcord.backend import serializers
from simcord.backend.errors import BackendError, invalid_form_body, unknown_message
from simcord.backend.models import Channel

from demo import limits
from demo.messages import Message
from demo.obfuscation import obfuscate
from demo.simulator import Json, Simulator, route

# Discord says only "a few minutes".
NONCE_LIFE = timedelta(minutes=3)

_MESSAGES = re.compile(r"/channels/(\d+)/messages(/\d+)?")


@dataclass(slots=True)
class Request:
    """One request of the bot's, with the message that it made or the error that it met."""

    method: str
    path: str
    body: Any
    at: datetime
    message: Message | None = None
    error: BackendError | None = None

    @property
    def rate_limited(self) -> bool:
        return is_rate_limited(self.path)


def is_rate_limited(path: str) -> bool:
    """Whether a request counts toward the 50 a second. Answers to interactions do not."""
    return not path.startswith(("/interactions/", "/webhooks/"))


class Platform:
    def __init__(self) -> None:
        self.simulator = Simulator(self.request)
        self.backend = self.simulator.backend
        self.backend.bot_user.name = "Croupier"
        # Each is told of every request once it has been answered.
        self.watchers: list[Callable[[Request], None]] = []
        # The error code with which each person's DMs refuse the bot.
        self.closed_dms: dict[int, int] = {}
        # The language of each person's Discord, if not English.
        self.locales: dict[int, str] = {}
        # The servers that have removed the bot, and go on without it.
        self.shut_out_of: set[int] = set()
        # The servers in which Discord takes no files.
        self.uploads_limited: set[int] = set()
        # With Activities enabled, an application has this command, which a sync must keep.
        self.entry_point: Json | None = None
        self._nonces: dict[str, tuple[datetime, int, int]] = {}
        self._limited_tokens: set[str] = set()
        self._active_at: dict[int, datetime] = {}
        # Real seconds from each interaction to its first answer, by the interaction's id.
        self.answer_seconds: dict[int, float] = {}
        self._asked_at: dict[int, float] = {}
        self.backend.subscribers.append(self._hear)

    @property
    def now(self) -> datetime:
        return self.backend.clock.now()

    def request(
        self, method: str, path: str, body: Any, params: Json | None, files: list[Any]
    ) -> Any:
        """Answer with JSON, or raise the `BackendError` that Discord would send."""
        request = Request(method, path, body, self.now)
        try:
            _check_form(request, files)
            answer = self._answer(request, params, files)
            request.message = self._message_in(answer)
        except BackendError as error:
            request.error = error
            raise
        finally:
            for watcher in self.watchers:
                watcher(request)
        return answer

    def archive_idle_threads(self) -> None:
        for guild in self.backend.guilds.values():
            for thread_id in guild.thread_ids:
                self._archive_if_idle(self.backend.channels[thread_id])

    def set_thread(self, thread_id: int, **flags: bool) -> None:
        self._active_at[thread_id] = self.now
        self.backend.edit_channel(thread_id, {}, thread_metadata=flags)

    def remove_bot(self, guild_id: int) -> None:
        self.backend.emit("GUILD_DELETE", {"id": str(guild_id)})
        self.shut_out_of.add(guild_id)

    def invite_bot(self, guild_id: int) -> None:
        self.shut_out_of.remove(guild_id)
        guild = serializers.guild_create_payload(self.backend, self.backend.get_guild(guild_id))
        # Its absence is how Discord tells a new server from one that is back from an outage.
        guild.pop("unavailable", None)
        self.backend.emit("GUILD_CREATE", guild)

    def _hear(self, event: str, payload: Any) -> None:
        obfuscate(self.backend, event, payload)
        if event == "INTERACTION_CREATE":
            self._asked_at[int(payload["id"])] = time.perf_counter()
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user_id, payload["locale"])
            payload["attachment_size_limit"] = limits.MAX_FILE_BYTES
            if int(payload.get("guild_id") or 0) in self.uploads_limited:
                self._limited_tokens.add(payload["token"])
        elif event == "MESSAGE_CREATE":
            self._active_at[int(payload["channel_id"])] = self.now

    def _answer(self, request: Request, params: Json | None, files: list[Any]) -> Any:
        nonce = None
        if self.shut_out_of:
            self._keep_out(request)
        if files and self.uploads_limited:
            self._refuse_uploads(request.path.split("/"))
        if self.entry_point and request.path.endswith("/commands"):
            return self._commands(request, self.entry_point)
        if found := _MESSAGES.fullmatch(request.path):
            channel = self.backend.get_channel(int(found[1]))
            if request.method == "POST":
                nonce = request.body.get("enforce_nonce") and request.body.get("nonce")
                if first := self._first_sent_with(nonce):
                    return first
            if request.method in ("POST", "PATCH"):
                self._admit(request, channel, files)
        answer = route(self.backend, request.method, request.path, request.body, params, files)
        if request.path == "/users/@me/guilds":
            answer = [guild for guild in answer if int(guild["id"]) not in self.shut_out_of]
        if nonce:
            self._nonces[str(nonce)] = (self.now, channel.id, int(answer["id"]))
        if request.path.startswith("/interactions/"):
            asked = int(request.path.split("/")[2])
            self.answer_seconds[asked] = time.perf_counter() - self._asked_at.pop(asked)
        return answer

    def _refuse_uploads(self, path: list[str]) -> None:
        if path[1] == "channels":
            limited = self.backend.get_channel(int(path[2])).guild_id in self.uploads_limited
        else:
            limited = path[3] in self._limited_tokens
        if limited:
            raise BackendError(403, 400001, "Access to file uploads has been limited")

    def _commands(self, request: Request, entry_point: Json) -> Any:
        body = request.body
        if request.method == "PUT":
            if entry_point["id"] not in (command.get("id") for command in body):
                raise BackendError(400, 50240, "You cannot remove this app's Entry Point command")
            body = [command for command in body if command.get("id") != entry_point["id"]]
        return [*route(self.backend, request.method, request.path, body, None, []), entry_point]

    def _keep_out(self, request: Request) -> None:
        kind, _, rest = request.path[1:].partition("/")
        if kind == "guilds" and int(rest.split("/")[0]) in self.shut_out_of:
            raise BackendError(404, 10004, "Unknown Guild")
        if kind != "channels":
            return
        channel = self.backend.get_channel(int(rest.split("/")[0]))
        if channel.guild_id in self.shut_out_of:
            raise BackendError(403, 50001, "Missing Access")
        if channel.guild_id is None and request.method == "POST":
            guilds = self.backend.guilds.values()
            if {g.id for g in guilds if channel.recipient_ids[0] in g.members} <= self.shut_out_of:
                raise BackendError(403, 50278, "No server in common with this user")

    def _first_sent_with(self, nonce: object) -> Any:
        while self._nonces:
            oldest = next(iter(self._nonces))
            if self.now - self._nonces[oldest][0] < NONCE_LIFE:
                break
            del self._nonces[oldest]
        if str(nonce) not in self._nonces:
            return None
        _, channel_id, message_id = self._nonces[str(nonce)]
        if channel_id not in self.backend.channels:
            raise unknown_message()
        return route(
            self.backend, "GET", f"/channels/{channel_id}/messages/{message_id}", None, None, []
        )

    def _admit(self, request: Request, channel: Channel, files: list[Any]) -> None:
        """Refuse a message or an edit that this channel would not take."""
        if channel.guild_id is None:
            code = self.closed_dms.get(channel.recipient_ids[0])
            if code and request.method == "POST":
                raise BackendError(403, code, "Cannot send messages to this user")
            return
        needs = ["embed_links"] * bool(request.body.get("embeds")) + ["attach_files"] * bool(files)
        needs += ["connect"] * (channel.type == discord.ChannelType.voice.value)
        bot_id = self.backend.bot_user.id
        self.backend.require_permissions(channel.guild_id, bot_id, channel.id, *needs)
        if (thread := channel.thread_metadata) is None:
            return
        self._archive_if_idle(channel)
        if thread.archived and request.method == "PATCH":
            raise BackendError(400, 50083, "Thread is archived")
        granted = self.backend.compute_permissions(channel.guild_id, bot_id, channel.id)
        if thread.locked and not discord.Permissions(granted).manage_threads:
            raise BackendError(403, 160005, "Thread is locked")
        if thread.archived:
            self.set_thread(channel.id, archived=False)

    def _archive_if_idle(self, channel: Channel) -> None:
        thread = channel.thread_metadata
        if thread is None or thread.archived:
            return
        active = self._active_at.get(channel.id) or datetime.fromisoformat(thread.create_timestamp)
        if self.now - active >= timedelta(minutes=thread.auto_archive_duration):
            self.set_thread(channel.id, archived=True)

    def _message_in(self, answer: Any) -> Message | None:
        if not isinstance(answer, dict):
            return None
        shown = answer.get("resource", {}).get("message", answer)
        if "author" not in shown:
            return None
        stored = self.backend.get_message(int(shown["channel_id"]), int(shown["id"]))
        return Message(self.backend, stored)


def _check_form(request: Request, files: list[Any]) -> None:
    sizes = [_size(file.fp) for file in files]
    if sum(sizes) > limits.MAX_REQUEST_BYTES or max(sizes, default=0) > limits.MAX_FILE_BYTES:
        raise BackendError(413, 40005, "Request entity too large")
    if isinstance(request.body, dict):
        body = request.body
        if request.path.endswith("/callback"):
            # discord.py puts the list of files beside the message, not in it.
            body = {"attachments": body.get("attachments"), **(body.get("data") or {})}
        for breach in limits.breaches(body):
            raise invalid_form_body(breach)


def _size(file: io.BufferedIOBase) -> int:
    start = file.tell()
    size = file.seek(0, io.SEEK_END) - start
    file.seek(start)
    return size
