"""Libtis at the table: its words and its picture."""

from cogs.game import Game
from cogs.libtis.lesson import FIRST_GAME
from cogs.libtis.presenter import LibtisPresenter
from engines.libtis import ENGINE
from engines.libtis.tactics import TACTICS

GAME = Game(ENGINE, LibtisPresenter, TACTICS, order=1, lesson=FIRST_GAME)
