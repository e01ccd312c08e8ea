"""Discord tells nobody of a departure, so before a round is drawn the bot asks who is there."""

from functools import partial

import discord

from cogs import discord_patches
from cogs.messages.sender import UNKNOWN_MEMBER, Sender
from cogs.request_errors import UNREACHABLE
from referee.admin import members
from referee.referee import Referee
from storage import leagues
from storage.leagues import League


async def withdraw_departed(referee: Referee, sender: Sender, league: League) -> None:
    """If Discord will not say, the rest are taken to be there, and the round goes ahead."""
    check = partial(discord_patches.check_member, sender.client, league.guild_id)
    entrants = await referee.reader.read(leagues.signed_up, league.id)
    for user_id in filter(None, (each.user_id for each in entrants)):
        try:
            await sender.request(partial(check, user_id))
        except UNREACHABLE as error:
            if not (isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER):
                return
            await members.depart(referee, league.guild_id, user_id)
