"""The rules. They have no words, no clock and no chance of their own."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import croupier
from croupier import Chance, Event, IllegalMove, Offer, Parts, Result, Setup

from .model import RANKS, Ask, Asked, Booked, Dealt, Drew, FishOptions, Reason, State, View


class GoFish(croupier.Engine[FishOptions, State, View, Ask]):
    name = "gofish"
    rules_version = 1
    options_type = FishOptions
    state_type = State
    event_types = (Asked, Booked, Dealt, Drew)

    def player_counts(self, options: FishOptions) -> tuple[int, ...]:
        return (2, 3, 4, 5)

    def start(
        self, options: FishOptions, setups: Sequence[Setup], chance: Chance, pack: str | None = None
    ) -> tuple[State, list[Event]]:
        ranks = tuple(range(RANKS.index("7" if options.short else "2"), len(RANKS)))
        pond = [*ranks] * 4
        chance.shuffle(pond)
        hands = [[pond.pop() for _ in range(7 if len(setups) < 4 else 5)] for _ in setups]
        state = State(ranks, hands, pond, [[] for _ in setups], [[] for _ in setups])
        dealt = [Dealt(seat, hand[:]) for seat, hand in enumerate(hands)]
        return state, [*dealt, *settle(state)]

    def waiting(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if any(state.hands) else ()

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        if not chosen:
            return Offer("rank", tuple(RANKS[rank] for rank in sorted(set(state.hands[seat]))))
        numbers = tuple(str(rival + 1) for rival in rivals(state, seat))
        return Offer("rival", numbers) if len(chosen) == 1 and len(numbers) > 1 else None

    def notation(self, move: Ask) -> str:
        return f"{RANKS[move.rank]} from {move.rival + 1}"

    def parse(self, state: State, seat: int, text: str) -> Ask:
        found = re.fullmatch(r"(10|[2-9JQKA])(?:\s+(?:FROM\s+)?([1-5]))?", text.upper().strip())
        if not found:
            raise croupier.UnreadableMove
        meant = [int(found[2]) - 1] if found[2] else rivals(state, seat)
        asks = [Ask(RANKS.index(found[1]), rival) for rival in meant]
        if len(asks) > 1:
            raise croupier.AmbiguousMove([self.notation(ask) for ask in asks])
        return asks[0]

    def check(self, state: State, seat: int, move: Ask) -> None:
        if move.rank not in state.hands[seat]:
            raise IllegalMove(Reason.NOT_HELD)
        if move.rival not in rivals(state, seat):
            raise IllegalMove(Reason.NOT_A_RIVAL)

    def play(self, state: State, seat: int, move: Ask, chance: Chance, events: list[Event]) -> None:
        given = state.hands[move.rival].count(move.rank)
        give_up(state, move.rival, move.rank)
        drawn = [state.pond.pop()] if state.pond and not given else []
        lucky = drawn == [move.rank]
        state.hands[seat] += [move.rank] * given + drawn
        # To ask for a rank shows that you hold one.
        state.known[seat] += [move.rank] * (given + lucky + (move.rank not in state.known[seat]))
        if not (given or lucky):
            state.turn = (seat + 1) % len(state.hands)
        events += [Asked(seat, move, given, lucky), *(Drew(seat, rank) for rank in drawn)]
        events += settle(state)

    def view(self, state: State, seat: int | None) -> View:
        hand = [] if seat is None else sorted(state.hands[seat])
        sizes, known, books = [*map(len, state.hands)], piles(state.known), piles(state.books)
        return View(seat, state.ranks, hand, sizes, len(state.pond), known, books, state.turn)

    def imagine(self, view: View, chance: Chance) -> State:
        hands = piles([view.hand if n == view.seat else h for n, h in enumerate(view.known)])
        seen = Counter(chain(*hands, *view.books * 4))
        pond = [rank for rank in view.ranks for _ in range(4 - seen[rank])]
        chance.shuffle(pond)
        for hand, size in zip(hands, view.sizes, strict=True):
            hand += [pond.pop() for _ in range(size - len(hand))]
        return State(view.ranks, hands, pond, piles(view.known), piles(view.books), view.turn)

    def copy(self, state: State) -> State:
        known, books = piles(state.known), piles(state.books)
        return State(state.ranks, piles(state.hands), state.pond[:], known, books, state.turn)

    def result(self, state: State) -> Result:
        scores = tuple(map(len, state.books))
        places = croupier.places_by(scores)
        return Result(scores, tuple({"books": n} for n in scores), places, croupier.firsts(places))


def piles(by_seat: list[list[int]]) -> list[list[int]]:
    return [pile[:] for pile in by_seat]


def rivals(state: State, seat: int) -> list[int]:
    return [other for other, hand in enumerate(state.hands) if hand and other != seat]


def give_up(state: State, seat: int, rank: int) -> None:
    for pile in (state.hands[seat], state.known[seat]):
        pile[:] = [card for card in pile if card != rank]


def settle(state: State) -> list[Event]:
    """Lay down books, refill empty hands, and pass over those who are out."""
    events: list[Event] = []
    for seat, hand in enumerate(state.hands):
        for rank in [rank for rank, count in Counter(hand).items() if count == 4]:
            give_up(state, seat, rank)
            state.books[seat].append(rank)
            events.append(Booked(seat, rank))
        if state.pond and not hand:
            hand.append(state.pond.pop())
            events.append(Drew(seat, hand[0]))
    while any(state.hands) and not state.hands[state.turn]:
        state.turn = (state.turn + 1) % len(state.hands)
    return events
