"""Libertalia at the table: its words and its picture."""

from cogs.game import Game
from cogs.libertalia.lesson import FIRST_GAME
from cogs.libertalia.presenter import LibertaliaPresenter
from engines.libertalia import ENGINE
from engines.libertalia.tactics import TACTICS

GAME = Game(ENGINE, LibertaliaPresenter, TACTICS, order=3, lesson=FIRST_GAME)
