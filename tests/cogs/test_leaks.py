"""Change what a viewer may not know, and all that the viewer is shown must stay the same."""

from dataclasses import dataclass, field, fields, replace
from random import Random
from zlib import crc32

import pytest

from cogs.language.text import Names
from cogs.libtis import PRESENTER as LIBTIS_PRESENTER
from engines.chance import KeyedChance, QuickChance
from engines.errors import BrokenRule, IllegalMove, Refusal
from engines.events import Event
from engines.libtis.engine import Libtis
from engines.libtis.events import BonusKept, HandDealt
from engines.libtis.view import View
from engines.registry import engine_for, game_names
from tests.cogs.presenting import attempts, judge, presenter_type
from tests.games import descend, matches, sample
from tests.kits import kit_for

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")
# Drawing is slow, so one position in this many has its pictures compared.
PICTURE_EVERY = 6


class Watcher:
    """Looks for leaks in a game, as played by an engine and shown by a presenter."""

    def __init__(self, game, engine=None, presenter=None):
        self.game = game
        self.kit = kit_for(game)
        self.engine = engine or engine_for(game)
        self.presenter_type = presenter or presenter_type(game)
        self.leaks = {}
        self.comparisons = 0

    def compare(self, step, viewer, worlds, pictures=False):
        """Note every way in which two (state, events) look different to the viewer."""
        one, other = (dict(self.sights(step, viewer, *world, pictures)) for world in worlds)
        self.comparisons += 1
        for sight in one.keys() | other.keys():
            if one.get(sight) != other.get(sight):
                self.leaks.setdefault(sight, (step, viewer, one.get(sight), other.get(sight)))

    def sights(self, step, viewer, state, events, pictures):
        engine = self.engine
        shown = self.presenter_type(step.match.options, Names(NAMES[: step.match.players]))
        view = engine.view(state, viewer)
        waiting = engine.waiting(state)
        visible = [event for event in events if event.seen_by(viewer)]
        yield "view", view
        yield "waiting", (waiting, engine.revising(state))
        yield "events", visible
        yield "log", [shown.tell(event) for event in visible]
        yield "board", (shown.headline(view), shown.summary(view), shown.board_text(view))
        yield "awaited", shown.awaited_for(view)
        # A move played at once shows by its timing that the seat had no other.
        secretive = [seat for seat in waiting if self.kit.secret_choice(state, seat)]
        yield "timing", [engine.forced(state, seat) is None for seat in secretive]
        if pictures:
            yield "picture", crc32(shown.picture(view).tobytes())
        if not waiting:
            result = engine.result(state)
            yield "finale", (result, shown.finale(engine.view(state, None), result))
        if viewer is None:
            return
        yield "hand", shown.hand(view)
        yield from self.orders(step, viewer, state, shown, view)
        if engine.may_move(state, viewer):
            yield from self.controls(step, viewer, state, shown, view, pictures)

    def orders(self, step, seat, state, shown, view):
        engine = self.engine
        yield "scope", (scope := engine.order_scope(state, seat))
        if scope is not None:
            offers, order = descend(engine.order_offer, state, seat, Random(step.number))
            prompts = [shown.order_prompt(view, *offer) for offer in offers]
            yield "order", (offers, prompts, shown.describe_order(view, order))
            if seat in engine.waiting(state):
                yield "obeyed", engine.obey(state, seat, order)

    def controls(self, step, seat, state, shown, view, pictures):
        engine, rng = self.engine, Random(step.number)
        texts = attempts(step, 4, rng)
        offers, parts = descend(engine.offer, state, seat, rng)
        yield "offers", offers
        yield "prompts", [shown.prompt(view, *offer) for offer in offers]
        yield "confirmation", shown.confirmation(view, parts)
        yield "suggestions", [engine.suggest(state, seat, typed) for typed in ("", texts[0][:3])]
        yield "refusals", [worded(judge(engine, state, seat, text), shown) for text in texts]
        if seat in engine.waiting(state):
            yield "task", (shown.task(view), engine.forced(state, seat))
        if pictures:
            yield "marked picture", crc32(shown.picture(view, *offers[-1]).tobytes())

    def after(self, state, seat, move, chance):
        state = self.engine.copy(state)
        return state, self.engine.apply(state, seat, move, chance)

    def disguises(self, count):
        """The same position, with other secrets behind it."""
        chance, changed = QuickChance(1), 0
        steps = sample(self.game, count)
        ends = [replace(m.steps[-1], state=m.end) for m in matches(self.game)]
        for number, step in enumerate(steps + ends):
            for viewer in step.match.viewers:
                other = self.kit.disguise(step.state, viewer, chance)
                self.kit.conserved(other)
                if other != step.state:
                    changed += 1
                    pictures = number % PICTURE_EVERY == 0 and viewer in (None, step.seat)
                    self.compare(step, viewer, [(step.state, []), (other, [])], pictures)
        assert changed, "the kit's disguise changes nothing"
        return self.leaks

    def secret_choices(self, count):
        """Two different secret moves, up to the moment that the rules reveal something."""
        chance = QuickChance(2)
        everything = (step for match in matches(self.game) for step in match.steps)
        secret = [step for step in everything if self.kit.secret_choice(step.state, step.seat)]
        # Taken evenly from each sort of decision, since the rare ones are where leaks hide.
        sorts = {step.sort: [] for step in secret}
        for step in Random(2).sample(secret, len(secret)):
            sorts[step.sort].append(step)
        steps = [step for group in sorts.values() for step in group[: count // len(sorts) + 1]]
        for number, step in enumerate(steps):
            moves = (step.move, self.engine.random_move(step.state, step.seat, chance))
            worlds = [self.after(step.state, step.seat, move, step.chance()) for move in moves]
            others = [seat for seat in range(step.match.players) if seat != step.seat]
            if moves[0] != moves[1] and not all(self.ended(worlds)):
                for viewer in (None, *others):
                    seats = others if viewer is None else [viewer]
                    if not any(reveals(worlds, viewer, seat) for seat in seats):
                        pictures = number % PICTURE_EVERY == 0 and viewer is None
                        self.compare(step, viewer, worlds, pictures)
        assert self.comparisons or not secret, "every secret choice claims to reveal something"
        return self.leaks

    def own_moves(self, count):
        """A move that claims to show its maker nothing, and so may be undone, must show nothing."""
        chance = QuickChance(3)
        for step in sample(self.game, count):
            other = self.kit.disguise(step.state, step.seat, chance)
            worlds = [
                self.after(step.state, step.seat, step.move, step.chance()),
                self.after(other, step.seat, step.move, KeyedChance("other dice")),
            ]
            if not reveals(worlds, step.seat, step.seat) and not any(self.ended(worlds)):
                self.compare(step, step.seat, worlds)
        return self.leaks

    def ended(self, worlds):
        return [not self.engine.waiting(state) for state, _ in worlds]


def reveals(worlds, viewer, seat):
    return any(e.seen_by(viewer) and e.reveals_to(seat) for _, events in worlds for e in events)


def worded(answer, shown):
    if isinstance(answer, BrokenRule):
        return answer.reason, answer.facts, shown.refusal(answer)
    return (type(answer), answer.args) if isinstance(answer, Refusal) else answer


@pytest.mark.parametrize("game", game_names())
def test_other_secrets_look_the_same(game):
    assert Watcher(game).disguises(48) == {}


@pytest.mark.parametrize("game", game_names())
def test_another_secret_choice_looks_the_same(game):
    assert Watcher(game).secret_choices(40) == {}


@pytest.mark.parametrize("game", game_names())
def test_a_move_that_claims_to_reveal_nothing_reveals_nothing(game):
    assert Watcher(game).own_moves(60) == {}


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


class TintsOnePixel(LIBTIS_PRESENTER):
    def picture(self, view, chosen=(), offer=None):
        picture = super().picture(view, chosen, offer)
        picture.putpixel((0, 0), (sum(view.smuggled), 0, 0))
        return picture


class DropsAHint(LIBTIS_PRESENTER):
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
    assert sight in search(Watcher("libtis", engine(), presenter), 14)
