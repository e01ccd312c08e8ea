"""Registers the slash commands with Discord when they have changed."""

import json
import logging
from collections.abc import Callable, Coroutine
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from cogs import discord_patches
from cogs.language.commands import CommandTranslator
from cogs.messages.sender import Sender
from referee.referee import Referee

log = logging.getLogger(__name__)

# What the bot notes of itself: a digest of the commands that Discord took, and its last refusal.
SYNCED, REFUSED = "commands", "commands refused"
ENTRY_POINT_LEFT_OUT = 50240


async def sync_if_changed(
    tree: app_commands.CommandTree[Any], referee: Referee, sender: Sender
) -> None:
    """A refusal leaves the commands that Discord already has, and the next start tries again."""
    listing, translator = discord_patches.command_payloads(tree), CommandTranslator()
    synced = [tree.client.application_id, listing, translator.translations(listing)]
    digest, refusal = sha256(json.dumps(synced).encode()).hexdigest(), ""
    if await referee.recall(SYNCED) != digest:
        await tree.set_translator(translator)
        refusal = await _refusal(sender, lambda: _sync(tree))
        if refusal:
            log.error("Discord refused the new commands, so the old ones stay: %s", refusal)
        else:
            await referee.remember(SYNCED, digest)
            log.info("Synced %d commands", len(listing))
    if refusal != (await referee.recall(REFUSED) or ""):
        await referee.remember(REFUSED, refusal)


async def _sync(tree: app_commands.CommandTree[Any]) -> None:
    try:
        await tree.sync()
    except discord.HTTPException as error:
        if error.code != ENTRY_POINT_LEFT_OUT:
            raise
        await discord_patches.sync_beside_entry_point(tree)


async def _refusal(sender: Sender, sync: Callable[[], Coroutine[Any, Any, None]]) -> str:
    """Empty if it worked. An outage is raised, and the whole start is tried again."""
    try:
        await sender.request(sync, paced=False)
    except discord.RateLimited as error:
        return f"too many changes today; it takes more in {error.retry_after / 60:.0f} minutes"
    except discord.HTTPException as error:
        if error.status >= 500:
            raise
        return " ".join(str(error).split())
    return ""
