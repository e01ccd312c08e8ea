"""The installed games, with their words and pictures."""

from cogs.game import Game
from cogs.presenter import AnyPresenter
from engines.registry import is_available, rules_for


def game_for(game: str) -> Game:
    found = rules_for(game)
    assert isinstance(found, Game)
    return found


def presenter_for(game: str) -> type[AnyPresenter]:
    return game_for(game).presenter


def title_of(game: str) -> str:
    """Tables and results outlast their game's package, and are still listed."""
    return presenter_for(game).title if is_available(game) else game.capitalize()


def colour_of(game: str) -> int | None:
    return presenter_for(game).colour if is_available(game) else None
