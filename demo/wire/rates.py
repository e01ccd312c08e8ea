"""Discord's rate limits, and the headers that announce them."""

import re
import time
from collections import Counter
from dataclasses import dataclass

from demo.simulator import Json

GLOBAL = (50, 1.0)
# Discord documents none of these figures. They are what its users report.
PER_CHANNEL = (5, 5.0)
OLD_EDITS = (3, 20.0)
THREADS = (50, 300.0)

_IDS = re.compile(r"\d+")


class TooFast(Exception):
    """A 429. Without `Via`, discord.py would take it for a ban."""

    def __init__(self, wait: float, scope: str, headers: dict[str, str], code: int = 0) -> None:
        wait = round(wait + 0.001, 3)
        is_global = scope == "global"
        self.body: Json = {
            "message": "You are being rate limited.",
            "retry_after": wait,
            "global": is_global,
            "code": code,
        }
        self.headers = {
            **headers,
            **({"X-RateLimit-Global": "true"} if is_global else {}),
            "Retry-After": str(int(wait) + 1),
            "X-RateLimit-Scope": scope,
            "Via": "1.1 google",
        }


@dataclass(slots=True)
class _Window:
    """So many requests, counted from the first of them."""

    limit: int
    seconds: float
    used: int = 0
    ends: float = 0.0

    def take(self, now: float) -> bool:
        if now >= self.ends:
            self.used, self.ends = 0, now + self.seconds
        self.used += 1
        return self.used <= self.limit


class RateLimits:
    def __init__(self) -> None:
        # 429s sent, by the limit that was met: "global", "channel" or "old edits".
        self.refused: Counter[str] = Counter()
        self._global = _Window(*GLOBAL)
        self._windows: dict[tuple[str, str], _Window] = {}

    def admit(self, method: str, path: str, *, old_edit: bool) -> dict[str, str]:
        """Count a request and give its headers, or raise `TooFast`."""
        now = time.perf_counter()
        if not self._global.take(now):
            self.refused["global"] += 1
            raise TooFast(self._global.ends - now, "global", {})
        if not path.startswith("/channels/"):
            return _headers(_bucket(method, path), self._global, now)
        bucket, channel = _bucket(method, path), path.split("/")[2]
        allowance = THREADS if path.endswith("/threads") else PER_CHANNEL
        window = self._windows.setdefault((bucket, channel), _Window(*allowance))
        admitted = window.take(now)
        headers = _headers(bucket, window, now)
        if not admitted:
            self.refused["channel"] += 1
            raise TooFast(window.ends - now, "user", headers)
        if old_edit:
            window = self._windows.setdefault(("old edits", channel), _Window(*OLD_EDITS))
            if not window.take(now):
                self.refused["old edits"] += 1
                raise TooFast(window.ends - now, "shared", headers, code=30046)
        return headers


def _bucket(method: str, path: str) -> str:
    return method + _IDS.sub("id", path)


def _headers(bucket: str, window: _Window, now: float) -> dict[str, str]:
    left = window.ends - now + 0.001
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(window.limit),
        "X-RateLimit-Remaining": str(max(0, window.limit - window.used)),
        "X-RateLimit-Reset": f"{time.time() + left:.3f}",
        "X-RateLimit-Reset-After": f"{left:.3f}",
    }
