"""Go Fish, as the entry point in pyproject.toml names it."""

from croupier import Game

from .presenter import FishPresenter
from .rules import GoFish
from .tactics import FishTactics

ENGINE = GoFish()
GAME = Game(ENGINE, FishPresenter, FishTactics(ENGINE))
