"""Seeded random games at every table of a kit, played once for all the shared suites."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from random import Random

from engines.chance import KeyedChance, QuickChance
from engines.contract import Setup
from engines.registry import engine_for
from tests.kits import kit_for

# How often a seat that may revise its decision does so.
REVISIONS = 0.15


@dataclass
class Step:
    """One decision. The states are shared between tests, so play only on a copy."""

    match: "Match"
    number: int
    state: object
    seat: int
    move: object
    # How much of the table's chance had been used before it.
    draws: int
    events: list
    # What sort of decision it was.
    sort: tuple

    def chance(self):
        return KeyedChance(self.match.secret, self.draws)

    def __repr__(self):
        return f"<{self.match!r}, move {self.number}, seat {self.seat}>"


class Match:
    """A whole game of random moves."""

    def __init__(self, game, players, options, secret):
        self.engine = engine = engine_for(game)
        self.players = players
        self.options = engine.options_type(**options)
        self.secret = secret
        self.steps = []
        state, self.opening, chance = self.start()
        choices, rng = QuickChance(secret), Random(secret)
        most_moves = kit_for(game).most_moves
        while waiting := engine.waiting(state):
            assert len(self.steps) < most_moves, f"{self!r} does not end"
            revising = engine.revising(state)
            seat = rng.choice(revising if revising and rng.random() < REVISIONS else waiting)
            sort = (engine.offer(state, seat, ()).kind, seat in revising, len(waiting) > 1)
            before, draws = engine.copy(state), chance.draws
            move = engine.random_move(state, seat, choices)
            events = engine.apply(state, seat, move, chance)
            self.steps.append(Step(self, len(self.steps), before, seat, move, draws, events, sort))
        self.end = state

    def start(self):
        chance = KeyedChance(self.secret)
        state, events = self.engine.start(self.options, [Setup()] * self.players, chance)
        return state, events, chance

    @property
    def viewers(self):
        return (None, *range(self.players))

    @property
    def events(self):
        return [*self.opening, *(event for step in self.steps for event in step.events)]

    def __repr__(self):
        return f"{self.engine.name} for {self.players} ({self.options}), secret {self.secret!r}"


@cache
def matches(game):
    return [
        Match(game, players, options, f"{game} {number}")
        for number, (players, options) in enumerate(kit_for(game).tables)
    ]


@cache
def _ranked_steps(game):
    """Every step, ordered so that any first few are of as many sorts and tables as can be."""
    rng = Random(game)
    by_sort = defaultdict(list)
    by_event = defaultdict(list)
    for match in matches(game):
        for step in match.steps:
            by_sort[step.sort].append(step)
            for kind in dict.fromkeys(map(type, step.events)):
                by_event[kind].append(step)
    openings = [match.steps[0] for match in matches(game)]
    anywhere = [rng.choice(match.steps) for match in matches(game) * 8]
    groups = [*by_sort.values(), openings, anywhere, *by_event.values()]
    for group in groups:
        rng.shuffle(group)
    ranked = {id(step): step for row in zip_longest(*groups) for step in row if step}
    return list(ranked.values())


def sample(game, count):
    return _ranked_steps(game)[:count]


def deciders(engine, state):
    return (*engine.waiting(state), *engine.revising(state))


def descend(offer, state, seat, rng):
    """A random way through `offer` or `order_offer`: its (chosen, offer) steps, and its parts."""
    steps, chosen = [], ()
    while (offered := offer(state, seat, chosen)) is not None:
        assert offered.parts, f"nothing is offered after {chosen}"
        assert len(chosen) < 30, f"{chosen} never becomes whole"
        steps.append((chosen, offered))
        chosen = (*chosen, rng.choice(offered.parts))
    return steps, chosen


def foreign_moves(step, count, rng):
    """Moves made at other moments: half of them nearby, the rest in any game."""
    nearby = step.match.steps[max(0, step.number - 12) : step.number + 12]
    games = matches(step.match.engine.name)
    return [rng.choice(nearby if n % 2 else rng.choice(games).steps).move for n in range(count)]
