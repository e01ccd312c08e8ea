"""Go Fish, as the entry point in pyproject.toml names it."""

from croupier import N_, Game, Lesson, LessonStep

from .presenter import FishPresenter
from .rules import GoFish
from .tactics import FishTactics

_ASK = LessonStep(
    N_("Four of a rank make a book. You hold three 8s, so ask Bolt for the last."),
    move="8 from 2",
    praise=N_("That is a book. Whenever you get what you asked for, you ask again."),
    nudge=N_("An 8 would complete your book."),
)
_CLOSING = N_("The most books win. Beware: each ask tells everyone a rank that you hold.")
LESSON = Lesson(2, "fish 14", [_ASK], _CLOSING, options={"short": True})

ENGINE = GoFish()
GAME = Game(ENGINE, FishPresenter, FishTactics(ENGINE), lesson=LESSON)
