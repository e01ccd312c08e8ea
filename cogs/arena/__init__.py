"""Libertas Arena at the table: its words, its map, and the decks and packs behind them."""

from cogs.arena.lesson import FIRST_GAME
from cogs.arena.presenter import ArenaPresenter
from cogs.game import Game
from engines.arena import ENGINE
from engines.arena.tactics import TACTICS

GAME = Game(
    ENGINE, ArenaPresenter, TACTICS, cog="cogs.arena.commands:ArenaCog", order=5, lesson=FIRST_GAME
)
