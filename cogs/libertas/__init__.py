"""Libertas (1985) on Discord, and its rack scorer on the command line."""

from cogs.libertas.cog import LibertasCog
from cogs.libertas.presenter import LibertasPresenter
from cogs.libertas.scorer import score

PRESENTER = LibertasPresenter
COG = LibertasCog
CONSOLE = [score]
