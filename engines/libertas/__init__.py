"""Libertas (1985): take matching flags from a board, and collect them in combinations."""

from engines.libertas.engine import Libertas

ENGINE = Libertas()
