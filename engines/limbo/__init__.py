"""Limbo: play the lowest card to take a foe, and end with the fewest in your corner."""

from engines.limbo.engine import Limbo

ENGINE = Limbo()
