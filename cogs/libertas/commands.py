"""`/libertas`, with a scorer for people who play with real cards."""

import asyncio

import discord
from discord import app_commands

from cogs.language.errors import WordedRefusal
from cogs.language.text import escape, quote
from cogs.language.translation import _
from cogs.libertas.scorer import fault, score_rack
from cogs.libertas.words import VOCABULARY
from cogs.table.game_cog import GameCog
from engines.libertas.reading import LONGEST_TEXT, BadRack


class LibertasCog(GameCog):
    @app_commands.command(description="Find the best split of a rack of real cards, and its score")
    @app_commands.describe(
        rack="The cards, such as R4 R5 R6 L, or playing cards: 4H 5H 6H QS",
        small_scores="Divide every figure by 20",
    )
    async def score(
        self,
        interaction: discord.Interaction,
        rack: app_commands.Range[str, 1, LONGEST_TEXT],
        small_scores: bool = False,
    ) -> None:
        async with self.answering(interaction) as call:
            faults = []
            for english in VOCABULARY.readings(rack):
                try:
                    lines, total = await asyncio.to_thread(score_rack, english, small_scores)
                    break
                except BadRack as error:
                    faults.append(fault(error, quote, english))
            else:
                raise WordedRefusal(faults[0])
            await call.send(
                "\n".join([*map(escape, lines), _("**Total: {points}**").format(points=total)])
            )
