"""The kit's search for leaks, in each game and in some that are made to leak."""

from dataclasses import dataclass, field, fields, replace

import pytest

from cogs.libtis.presenter import LibtisPresenter
from croupier.testing import LeakSuite
from croupier.testing.leaks import Watcher
from engines.errors import IllegalMove
from engines.events import Event
from engines.libtis.engine import Libtis
from engines.libtis.events import BonusKept, HandDealt
from engines.libtis.view import View
from tests.kits import every_kit, kit_for


@every_kit
class TestLeaks(LeakSuite):
    pass


# Planted leaks, one of each kind


class ShowsBonuses(Libtis):
    def view(self, state, seat):
        return replace(super().view(state, seat), bonuses=tuple(state.bonuses))


class WaitsOnTheBestHand(Libtis):
    def revising(self, state):
        return (state.hands.index(min(state.hands)),)


class SortsOffersByARivalsHand(Libtis):
    def offer(self, state, seat, chosen):
        offer = super().offer(state, seat, chosen)
        backwards = offer and sum(state.hands[seat - 1]) % 2
        return replace(offer, parts=offer.parts[::-1]) if backwards else offer


class SuggestsARivalsCards(Libtis):
    def suggest(self, state, seat, typed):
        return [card.title for card in state.hands[seat - 1]]


class RefusesWithTheHoldersHand(Libtis):
    def check(self, state, seat, move):
        try:
            super().check(state, seat, move)
        except IllegalMove as error:
            if "hand" in error.facts:
                error.facts["hand"] = next((h for h in state.hands if move.card in h), ())
            raise


@dataclass(frozen=True, slots=True)
class SmugglingView(View):
    smuggled: tuple = field(default=(), compare=False)


class Smuggles(Libtis):
    """Its views compare equal, so only what a presenter makes of them can give it away."""

    def view(self, state, seat):
        view = super().view(state, seat)
        return SmugglingView(*(getattr(view, f.name) for f in fields(view)), state.hands[0])


class TintsOnePixel(LibtisPresenter):
    def picture(self, view, chosen=(), offer=None):
        picture = super().picture(view, chosen, offer)
        picture.putpixel((0, 0), (sum(view.smuggled), 0, 0))
        return picture


class DropsAHint(LibtisPresenter):
    def headline(self, view):
        return super().headline(view) + " " * (sum(view.smuggled) % 2)


@dataclass(slots=True)
class Announced(Event):
    what: object


class AnnouncesTheDraft(Libtis):
    def play(self, state, seat, move, chance, events):
        super().play(state, seat, move, chance, events)
        events += [Announced(event.bonus) for event in events if isinstance(event, BonusKept)]


class DealsUnannounced(Libtis):
    """A new hand that no event owns up to, so that undo would let a player peek."""

    def play(self, state, seat, move, chance, events):
        super().play(state, seat, move, chance, events)
        events[:] = [event for event in events if not isinstance(event, HandDealt)]


@pytest.mark.parametrize(
    ("engine", "presenter", "search", "sight"),
    [
        (ShowsBonuses, None, Watcher.disguises, "view"),
        (WaitsOnTheBestHand, None, Watcher.disguises, "waiting"),
        (SortsOffersByARivalsHand, None, Watcher.disguises, "offers"),
        (SuggestsARivalsCards, None, Watcher.disguises, "suggestions"),
        (RefusesWithTheHoldersHand, None, Watcher.disguises, "refusals"),
        (Smuggles, TintsOnePixel, Watcher.disguises, "picture"),
        (Smuggles, DropsAHint, Watcher.disguises, "board"),
        (AnnouncesTheDraft, None, Watcher.secret_choices, "events"),
        (DealsUnannounced, None, Watcher.own_moves, "hand"),
    ],
)
def test_a_planted_leak_is_caught(engine, presenter, search, sight):
    assert sight in search(Watcher(kit_for("libtis"), engine(), presenter), 14)
