"""What a seat knows, and whole tables that fit what it knows."""

from dataclasses import dataclass

from engines.chance import Chance
from engines.limbo.cards import TACTICAL, Card, Cards, foe_deck
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.state import History, Outcome, Shuffle, State


@dataclass(frozen=True, slots=True)
class View:
    options: LimboOptions
    # None for a spectator, whose hand and markers are empty.
    seat: int | None
    hand: Cards
    markers: Cards
    history: History
    opener: int
    leader: int
    turn: int
    # None once the game is over.
    foe: Card | None
    # The foe at stake included.
    foes_in_deck: int
    corners: tuple[Cards, ...]
    deck_size: int
    hand_sizes: tuple[int, ...]
    marker_counts: tuple[int, ...]
    cycle: Cards
    discards: Cards
    last: Outcome | None
    # The cards seen to go into the last reshuffle. None was among those that a hand carried over.
    recycled: Cards
    carried: tuple[int, ...]
    spent: tuple[Cards, ...]

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def match(self) -> Match:
        return Match(self.options, self.players, self.history)

    @property
    def foes_to_come(self) -> Cards:
        """Those under the foe at stake, in order of rank."""
        seen = {self.foe}.union(*self.corners)
        return tuple(foe for foe in foe_deck(self.options.jokers) if foe not in seen)


def view_of(state: State, seat: int | None) -> View:
    returned = () if seat is None else state.shuffle.markers[seat]
    return View(
        options=state.options,
        seat=seat,
        hand=() if seat is None else tuple(sorted(state.hands[seat])),
        markers=() if seat is None else state.markers[seat],
        history=state.history,
        opener=state.opener,
        leader=state.leader,
        turn=state.turn,
        foe=state.foes[-1] if state.foes else None,
        foes_in_deck=len(state.foes),
        corners=tuple(state.corners),
        deck_size=len(state.deck),
        hand_sizes=tuple(map(len, state.hands)),
        marker_counts=tuple(map(len, state.markers)),
        cycle=tuple(state.cycle),
        discards=tuple(state.discards),
        last=state.last,
        recycled=tuple(sorted(state.shuffle.discards + returned)),
        carried=state.shuffle.carried,
        spent=tuple(state.spent),
    )


def imagine(view: View, chance: Chance) -> State:
    foes = list(view.foes_to_come)
    chance.shuffle(foes)
    if view.foe is not None:
        foes.append(view.foe)
    holdings, deck = _deal_unseen(view, chance)
    return State(
        view.options,
        view.history,
        view.opener,
        view.leader,
        view.turn,
        foes,
        list(view.corners),
        deck,
        hands=[cards[:size] for cards, size in zip(holdings, view.hand_sizes, strict=True)],
        markers=[
            tuple(cards[size:]) for cards, size in zip(holdings, view.hand_sizes, strict=True)
        ],
        cycle=list(view.cycle),
        discards=list(view.discards),
        last=view.last,
        shuffle=Shuffle(view.recycled, ((),) * view.players, view.carried),
        spent=list(view.spent),
    )


def _deal_unseen(view: View, chance: Chance) -> tuple[list[list[Card]], list[Card]]:
    """Each seat's hand followed by its markers, and the deck."""
    seen = {*view.hand, *view.markers, *view.cycle, *view.discards}
    recycled = set(view.recycled)
    others = [seat for seat in range(view.players) if seat != view.seat]
    holdings = [[*view.hand, *view.markers] for _ in range(view.players)]

    # A card carried through the reshuffle, and not played since, cannot be a recycled one.
    deck = [card for card in TACTICAL if card not in seen and card not in recycled]
    chance.shuffle(deck)
    for seat in others:
        maybe_carried = sum(card not in recycled for card in view.spent[seat])
        holdings[seat] = [deck.pop() for _ in range(view.carried[seat] - maybe_carried)]

    deck += [card for card in view.recycled if card not in seen]
    chance.shuffle(deck)
    for seat in others:
        held = view.hand_sizes[seat] + view.marker_counts[seat]
        holdings[seat] += [deck.pop() for _ in range(held - len(holdings[seat]))]
        chance.shuffle(holdings[seat])
    return holdings, deck
