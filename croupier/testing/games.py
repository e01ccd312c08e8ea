"""Seeded random games at every table of a kit, played once for all the suites."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from random import Random
from typing import Any

from croupier.testing.kit import Kit
from engines.chance import KeyedChance, QuickChance
from engines.contract import AnyEngine, Offer, Parts, Setup
from engines.errors import Refusal
from engines.events import Event

# How often a seat that may revise its decision does so.
REVISIONS = 0.15


@dataclass
class Step:
    """One decision. The states are shared between tests, so play only on a copy."""

    match: "Match"
    number: int
    state: Any
    seat: int
    move: Any
    # How much of the table's chance had been used before it.
    draws: int
    events: list[Event]
    # What sort of decision it was.
    sort: tuple[str, bool, bool]

    def chance(self) -> KeyedChance:
        return KeyedChance(self.match.secret, self.draws)

    def __repr__(self) -> str:
        return f"<{self.match!r}, move {self.number}, seat {self.seat}>"


class Match:
    """A whole game of random moves."""

    def __init__(self, kit: Kit, players: int, options: Mapping[str, Any], secret: str) -> None:
        self.kit = kit
        self.engine = engine = kit.engine
        self.players = players
        self.options = engine.options_type(**options)
        self.secret = secret
        self.steps: list[Step] = []
        state, self.opening, chance = self.start()
        choices, rng = QuickChance(secret), Random(secret)
        while waiting := engine.waiting(state):
            assert len(self.steps) < kit.most_moves, f"{self!r} does not end in `most_moves`"
            revising = engine.revising(state)
            seat = rng.choice(revising if revising and rng.random() < REVISIONS else waiting)
            offer = engine.offer(state, seat, ())
            assert offer, f"{self!r} offers seat {seat} nothing at move {len(self.steps)}"
            sort = (offer.kind, seat in revising, len(waiting) > 1)
            before, draws = engine.copy(state), chance.draws
            move = engine.random_move(state, seat, choices)
            events = engine.apply(state, seat, move, chance)
            self.steps.append(Step(self, len(self.steps), before, seat, move, draws, events, sort))
        self.end = state

    def start(self) -> tuple[Any, list[Event], KeyedChance]:
        chance = KeyedChance(self.secret)
        state, events = self.engine.start(self.options, [Setup()] * self.players, chance)
        return state, events, chance

    @property
    def viewers(self) -> tuple[int | None, ...]:
        return (None, *range(self.players))

    @property
    def events(self) -> list[Event]:
        return [*self.opening, *(event for step in self.steps for event in step.events)]

    def seen_before(self, state: Any, viewer: int | None) -> list[Event]:
        """What a viewer saw in the few moves that led to one of this game's states."""
        at = next((step.number for step in self.steps if step.state is state), len(self.steps))
        lately = [event for step in self.steps[max(0, at - 6) : at] for event in step.events]
        return [event for event in lately or self.opening if event.seen_by(viewer)]

    def __repr__(self) -> str:
        return f"{self.engine.name} for {self.players} ({self.options}), secret {self.secret!r}"


@cache
def matches(kit: Kit) -> list[Match]:
    return [
        Match(kit, players, options, f"{kit.game.name} {number}")
        for number, (players, options) in enumerate(kit.tables)
    ]


@cache
def _ranked_steps(kit: Kit) -> list[Step]:
    """Every step, ordered so that any first few are of as many sorts and tables as can be."""
    rng = Random(kit.game.name)
    by_sort = defaultdict(list)
    by_event = defaultdict(list)
    for match in matches(kit):
        for step in match.steps:
            by_sort[step.sort].append(step)
            for kind in dict.fromkeys(map(type, step.events)):
                by_event[kind].append(step)
    openings = [match.steps[0] for match in matches(kit)]
    anywhere = [rng.choice(match.steps) for match in matches(kit) * 8]
    groups = [*by_sort.values(), openings, anywhere, *by_event.values()]
    for group in groups:
        rng.shuffle(group)
    ranked = {id(step): step for row in zip_longest(*groups) for step in row if step}
    return list(ranked.values())


def sample(kit: Kit, count: int) -> list[Step]:
    return _ranked_steps(kit)[:count]


def deciders(engine: AnyEngine, state: Any) -> tuple[int, ...]:
    return (*engine.waiting(state), *engine.revising(state))


def descend(
    offer: Callable[[Any, int, Parts], Offer | None], state: Any, seat: int, rng: Random
) -> tuple[list[tuple[Parts, Offer]], Parts]:
    """A random way through `offer` or `order_offer`: its (chosen, offer) steps, and its parts."""
    steps = []
    chosen: Parts = ()
    while (offered := offer(state, seat, chosen)) is not None:
        assert offered.parts, f"nothing is offered after {chosen}"
        assert len(chosen) < 30, f"{chosen} never becomes whole"
        steps.append((chosen, offered))
        chosen = (*chosen, rng.choice(offered.parts))
    return steps, chosen


def foreign_moves(step: Step, count: int, rng: Random) -> list[Any]:
    """Moves made at other moments: half of them nearby, the rest in any game."""
    nearby = step.match.steps[max(0, step.number - 12) : step.number + 12]
    games = matches(step.match.kit)
    return [rng.choice(nearby if n % 2 else rng.choice(games).steps).move for n in range(count)]


def attempts(step: Step, count: int, rng: Random) -> list[str]:
    """Moves as someone might type them: from other moments, and with a word of one swapped in."""
    notation = step.match.engine.notation
    texts = [notation(move) for move in foreign_moves(step, count, rng)]
    for text in texts[:]:
        words = notation(step.move).split()
        words[rng.randrange(len(words))] = rng.choice(text.split())
        texts.append(" ".join(words))
    return texts


def judge(engine: AnyEngine, state: Any, seat: int, text: str) -> Any:
    """The move that a text makes, or the refusal that it gets."""
    try:
        move = engine.parse(state, seat, text)
        engine.check(state, seat, move)
    except Refusal as refusal:
        return refusal
    return move
