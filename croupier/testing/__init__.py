"""The checks that every game passes, to run under pytest in the game's own tests.

    class TestMyGame(GameSuite):
        kit = Kit(GAME, tables=[(2, {}), (3, {})], conserved=conserved, disguise=disguise)

`GameSuite` is the other suites together.
"""

import pytest

# So that a failed `assert` in these shows its values, as one in a test file does.
pytest.register_assert_rewrite(
    *(
        f"{__name__}.{module}"
        for module in (
            "conformance",
            "games",
            "leaks",
            "lessons",
            "presenters",
            "visits",
            "wording",
        )
    )
)

from croupier.testing.conformance import EngineSuite  # noqa: E402
from croupier.testing.kit import Kit  # noqa: E402
from croupier.testing.leaks import LeakSuite  # noqa: E402
from croupier.testing.lessons import LessonSuite  # noqa: E402
from croupier.testing.on_discord import DiscordSuite  # noqa: E402
from croupier.testing.presenters import PresenterSuite  # noqa: E402

__all__ = [
    "DiscordSuite",
    "EngineSuite",
    "GameSuite",
    "Kit",
    "LeakSuite",
    "LessonSuite",
    "PresenterSuite",
]


class GameSuite(EngineSuite, PresenterSuite, LeakSuite, DiscordSuite, LessonSuite):
    """Every check. Subclass it under a name that begins with `Test`, and set `kit`."""
