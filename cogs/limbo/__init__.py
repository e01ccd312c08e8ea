"""Limbo at the table: its words and its picture."""

from cogs.game import Game
from cogs.limbo.lesson import FIRST_GAME
from cogs.limbo.presenter import LimboPresenter
from engines.limbo import ENGINE
from engines.limbo.tactics import TACTICS

GAME = Game(ENGINE, LimboPresenter, TACTICS, order=2, lesson=FIRST_GAME)
