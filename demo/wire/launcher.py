"""`python -m demo.wire.launcher URL SECONDS_AHEAD MODULE:FUNCTION [ARGS]`

Points discord.py at a simulated Discord, and then runs a bot's entry point as it is.
"""

import pkgutil
import signal
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord
import yarl

# On this signal, which does nothing by default, the clock is set by the seconds in this file.
SET_CLOCK, CLOCK_FILE = signal.SIGURG, "clock"


def _put_clock_ahead(seconds: str) -> None:
    ahead = timedelta(seconds=float(seconds))
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead


def main() -> None:
    url, ahead, entry_point, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    _put_clock_ahead(ahead)
    signal.signal(SET_CLOCK, lambda *_: _put_clock_ahead(Path(CLOCK_FILE).read_text()))
    sys.argv = ["croupier", *arguments]
    sys.exit(pkgutil.resolve_name(entry_point)())


if __name__ == "__main__":
    main()
