"""Cards on their way round: deck, inventory, hardpoints, discards."""

from engines.arena.cards import SLOTS, Pack, Slot
from engines.arena.events import CardsSeen, Discarded, Drew, Equipped
from engines.arena.resolution import Resolution
from engines.arena.state import INVENTORY_LIMIT, Crux, Hand, Phase


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """The cards less one copy of this one, if there is one."""
    if card not in cards:
        return cards
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def draw(now: Resolution, seat: int, count: int) -> None:
    crux, hand = now.battle.cruxes[seat], now.hands[seat]
    drawn: tuple[str, ...] = ()
    reshuffled = False
    for _ in range(count):
        if not hand.deck and crux.discards:
            deck = list(crux.discards)
            now.chance.shuffle(deck)
            hand.deck, reshuffled = tuple(deck), True
            # With the deck empty, all that was known to be hidden is known to be in hand.
            crux.stowed += crux.reshuffled
            crux.reshuffled, crux.discards = crux.discards, ()
        drawn += hand.deck[-1:]
        hand.deck = hand.deck[:-1]
    hand.inventory += drawn
    crux.pile, crux.held = len(hand.deck), len(hand.inventory)
    now.tell(Drew(seat, len(drawn), reshuffled))
    if drawn:
        now.tell(CardsSeen(seat, drawn))
        decisions = now.battle.decisions
        acting = decisions and decisions[-1][:2] in ((Phase.ACT, seat), (Phase.LOOT, seat))
        if not acting or (crux.held > INVENTORY_LIMIT and decisions[-1].phase is Phase.ACT):
            now.ask(Phase.LOOT, seat)


def take_out(now: Resolution, seat: int, card: str) -> None:
    """Take a card from the inventory, in everyone's sight."""
    crux, hand = now.battle.cruxes[seat], now.hands[seat]
    hand.inventory = without(hand.inventory, card)
    crux.held -= 1
    if card in crux.stowed:
        crux.stowed = without(crux.stowed, card)
    else:
        crux.reshuffled = without(crux.reshuffled, card)


def discard(now: Resolution, seat: int, card: str) -> None:
    take_out(now, seat, card)
    now.battle.cruxes[seat].discards += (card,)
    now.tell(Discarded(seat, card))


def equip(now: Resolution, seat: int, card: str, slot: Slot, linked: bool = False) -> None:
    """Put a component on a hardpoint. What was there goes to the inventory."""
    crux, index = now.battle.cruxes[seat], SLOTS.index(slot)
    take_out(now, seat, card)
    if replaced := crux.equipped[index]:
        now.hands[seat].inventory += (replaced,)
        crux.stowed += (replaced,)
        crux.held += 1
    crux.equipped = (*crux.equipped[:index], card, *crux.equipped[index + 1 :])
    if link := now.cards[card].link:
        now.battle.links += (link,)
    now.tell(Equipped(seat, card, slot, replaced, linked))


def fittings(pack: Pack, crux: Crux, hand: Hand) -> list[tuple[str, Slot]]:
    """How `equip all` fills the empty hardpoints: cards with one place first, dearest first."""
    empty = [slot for slot, card in zip(SLOTS, crux.equipped, strict=True) if not card]
    cards = [pack.cards[name] for name in hand.inventory]
    found = []
    for card in sorted(cards, key=lambda card: (len(card.slots), -card.points)):
        if slot := next((slot for slot in card.slots if slot in empty), None):
            empty.remove(slot)
            found.append((card.name, slot))
    return found
