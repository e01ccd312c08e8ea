"""Change what a viewer may not know, and all that the viewer is shown must stay the same."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeAlias
from zlib import crc32

from cogs.language.text import Names
from cogs.presenter import AnyPresenter
from cogs.table.explanations import Explanation
from croupier.testing.games import Step, attempts, descend, judge, matches, sample
from croupier.testing.kit import Kit, Suite
from engines.chance import Chance, KeyedChance, QuickChance
from engines.contract import AnyEngine
from engines.errors import BrokenRule, Refusal
from engines.events import Event

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")
# Drawing is slow, so one position in this many has its pictures compared.
PICTURE_EVERY = 6

# A state, and the events that led to it.
World: TypeAlias = tuple[Any, list[Event]]
Sights: TypeAlias = Iterator[tuple[str, object]]


@dataclass(frozen=True)
class Leak:
    step: Step
    viewer: int | None
    one: object
    other: object

    def __str__(self) -> str:
        viewer = "a spectator" if self.viewer is None else f"seat {self.viewer}"
        return f"to {viewer} at {self.step}\n  one:   {self.one}\n  other: {self.other}"


def forbid(leaks: Mapping[str, object]) -> None:
    __tracebackhide__ = True
    if leaks:
        told = (f"A secret shows in the {sight}, {leaks[sight]}" for sight in sorted(leaks))
        raise AssertionError("\n".join(told))


class Watcher:
    """Looks for leaks in a game, as played by an engine and shown by a presenter."""

    def __init__(
        self, kit: Kit, engine: AnyEngine | None = None, presenter: type[AnyPresenter] | None = None
    ) -> None:
        self.kit = kit
        self.engine = engine or kit.engine
        self.presenter_type = presenter or kit.game.presenter
        self.leaks: dict[str, Leak] = {}
        self.comparisons = 0

    def compare(
        self, step: Step, viewer: int | None, worlds: Sequence[World], pictures: bool = False
    ) -> None:
        """Note every way in which two (state, events) look different to the viewer."""
        one, other = (dict(self.sights(step, viewer, *world, pictures)) for world in worlds)
        self.comparisons += 1
        for sight in one.keys() | other.keys():
            if one.get(sight) != other.get(sight):
                self.leaks.setdefault(sight, Leak(step, viewer, one.get(sight), other.get(sight)))

    def sights(
        self, step: Step, viewer: int | None, state: Any, events: list[Event], pictures: bool
    ) -> Sights:
        engine = self.engine
        shown = self.presenter_type(step.match.options, Names(NAMES[: step.match.players]))
        view = engine.view(state, viewer)
        waiting = engine.waiting(state)
        visible = [event for event in events if event.seen_by(viewer)]
        shown.recent = [*step.match.seen_before(step.state, viewer), *visible]
        yield "view", view
        yield "waiting", (waiting, engine.revising(state))
        yield "events", visible
        yield "log", [(shown.tell(event), shown.brief(event)) for event in visible]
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
        yield from self.orders(step, viewer, state, shown, view, pictures)
        if engine.may_move(state, viewer):
            yield from self.controls(step, viewer, state, shown, view, pictures)

    def orders(
        self,
        step: Step,
        seat: int,
        state: Any,
        shown: AnyPresenter,
        view: Any,
        pictures: bool = False,
    ) -> Sights:
        engine = self.engine
        yield "scope", (scope := engine.order_scope(state, seat))
        if scope is not None:
            offers, order = descend(engine.order_offer, state, seat, Random(step.number))
            prompts = [shown.order_prompt(view, *offer) for offer in offers]
            yield "order", (offers, prompts, shown.describe_order(view, order))
            if pictures:
                drawn = (shown.order_picture(view, *offer) for offer in offers)
                yield "order's picture", [crc32(picture.tobytes()) for picture in drawn]
            if seat in engine.waiting(state):
                yield "obeyed", engine.obey(state, seat, order)

    def controls(
        self, step: Step, seat: int, state: Any, shown: AnyPresenter, view: Any, pictures: bool
    ) -> Sights:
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
            notation = engine.notation(engine.assemble(state, seat, parts))
            explained = Explanation(engine, shown, view, seat, notation)
            yield "reasons", explained.why
            if pictures:
                yield "hint's picture", crc32(explained.picture().tobytes())
        if pictures:
            steps = (*offers, (parts, None))
            yield "marked picture", [crc32(shown.picture(view, *at).tobytes()) for at in steps]
            rarer = [at for at in offers if shown.prompt(view, *at).other_way]
            shown.other_way = True
            yield "other way's picture", [crc32(shown.picture(view, *at).tobytes()) for at in rarer]

    def after(self, state: Any, seat: int, move: Any, chance: Chance) -> World:
        state = self.engine.copy(state)
        return state, self.engine.apply(state, seat, move, chance)

    def disguises(self, count: int) -> dict[str, Leak]:
        """The same position, with other secrets behind it."""
        chance, changed = QuickChance(1), 0
        steps = sample(self.kit, count)
        ends = [replace(m.steps[-1], state=m.end) for m in matches(self.kit)]
        for number, step in enumerate(steps + ends):
            for viewer in step.match.viewers:
                other = self.kit.disguised(step.state, viewer, chance)
                self.kit.conserved(other)
                if other != step.state:
                    changed += 1
                    pictures = number % PICTURE_EVERY == 0 and viewer in (None, step.seat)
                    self.compare(step, viewer, [(step.state, []), (other, [])], pictures)
        assert changed or not self.kit.disguise, "the kit's disguise changes nothing"
        return self.leaks

    def secret_choices(self, count: int) -> dict[str, Leak]:
        """Two different secret moves, up to the moment that the rules reveal something."""
        chance = QuickChance(2)
        everything = (step for match in matches(self.kit) for step in match.steps)
        secret = [step for step in everything if self.kit.secret_choice(step.state, step.seat)]
        # Taken evenly from each sort of decision, since the rare ones are where leaks hide.
        sorts: dict[object, list[Step]] = {step.sort: [] for step in secret}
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

    def own_moves(self, count: int) -> dict[str, Leak]:
        """A move that claims to show its maker nothing, and so may be undone, must show nothing."""
        chance = QuickChance(3)
        for step in sample(self.kit, count):
            other = self.kit.disguised(step.state, step.seat, chance)
            worlds = [
                self.after(step.state, step.seat, step.move, step.chance()),
                self.after(other, step.seat, step.move, KeyedChance("other dice")),
            ]
            if not reveals(worlds, step.seat, step.seat) and not any(self.ended(worlds)):
                self.compare(step, step.seat, worlds)
        return self.leaks

    def ended(self, worlds: Sequence[World]) -> list[bool]:
        return [not self.engine.waiting(state) for state, _ in worlds]


def reveals(worlds: Sequence[World], viewer: int | None, seat: int) -> bool:
    return any(e.seen_by(viewer) and e.reveals_to(seat) for _, events in worlds for e in events)


def worded(answer: object, shown: AnyPresenter) -> object:
    if isinstance(answer, BrokenRule):
        return answer.reason, answer.facts, shown.refusal(answer)
    return (type(answer), answer.args) if isinstance(answer, Refusal) else answer


class LeakSuite(Suite):
    """No view, event, word or picture depends on a secret."""

    def test_other_secrets_look_the_same(self, kit: Kit) -> None:
        forbid(Watcher(kit).disguises(48))
        if kit.disguise is None:
            for step in sample(kit, 48):
                seen = kit.engine.imagine(kit.engine.view(step.state, None), QuickChance(0))
                assert seen == step.state, "the game hides something, so its kit needs a `disguise`"

    def test_another_secret_choice_looks_the_same(self, kit: Kit) -> None:
        forbid(Watcher(kit).secret_choices(40))

    def test_drawing_a_hand_leaves_no_trace_in_the_next_picture(self, kit: Kit) -> None:
        """Sprites and backgrounds are cached, so one that was drawn on would carry a secret."""
        engine = kit.engine
        for step in sample(kit, 4):
            shown = kit.game.presenter(step.match.options, Names(NAMES[: step.match.players]))
            public, own = (engine.view(step.state, viewer) for viewer in (None, step.seat))
            before = crc32(shown.picture(public).tobytes())
            shown.picture(own, (), engine.offer(step.state, step.seat, ()))
            assert crc32(shown.picture(public).tobytes()) == before, step

    def test_a_move_that_claims_to_reveal_nothing_reveals_nothing(self, kit: Kit) -> None:
        forbid(Watcher(kit).own_moves(60))
