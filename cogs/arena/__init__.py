"""Libertas Arena at the table: its words, its map, and the decks and packs behind them."""

from cogs.arena.cog import ArenaCog
from cogs.arena.presenter import ArenaPresenter

PRESENTER = ArenaPresenter
COG = ArenaCog
