"""Discord's REST API over HTTP, with its rate limits and its bad days."""

import asyncio
import io
import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from fnmatch import fnmatchcase
from math import inf
from typing import Any

import discord
from aiohttp import BodyPartReader, web
from simcord.backend import serializers
from simcord.backend.errors import BackendError

from demo.platform import is_rate_limited
from demo.wire.rates import RateLimits, TooFast
from demo.wire.site import Site, hang_up

# In bytes: about what a request's headers take, and what one sends before another has a turn.
_HEADERS, _SLICE = 400, 4096
_MESSAGE = re.compile(r"/channels/\d+/messages/(\d+)")


class Fault(Enum):
    TOO_FAST = 429
    BROKEN = 500
    UNAVAILABLE = 503
    # The connection is cut before the request is carried out.
    RESET = auto()
    # No answer, and nothing done, until `release` cuts the connection.
    HANG = auto()
    # The request is carried out, and then the connection is cut.
    LOST_ANSWER = auto()


@dataclass(slots=True)
class _Planned:
    fault: Fault
    method: str
    path: str
    times: int


class Rest:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._platform = site.platform
        self.limits: RateLimits | None = RateLimits()
        # Seconds for a round trip, half of them each way.
        self.latency = 0.0
        # Bytes a second that the bot's line carries, shared by its requests; and those sent so far.
        self.uplink: float | None = None
        self.uploaded = 0
        self._line = asyncio.Lock()
        # Given a request's method and path, picks its fault, if any.
        self.trouble: Callable[[str, str], Fault | None] = lambda method, path: None
        self.faults: Counter[Fault] = Counter()
        self._planned: list[_Planned] = []
        self._released = asyncio.Event()

    def inject(self, fault: Fault, method: str = "*", path: str = "*", times: int = 1) -> None:
        """The next requests that match these patterns meet this fault."""
        self._planned.append(_Planned(fault, method, path, times))

    def release(self) -> None:
        """Cut every request that hangs."""
        self._released.set()
        self._released = asyncio.Event()

    async def handle(self, request: web.Request) -> web.Response:
        path = f"/{request.match_info['path']}"
        try:
            body, files = await _read(request)
        except ConnectionError:
            return hang_up(request)
        await self._upload(_HEADERS + request.content.total_bytes)
        await self._travel()
        if self._site.down:
            return hang_up(request)
        fault = self._fault_for(request.method, path)
        if fault is Fault.HANG:
            await self._released.wait()
        if fault in (Fault.HANG, Fault.RESET):
            return hang_up(request)
        response = self._respond(request, path, body, files, fault)
        await self._travel()
        return hang_up(request) if fault is Fault.LOST_ANSWER else response

    async def _upload(self, size: int) -> None:
        self.uploaded += size
        for sent in range(0, size, _SLICE) if self.uplink else ():
            async with self._line:
                await asyncio.sleep(min(_SLICE, size - sent) / (self.uplink or inf))

    async def _travel(self) -> None:
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    def _fault_for(self, method: str, path: str) -> Fault | None:
        for plan in self._planned:
            if plan.times and fnmatchcase(method, plan.method) and fnmatchcase(path, plan.path):
                plan.times -= 1
                fault: Fault | None = plan.fault
                break
        else:
            fault = self.trouble(method, path)
        if fault:
            self.faults[fault] += 1
        return fault

    def _respond(
        self, request: web.Request, path: str, body: Any, files: list[Any], fault: Fault | None
    ) -> web.Response:
        self._site.keep_time()
        headers: dict[str, str] = {}
        try:
            if fault is Fault.TOO_FAST:
                raise TooFast(0.25, "shared", {})
            if fault in (Fault.BROKEN, Fault.UNAVAILABLE):
                raise BackendError(fault.value, 0, "Discord is having trouble")
            if is_rate_limited(path):
                headers = self._admit(request, path)
            answer = self._answer(request.method, path, body, dict(request.query), files)
        except TooFast as refusal:
            return self._json(429, refusal.body, refusal.headers)
        except BackendError as error:
            return self._json(error.status, error.to_json(), headers)
        if answer is None:
            return web.Response(status=204, headers=headers)
        return self._json(200, answer, headers)

    def _admit(self, request: web.Request, path: str) -> dict[str, str]:
        if request.headers.get("Authorization") != f"Bot {self._site.token}":
            raise BackendError(401, 0, "401: Unauthorized")
        if self.limits is None:
            return {}
        old_edit = False
        if request.method == "PATCH" and (message := _MESSAGE.fullmatch(path)):
            age = self._platform.now - discord.utils.snowflake_time(int(message[1]))
            old_edit = age > timedelta(hours=1)
        return self.limits.admit(request.method, path, old_edit=old_edit)

    def _answer(self, method: str, path: str, body: Any, query: Any, files: list[Any]) -> Any:
        if (method, path) == ("GET", "/users/@me"):
            return serializers.user_payload(self._platform.backend.bot_user)
        if (method, path) == ("GET", "/gateway/bot"):
            logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            site = self._site
            return {"url": site.gateway_url, "shards": site.shards, "session_start_limit": logins}
        return self._platform.request(method, path, body, query, files)

    def _json(self, status: int, payload: Any, headers: dict[str, str]) -> web.Response:
        # As bytes, because discord.py does not take JSON whose type names a charset.
        body = self._site.encode(payload).encode()
        return web.Response(
            status=status, body=body, content_type="application/json", headers=headers
        )


async def _read(request: web.Request) -> tuple[Any, list[discord.File]]:
    if request.content_type == "application/x-www-form-urlencoded":
        return json.loads(str((await request.post())["payload_json"])), []
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), []
    body: Any = {}
    files = []
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files.append(discord.File(io.BytesIO(await part.read()), part.filename))
    listed = body.get("attachments") or body.get("data", {}).get("attachments") or ()
    descriptions = {file.get("filename"): file.get("description") for file in listed}
    for file in files:
        file.description = descriptions.get(file.filename)
    return body, files
