"""A bot that does whatever a test tells it to, for testing the simulated Discord itself."""

import discord
from discord import app_commands


class Toy(discord.AutoShardedClient):
    """`/go`, its autocomplete and every control all call `self.handle(interaction)`."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)
        self.handle = None

        @self.tree.command(description="Do as the test says")
        async def go(interaction: discord.Interaction, word: str = ""):
            await self.handle(interaction)

        @go.autocomplete("word")
        async def suggest(interaction: discord.Interaction, typed: str):
            return await self.handle(interaction)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await self.handle(interaction)


def view(*items):
    controls = discord.ui.View()
    for item in items:
        controls.add_item(item)
    controls.stop()
    return controls


def button(label, **more):
    return discord.ui.Button(label=label, custom_id=label, **more)
