"""Libtis: three rounds of area control with the Decktet."""

from engines.libtis.engine import Libtis

ENGINE = Libtis()
