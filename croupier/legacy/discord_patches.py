"""A released patch to discord.py that the bot does not apply."""

from typing import Any

import discord


def parse_less(client: discord.Client) -> None:
    """Every edit of a board comes back as an event, and every press with its whole message."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def parse_bare_interaction(data: Any) -> None:
        if message := data.get("message"):
            data = data | {"message": message | {"components": [], "embeds": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = parse_bare_interaction
    parsers["MESSAGE_UPDATE"] = lambda data: None
