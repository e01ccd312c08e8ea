"""Libertalia: three campaigns of secret bids for booty, with a crew of thirty powers."""

from engines.libertalia.engine import Libertalia

ENGINE = Libertalia()
