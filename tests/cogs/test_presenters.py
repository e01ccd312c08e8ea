from croupier.testing import PresenterSuite
from tests.kits import every_kit


@every_kit
class TestPresenters(PresenterSuite):
    def test_the_credit_says_that_this_version_is_unofficial(self, kit):
        assert "unofficial" in kit.game.presenter.credit
