"""What a seat knows, and whole games imagined from that."""

from engines.arena.cards import COMPONENTS, UTILITIES, CardType, Pack
from engines.arena.decks import deck_points
from engines.arena.pack import pack_of
from engines.arena.state import Crux, Hand, State, View
from engines.chance import Chance


def view_of(state: State, seat: int | None) -> View:
    if seat is None:
        return View(state.battle.copy(), None, None)
    hand = state.hands[seat]
    own = Hand(tuple(sorted(hand.deck)), hand.inventory, hand.deployment)
    return View(state.battle.copy(), seat, own)


def _guess_hand(pack: Pack, crux: Crux, points: int, chance: Chance) -> Hand:
    """The cards that are known, and others that keep the deck within its limits."""
    seen = [crux.card, crux.deployment, *crux.equipped, *crux.discards]
    known = [*filter(None, seen), *crux.stowed, *crux.reshuffled]
    unknown = crux.pile + crux.held - len(crux.stowed) - len(crux.reshuffled)
    spare = points - deck_points(known, pack) - unknown
    pool = [card for card in pack.cards.values() if card.type in COMPONENTS + UTILITIES]
    guessed: list[str] = []
    for _ in range(unknown):
        fitting = [
            card
            for card in pool
            if card.points <= spare + 1 and not (card.unique and card.name in known + guessed)
        ]
        card = chance.pick(fitting or pool)
        spare -= card.points - 1
        guessed.append(card.name)
    arrivals = [
        card.name
        for card in pack.cards.values()
        if not crux.edge and card.type is CardType.DEPLOYMENT and card.points <= spare
    ]
    # A deck is only reshuffled once it is empty, so after that every unseen card is in hand.
    hidden = [*crux.reshuffled] if crux.reshuffled else guessed
    chance.shuffle(hidden)
    if crux.reshuffled:
        hidden += guessed
    deployment = chance.pick(arrivals) if arrivals else None
    return Hand(tuple(hidden[: crux.pile]), (*crux.stowed, *hidden[crux.pile :]), deployment)


def imagine(view: View, chance: Chance) -> State:
    battle, pack = view.battle.copy(), pack_of(view.battle)
    hands = []
    for crux in battle.cruxes:
        if view.hand and crux.seat == view.seat:
            deck = list(view.hand.deck)
            chance.shuffle(deck)
            hands.append(Hand(tuple(deck), view.hand.inventory, view.hand.deployment))
        else:
            hands.append(_guess_hand(pack, crux, battle.options.points, chance))
    return State(battle, hands)
