"""`python -m demo.wire.launcher URL SECONDS_AHEAD MODULE:FUNCTION [ARGS]`

Points discord.py at a simulated Discord, and then runs a bot's entry point as it is.
"""

import pkgutil
import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl


def main() -> None:
    url, ahead, entry_point, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    if skipped := timedelta(seconds=float(ahead)):
        discord.utils.utcnow = lambda: datetime.now(UTC) + skipped
    sys.argv = ["croupier", *arguments]
    sys.exit(pkgutil.resolve_name(entry_point)())


if __name__ == "__main__":
    main()
