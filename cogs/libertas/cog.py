"""`/libertas`, with a scorer for people who play with real cards."""

import asyncio

import discord
from discord import app_commands

from cogs.libertas.scorer import fault, score_rack
from cogs.table.cog import GameCog
from cogs.table.refusals import Sorry
from cogs.table.text import escape, quote
from engines.libertas.reading import LONGEST_TEXT, BadRack


class LibertasCog(GameCog):
    @app_commands.command(description="Find the best split of a rack of real cards, and its score")
    @app_commands.describe(
        rack="The cards, such as R4 R5 R6 L, or red 4, red 5, red 6",
        small_scores="Divide every figure by 20",
    )
    async def score(
        self,
        interaction: discord.Interaction,
        rack: app_commands.Range[str, 1, LONGEST_TEXT],
        small_scores: bool = False,
    ) -> None:
        async with self.answering(interaction) as call:
            try:
                lines, total = await asyncio.to_thread(score_rack, rack, small_scores)
            except BadRack as error:
                raise Sorry(fault(error, quote)) from None
            await call.send("\n".join([*map(escape, lines), f"**Total: {total}**"]))
