"""The kits' seeded random games, by the game's name."""

from croupier.testing import games
from tests.kits import kit_for


def matches(game):
    return games.matches(kit_for(game))


def sample(game, count):
    return games.sample(kit_for(game), count)
