"""How computers play Limbo: lure the foes that will cancel, and dodge the rest."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import ClassVar, TypeAlias

from engines.chance import QuickChance
from engines.levels import Level
from engines.limbo import ENGINE
from engines.limbo.cards import COURT, JOKERS, Card, Cards, is_red
from engines.limbo.chaos import chaos
from engines.limbo.cycle import taker
from engines.limbo.moves import EMPTY_HANDED, HAND_PLAYS, RANDOM_PLAYS, Move, legal_moves
from engines.limbo.prospects import by_lives, by_wins
from engines.limbo.scoring import Match
from engines.limbo.state import State
from engines.result import shares
from engines.search.tactics import Tactics, winning_chances

# Some foes, a bit for each.
Foes: TypeAlias = int
# How often a corner gets a foe that it wants, and one that it does not.
Control: TypeAlias = tuple[float, float]

# Foes cancel only within one of these, so each can be reckoned apart.
_FAMILIES = tuple(
    sum(1 << foe for foe in family)
    for family in (filter(is_red, COURT), (foe for foe in COURT if not is_red(foe)), JOKERS)
)
_RIVALS = (0.6, 0.2)
_PARTNERS = (0.85, 0.12)
# The foes that a card in the hand will save, by its number: a 2 lures, and a 10 dodges.
_IN_HAND = (0.15, 0.09, 0.02, 0.0, 0.06, 0.055, 0.05, 0.055, 0.055)
_PLAYING_LAST = 0.17
# And each different number in the hand, since it can hide one more card.
_VARIETY = 0.08
# How unsure a lead is: to normal always, and to hard by the number of foes still to come.
_SPREAD = 1.2
_SPREADS = (0.25, *(0.33 * coming ** (1 / 3) for coming in range(1, len(COURT + JOKERS) + 1)))
_BEGINNERS_SLIPS = 0.5


@lru_cache(maxsize=4096)
def _as_foes(cards: Cards) -> Foes:
    return sum(1 << card for card in cards)


@cache
def _family_outlook(held: Foes, coming: Foes, control: Control) -> float:
    if not coming:
        return len(chaos(foe for foe in COURT + JOKERS if held >> foe & 1).left)
    total, rest = 0.0, coming
    while rest:
        foe = rest & -rest
        rest ^= foe
        taken = _family_outlook(held | foe, coming ^ foe, control)
        dodged = _family_outlook(held, coming ^ foe, control)
        total += dodged + control[taken > dodged] * (taken - dodged)
    return total / coming.bit_count()


@lru_cache(maxsize=16384)
def _outlook(held: Foes, coming: Foes, control: Control) -> float:
    """The foes that a corner can expect to have left after the chaos."""
    return sum(_family_outlook(held & family, coming & family, control) for family in _FAMILIES)


def _control(mode: str) -> Control:
    return _PARTNERS if mode == "solitaire" else _RIVALS


@lru_cache(maxsize=4096)
def _costs(
    corners: tuple[Cards, ...], foe: Card, coming: Foes, mode: str, scored: int, seat: int
) -> list[float]:
    """By corner: what it costs the seat's side if the foe at stake goes there."""
    control = _control(mode)
    harm = [
        _outlook(held | 1 << foe, coming, control) - _outlook(held, coming, control)
        for held in map(_as_foes, corners)
    ]
    if mode == "solitaire":
        return harm
    sides = 2 if mode == "battle" else scored
    stakes = [1 if corner % sides == seat % sides else -1 / (sides - 1) for corner in range(scored)]
    # A Shadow who is not scored only stands by.
    return [stake * foes for stake, foes in zip([*stakes, 0], harm, strict=False)]


def _lure(hand: list[Card], cycle: list[Card]) -> Card:
    """The lowest card that stays in sight."""
    played = [card // 4 for card in cycle]
    return min([card for card in hand if card // 4 not in played] or hand)


def _dodge(hand: list[Card], cycle: list[Card]) -> Move:
    """Hide behind a card of the same number, or play above the lowest, or trust the deck."""
    played = [card // 4 for card in cycle]
    showing = [number for number in played if played.count(number) == 1]
    cards = sorted(hand)
    for card in cards:
        if card // 4 in showing or (showing and card // 4 > min(showing) + 1):
            return HAND_PLAYS[card]
    return HAND_PLAYS[cards[-1]] if cards[-1] // 4 >= 4 else RANDOM_PLAYS[cards[0]]


def _foresight(state: State) -> list[float]:
    """By corner: the foes that it can expect to end with, given those to come and the hand."""
    coming, control = _as_foes(tuple(state.foes)), _control(state.options.mode)
    left = [_outlook(_as_foes(corner), coming, control) for corner in state.corners]
    still_of_use = min(1.0, len(state.foes) / 4)
    for seat, hand in enumerate(state.hands):
        left[seat] -= still_of_use * sum([_IN_HAND[card // 4] for card in hand])
        left[seat] -= _VARIETY * len({card // 4 for card in hand})
    left[state.leader - 1] -= _PLAYING_LAST
    return left


class LimboTactics(Tactics[State, Move]):
    stops_early = (Level.HARD,)
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 30, Level.HARD: 3000}
    head_start = 0.05
    review_playouts = 12000

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        """Plays low for a foe that cancels at once and high otherwise, blind to the cycle."""
        hand, corner = state.hands[seat], state.corners[seat]
        if not hand:
            return EMPTY_HANDED
        if chance.random() < _BEGINNERS_SLIPS:
            return HAND_PLAYS[chance.pick(hand)]
        cancels = len(chaos((*corner, state.foes[-1])).left) < len(chaos(corner).left)
        return HAND_PLAYS[min(hand) if cancels else max(hand)]

    def shortlist(
        self, state: State, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[Move]:
        first = self.policy(state, seat, chance)
        return [first, *(move for move in legal_moves(state.hands[seat]) if move != first)]

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        hand, cycle, corners = state.hands[seat], state.cycle, len(state.corners)
        if not hand:
            return EMPTY_HANDED
        coming = _as_foes(tuple(state.foes[:-1]))
        mode, scored = state.options.mode, len(state.hands) + state.options.rival
        costs = _costs(tuple(state.corners), state.foes[-1], coming, mode, scored, seat)
        if len(cycle) == corners - 1:

            def cost(card: Card) -> float:
                lured = taker([*cycle, card], state.leader, corners)
                foes = sum(costs) / corners if lured is None else costs[lured]
                return foes + _IN_HAND[card // 4]

            return HAND_PLAYS[min(hand, key=cost)]
        if costs[seat] == min(costs):
            return HAND_PLAYS[_lure(hand, cycle)]
        return _dodge(hand, cycle)

    def horizon(self, state: State, level: Level) -> int | None:
        return self.progress(state) + 1

    def progress(self, state: State) -> int:
        """The foes taken since the match began."""
        in_a_round = len(COURT) + state.options.jokers
        return in_a_round * (len(state.history) + 1) - len(state.foes)

    def worths(self, state: State, level: Level) -> Sequence[float]:
        mode, players = state.options.mode, len(state.hands)
        coming = len(state.foes) if any(state.corners) else 0
        left: Sequence[float]
        if not coming:
            left = state.history[-1]
        elif level is Level.HARD:
            left = _foresight(state)
        else:
            left = [len(chaos(corner).left) for corner in state.corners]
        if mode == "solitaire":
            return [1 - sum(left) / 10] * players
        scored = players + state.options.rival
        sides = 2 if mode == "battle" else scored
        scores = [-sum(left[side:scored:sides]) for side in range(sides)]
        # In a match for lives, every foe counts however the round goes.
        to_win = level is Level.HARD and state.options.match != "lives"
        chances = winning_chances(scores, _SPREADS[coming] if to_win else _SPREAD)
        return (chances * (scored // sides))[:players]

    def chances(self, state: State, chance: QuickChance) -> Sequence[float] | None:
        """`worths` looks only to the round, and in solitaire counts foes."""
        options, players, begun = state.options, len(state.hands), any(state.corners)
        match = Match(options, players, state.history)
        if options.mode == "solitaire":
            # A match for lives is played to last, and cannot be won.
            return [0.0] * players if options.match == "lives" else self._cleared(state, chance)
        if options.match == "lives":
            return by_lives(match, _foresight(state) if begun else ())
        if options.match == "wins":
            return by_wins(match, self.worths(state, Level.HARD) if begun else ())
        return None

    def _cleared(self, state: State, chance: QuickChance) -> Sequence[float]:
        while state.foes and any(state.corners):
            ENGINE.play(state, state.turn, self.policy(state, state.turn, chance), chance, [])
        match = Match(state.options, len(state.hands), state.history)
        return by_wins(match) if state.foes else shares(match.result())

    def review_effort(self, options: Mapping[str, object]) -> float:
        """Solitaire's playouts run to the end of the round."""
        return 0.4 if options.get("mode") == "solitaire" else 1


TACTICS = LimboTactics(ENGINE)
