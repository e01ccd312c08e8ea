"""After a deliberate change of rules, `RECORD_PLAYTHROUGHS=1` rewrites the playthroughs."""

from croupier.testing import EngineSuite
from engines.registry import game_names
from tests.kits import GAMES, every_kit


def test_every_game_has_a_kit():
    assert set(GAMES) == set(game_names())


@every_kit
class TestEngines(EngineSuite):
    def test_the_game_has_orders_and_secrets_for_the_suites_to_check(self, kit):
        assert kit.game.has_orders
        assert kit.disguise
