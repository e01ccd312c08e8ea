"""Libertas (1985) at the table, and its rack scorer on the command line."""

from cogs.game import Game
from cogs.libertas.lesson import FIRST_GAME
from cogs.libertas.presenter import LibertasPresenter
from cogs.libertas.scorer import score
from engines.libertas import ENGINE
from engines.libertas.tactics import TACTICS

GAME = Game(
    ENGINE,
    LibertasPresenter,
    TACTICS,
    cog="cogs.libertas.commands:LibertasCog",
    commands=[score],
    order=4,
    lesson=FIRST_GAME,
)
