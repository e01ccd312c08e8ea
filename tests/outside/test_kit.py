"""The kit passes a game with nothing optional, and fails the example once it has a fault."""

import runpy
from dataclasses import replace
from importlib import import_module

import pytest

from croupier import Section
from croupier.testing import GameSuite, Kit
from tests.outside import bare
from tests.outside.installing import EXAMPLE, declare, installed

SUITE = GameSuite()


def counted_fairly(state):
    assert 0 <= state.total <= bare.GOAL + 1


class TestABareGame(GameSuite):
    kit = Kit(bare.GAME, [(2, {})], counted_fairly, fewest_refusals=0)

    @pytest.fixture(autouse=True)
    def _installed(self, tmp_path):
        declare(tmp_path, "race", "race", "tests.outside.bare:GAME")
        with installed(tmp_path):
            yield


@pytest.fixture
def kit(gofish):
    return runpy.run_path(EXAMPLE / "tests" / "test_gofish.py")["TestGoFish"].kit


def test_a_view_that_shows_a_hand_is_caught(kit, monkeypatch):
    honest = type(kit.engine).view

    def view(self, state, seat):
        return replace(honest(self, state, seat), hand=sorted(state.hands[seat or 0]))

    monkeypatch.setattr(type(kit.engine), "view", view)
    with pytest.raises(AssertionError, match="A secret shows in the view, to a spectator"):
        SUITE.test_other_secrets_look_the_same(kit)


def test_a_page_that_shows_the_pond_is_caught(kit, monkeypatch, tmp_path, caplog):
    """The view is sound, and the presenter gets the secret behind its back."""
    honest, ponds = type(kit.engine).view, {}

    def view(self, state, seat):
        shown = honest(self, state, seat)
        ponds[id(shown)] = state.pond[-3:]
        return shown

    def summary(self, view):
        return [Section("Next", str(ponds[id(view)]))]

    monkeypatch.setattr(type(kit.engine), "view", view)
    monkeypatch.setattr(kit.game.presenter, "summary", summary)
    with pytest.raises(AssertionError, match="A secret shows in the board") as caught:
        SUITE.test_other_secrets_look_the_same(kit)
    assert "in the view" not in str(caught.value)
    with pytest.raises(AssertionError, match="A secret shows in the channel"):
        SUITE.test_other_secrets_send_the_viewer_the_same(kit, True, tmp_path, caplog)


def test_a_page_that_fails_only_in_the_bot_is_caught(kit, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(kit.game.presenter, "board_text", lambda self, view: 1 / 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        SUITE.test_other_secrets_send_the_viewer_the_same(kit, True, tmp_path, caplog)


def test_an_illegal_move_that_is_accepted_is_caught(kit, monkeypatch):
    rules = import_module("gofish.rules")

    def check(self, state, seat, move):
        if move.rival not in rules.rivals(state, seat):
            raise rules.IllegalMove(rules.Reason.NOT_A_RIVAL)

    monkeypatch.setattr(rules.GoFish, "check", check)
    with pytest.raises(AssertionError, match="`check` and `offer` disagree"):
        SUITE.test_any_other_move_is_refused_and_changes_nothing(kit)


def test_a_name_that_is_not_escaped_is_caught(kit, monkeypatch):
    monkeypatch.setattr(kit.game.presenter, "tell", lambda self, event: self.names.plain[0])
    with pytest.raises(AssertionError, match=r"Markdown takes `names\[seat\]`"):
        SUITE.test_every_event_and_story_can_be_told(kit)


def test_a_game_with_secrets_cannot_go_without_a_disguise(kit):
    with pytest.raises(AssertionError, match="needs a `disguise`"):
        SUITE.test_other_secrets_look_the_same(replace(kit, disguise=None))
