"""How a request to Discord can fail."""

import aiohttp
import discord

# All that a request to Discord can raise without being a bug.
UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


def describe(error: BaseException) -> str:
    """A failed request for the log. A network error's own text can hold a token in an address."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
