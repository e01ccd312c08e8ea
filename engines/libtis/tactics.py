"""How computers play Libtis: put each cube where it swings the most chips."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, TypeAlias

from engines.chance import QuickChance
from engines.levels import Level
from engines.libtis import ENGINE
from engines.libtis.cards import CHIP_POINTS, LOCATIONS, MATCHES, ROUNDS, Card, Location
from engines.libtis.moves import Keep, Move, Play, Source, legal_plays
from engines.libtis.scoring import awards, bonus_points, chip_points
from engines.libtis.state import State
from engines.search.tactics import Tactics, winning_chances

# The cubes at one location, by seat.
Cubes: TypeAlias = tuple[int, ...]

# A rival's point counts this much of one's own, and a rival is this likely to answer a cube.
_RIVALRY = 0.7
_ANSWERED = 0.5
_WHIM = 3.0
_BEGINNERS_WHIM = 7.0
# What it costs to give up a card, for each location that the card could reach.
_REACH = 0.15
# The places that a cube might be taken from, once the supply is empty.
_SOURCES = 2
_REPLIES = 5
# The share of a round's chips that the same cubes can be trusted to win again.
_HOLD = 0.5
_SPREAD = 7.0
# Hard's, by the rounds to come, fitted to who won in games between the rules of thumb: how
# unsure a lead is, the share of a bonus that is led now, and the points for each later turn.
_SPREADS = (1.5, 4.5, 7.0)
_BONUS_HOLDS = (1.0, 0.75, 0.6)
_PLAYING_LATER = (0.0, 0.6, 0.0)
# The points that a foothold at one more location will bring.
_FOOTHOLD = 1.3


def _with(cubes: Cubes, seat: int, more: int) -> Cubes:
    return (*cubes[:seat], cubes[seat] + more, *cubes[seat + 1 :])


@lru_cache(maxsize=1 << 15)
def _points(location: Location, cubes: Cubes) -> list[int]:
    """By seat: what the location's chips would be worth if the round ended now."""
    points = [0] * len(cubes)
    for seat, suit in awards(location, cubes):
        points[seat] = CHIP_POINTS[suit]
    return points


def _edge(location: Location, cubes: Cubes, seat: int) -> float:
    points = _points(location, cubes)
    return points[seat] - _RIVALRY * (sum(points) - points[seat]) / (len(cubes) - 1)


@lru_cache(maxsize=1 << 16)
def _standing(location: Location, cubes: Cubes, seat: int) -> float:
    """The seat's edge at a location, allowing that a rival may add a cube."""
    rivals = [rival for rival in range(len(cubes)) if rival != seat]
    answered = sum(_edge(location, _with(cubes, rival, 1), seat) for rival in rivals) / len(rivals)
    return _ANSWERED * answered + (1 - _ANSWERED) * _edge(location, cubes, seat)


@lru_cache(maxsize=1 << 16)
def _swing(location: Location, cubes: Cubes, seat: int, more: int) -> float:
    """What the seat gains there with one cube more, or one fewer."""
    return _standing(location, _with(cubes, seat, more), seat) - _standing(location, cubes, seat)


@lru_cache(maxsize=1 << 14)
def _reach(hand: tuple[Card, ...]) -> list[Play]:
    """A play to each location that the hand can reach, with the card that is missed least."""
    cards = sorted(hand, key=lambda card: -len(MATCHES[card]))
    return list({place: Play(card, place) for card in cards for place in MATCHES[card]}.values())


def _spare_cubes(board: Sequence[Cubes], seat: int) -> list[tuple[float, Location]]:
    """Where the seat has cubes, with what each is worth there, cheapest first."""
    return sorted(
        (-_swing(place, cubes, seat, -1), place)
        for place, cubes in zip(LOCATIONS, board, strict=True)
        if cubes[seat]
    )


class LibtisTactics(Tactics[State, Move]):
    stops_early = (Level.HARD,)
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 30, Level.HARD: 4000}
    head_start = 0.2
    review_playouts = 10000

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        """Roughly counts its own chips as they stand, and expects nobody to answer."""
        if state.drafting:
            return Keep(chance.pick(state.offered(seat)))
        board = list(zip(*state.cubes, strict=True))

        def gain(place: Location, more: int) -> int:
            cubes = board[place]
            return _points(place, _with(cubes, seat, more))[seat] - _points(place, cubes)[seat]

        def appeal(play: Play) -> float:
            lost = 0 if play.source is None else gain(play.source, -1)
            return gain(play.location, 1) + lost + whims[play.location]

        whims = [_BEGINNERS_WHIM * chance.random() for _ in LOCATIONS]
        plays = legal_plays(state, seat)
        chance.shuffle(plays)
        return max([play for play in plays if play.source is None] or plays, key=appeal)

    def shortlist(
        self, state: State, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[Move]:
        if state.drafting:
            return super().shortlist(state, seat, level, chance)
        return self._ranked(state, seat, chance)

    def _ranked(self, state: State, seat: int, chance: QuickChance) -> list[Play]:
        board = list(zip(*state.cubes, strict=True))
        sources: Sequence[tuple[float, Source]] = (
            [(0.0, None)] if state.supply[seat] else _spare_cubes(board, seat)[:_SOURCES]
        )
        merits = {}
        for card in sorted(state.hands[seat], key=lambda card: len(MATCHES[card])):
            for place in MATCHES[card]:
                gain = _swing(place, board[place], seat, 1) + 0.1 * chance.random()
                for loss, source in sources:
                    if source is not place:
                        merits[Play(card, place, source)] = (
                            gain - loss - _REACH * len(MATCHES[card])
                        )
        return sorted(merits, key=merits.__getitem__, reverse=True)

    def replies(self, state: State, seat: int, chance: QuickChance) -> Sequence[Move]:
        return () if state.drafting else self._ranked(state, seat, chance)[:_REPLIES]

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        if state.drafting:
            return Keep(chance.pick(state.offered(seat)))
        board, random = list(zip(*state.cubes, strict=True)), chance.random
        source = None if state.supply[seat] else _spare_cubes(board, seat)[0][1]
        plays = _reach(state.hands[seat])
        best, most = plays[0], -100.0
        for play in plays:
            place = play.location
            gain = _swing(place, board[place], seat, 1) + _WHIM * random()
            if gain > most and place is not source:
                best, most = play, gain
        return best if source is None else Play(best.card, best.location, source)

    def horizon(self, state: State, level: Level) -> int | None:
        return None if state.drafting else state.round + 1

    def progress(self, state: State) -> int:
        return state.round

    def worths(self, state: State, level: Level) -> Sequence[float]:
        to_come = 0 if state.turn is None else ROUNDS + 1 - state.round
        chips, hard = state.chips, level is Level.HARD
        # A bonus that is led now is less sure the more rounds there are to come.
        doubt = 1 / _BONUS_HOLDS[min(2, to_come)] if hard else 1 + to_come
        scores = [
            chip_points(held) + bonus_points(holder, state.bonuses, chips) / doubt
            for holder, held in enumerate(chips)
        ]
        if to_come:
            for place, cubes in zip(LOCATIONS, zip(*state.cubes, strict=True), strict=True):
                for holder, points in enumerate(_points(place, cubes)):
                    scores[holder] += _HOLD * to_come * points
        if not hard:
            return winning_chances(scores, _SPREAD)
        to_come = min(2, to_come)
        if state.turn is not None:
            for holder, row in enumerate(state.cubes):
                scores[holder] += _FOOTHOLD * (len(row) - row.count(0))
                scores[holder] += _PLAYING_LATER[to_come] * ((holder - state.turn) % len(chips))
        return winning_chances(scores, _SPREADS[to_come])


TACTICS = LibtisTactics(ENGINE)
