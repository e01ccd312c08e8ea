"""What the REST routes and the gateway share: an address, a token, a clock, and being down."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from aiohttp import web
from simcord.backend.cdn import CDN_BASE

from demo.platform import Platform


class Site:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.url = ""
        self.token = "simulated.bot.token"
        self.shards = 1
        self.down = False
        # How far Discord's clock is ahead of this machine's.
        self.ahead = timedelta()

    @property
    def gateway_url(self) -> str:
        return f"{self.url.replace('http', 'ws', 1)}/gateway"

    def keep_time(self) -> None:
        self.platform.simulator.set_clock(datetime.now(UTC) + self.ahead)

    def encode(self, payload: Any) -> str:
        """JSON in which files have addresses on this site."""
        return json.dumps(payload).replace(CDN_BASE, f"{self.url}/cdn")

    async def download(self, request: web.Request) -> web.Response:
        blob = self.platform.backend.cdn.get(f"{CDN_BASE}/{request.match_info['file']}")
        return web.Response(status=404) if blob is None else web.Response(body=blob)


def hang_up(request: web.Request) -> web.Response:
    """Cut the connection. The response is for aiohttp's sake, and reaches nobody."""
    if request.transport is not None:
        request.transport.abort()
    return web.Response(status=500)
