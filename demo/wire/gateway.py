"""Discord's gateway over a WebSocket: log in, hear events, resume after a drop."""

import asyncio
import copy
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from aiohttp import WSMsgType, web
from simcord import intents
from simcord.backend import serializers

from demo.obfuscation import obfuscate
from demo.simulator import Json
from demo.wire.site import Site, hang_up

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _REQUEST_MEMBERS = 0, 1, 2, 6, 8
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_BAD_TOKEN, _PRIVILEGED_INTENT = 4004, 4014
_PRIVILEGED = discord.Intents(members=True, presences=True, message_content=True).value
# A session that has missed more events than this cannot be resumed.
_EVENTS_KEPT = 1000


class _Session:
    def __init__(self, name: str, wanted: discord.Intents) -> None:
        self.name = name
        self.intents = wanted
        self.sequence = 0
        self.sent: deque[tuple[int, str]] = deque(maxlen=_EVENTS_KEPT)
        self.outbox: asyncio.Queue[str] | None = None


class Gateway:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._backend = site.platform.backend
        self._backend.subscribers.append(self._hear)
        self._sessions: dict[int, _Session] = {}
        self._connections: dict[int, web.Request] = {}
        self.logins = 0
        self.resumes = 0
        # So many of the next connections are accepted, and closed before the greeting.
        self.ungreeted = 0

    @property
    def connected(self) -> bool:
        live = [session for session in self._sessions.values() if session.outbox is not None]
        return len(live) == self._site.shards

    def drop(self, *, resumable: bool = True) -> None:
        """Cut every connection. Events are kept for the bot's return only if `resumable`."""
        for request in self._connections.values():
            hang_up(request)
        for session in self._sessions.values():
            session.outbox = None
        if not resumable:
            self._sessions.clear()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if self._site.down:
            return hang_up(request)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if self.ungreeted:
            self.ungreeted -= 1
            await socket.close()
            return socket
        outbox: asyncio.Queue[str] = asyncio.Queue()
        outbox.put_nowait(self._frame(_HELLO, {"heartbeat_interval": 41_250}))
        writer = asyncio.create_task(_write(socket, outbox))
        self._connections[id(request)] = request
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT and (code := self._obey(message.json(), outbox)):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            del self._connections[id(request)]
            for session in self._sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    def _obey(self, frame: Json, outbox: asyncio.Queue[str]) -> int | None:
        """Act on what the bot sent, and give the code to close with, if any."""
        op, data = frame["op"], frame["d"]
        if op in (_IDENTIFY, _RESUME) and data["token"] != self._site.token:
            return _BAD_TOKEN
        if op == _IDENTIFY and data["intents"] & _PRIVILEGED:
            return _PRIVILEGED_INTENT
        if op == _HEARTBEAT:
            outbox.put_nowait(self._frame(_HEARTBEAT_ACK, None))
        elif op == _IDENTIFY:
            self._identify(data, outbox)
        elif op == _RESUME:
            self._resume(data, outbox)
        elif op == _REQUEST_MEMBERS:
            self._list_members(data)
        return None

    def _list_members(self, data: Json) -> None:
        if guild := self._backend.guilds.get(int(data["guild_id"])):
            found = filter(None, (guild.members.get(int(each)) for each in data["user_ids"]))
            chunk = {
                "guild_id": str(guild.id),
                "members": [serializers.member_payload(self._backend, guild, m) for m in found],
                "chunk_index": 0,
                "chunk_count": 1,
                "nonce": data["nonce"],
            }
            self._hear("GUILD_MEMBERS_CHUNK", chunk)

    def _identify(self, data: Json, outbox: asyncio.Queue[str]) -> None:
        self.logins += 1
        shard = data.get("shard", [0])[0]
        wanted = discord.Intents.none()
        wanted.value = data["intents"]
        session = self._sessions[shard] = _Session(f"session-{self.logins}", wanted)
        session.outbox = outbox
        guilds = [
            guild
            for guild in self._backend.guilds.values()
            if self._shard_of(guild.id) == shard and guild.id not in self._site.platform.shut_out_of
        ]
        ready = {
            "v": 10,
            "user": serializers.user_payload(self._backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.name,
            "resume_gateway_url": self._site.gateway_url,
            "shard": [shard, self._site.shards],
            "application": {"id": str(self._backend.application_id), "flags": 0},
        }
        self._send(session, "READY", ready)
        for guild in guilds:
            payload = serializers.guild_create_payload(self._backend, guild)
            obfuscate(self._backend, "GUILD_CREATE", payload)
            self._hear("GUILD_CREATE", payload)

    def _resume(self, data: Json, outbox: asyncio.Queue[str]) -> None:
        for session in self._sessions.values():
            if session.name == data["session_id"] and session.sent[0][0] <= data["seq"] + 1:
                self.resumes += 1
                session.outbox = outbox
                for sequence, frame in session.sent:
                    if sequence > data["seq"]:
                        outbox.put_nowait(frame)
                self._send(session, "RESUMED", {})
                return
        outbox.put_nowait(self._frame(_INVALID_SESSION, False))

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        own = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        guild_id = int(payload.get("id" if own else "guild_id") or 0)
        if guild_id in self._site.platform.shut_out_of:
            return
        session = self._sessions.get(self._shard_of(guild_id))
        needed = intents.required_intent(event, payload)
        if session is None or (needed and not getattr(session.intents, needed)):
            return
        bot_id = self._backend.bot_user.id
        shown = dict(payload)
        if event == "GUILD_CREATE":
            intents.prune_guild_create(shown, session.intents, bot_id)
            shown["threads"] = [t for t in shown["threads"] if not t["thread_metadata"]["archived"]]
        elif event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            shown = copy.deepcopy(shown)
            intents.censor_message(shown, bot_id, backend=self._backend)
        self._send(session, event, shown)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._site.shards

    def _send(self, session: _Session, event: str, data: Json) -> None:
        session.sequence += 1
        frame = self._frame(_DISPATCH, data, t=event, s=session.sequence)
        session.sent.append((session.sequence, frame))
        if session.outbox is not None:
            session.outbox.put_nowait(frame)

    def _frame(self, op: int, data: object, **more: object) -> str:
        return self._site.encode({"op": op, "d": data, **more})


async def _write(socket: web.WebSocketResponse, outbox: asyncio.Queue[str]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
