from copy import deepcopy

from engines.libtis.cards import Bonus, Card
from tests.kits import own_kit

LARGER_DECK = {Card.WATCHMAN, Card.LIGHT_KEEPER, Card.CONSUL, Card.HUNTRESS, Card.BARD}


def conserved(state):
    players = len(state.hands)
    deck = set(Card) - LARGER_DECK if players == 3 else set(Card)
    cards = [card for hand in state.hands for card in hand] + list(state.played)
    assert sorted(cards) == sorted(deck)
    for supply, cubes in zip(state.supply, state.cubes, strict=True):
        assert min(supply, *cubes) >= 0
        assert supply + sum(cubes) == (10 if players == 5 else 13)
    out = [bonus for bonus in (*state.bonuses, state.set_aside) if bonus is not None]
    assert len(out) == len(set(out))
    assert state.variant == "advanced" or Bonus.BETRAYAL not in out
    if not state.drafting:
        expected = {"quickstart": 0, "standard": players, "advanced": players + 1}
        assert len(out) == expected[state.variant]


def disguise(state, viewer, chance):
    state = deepcopy(state)
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    cards = [card for seat in others for card in state.hands[seat]]
    chance.shuffle(cards)
    for seat in others:
        state.hands[seat] = tuple(sorted(cards.pop() for _ in state.hands[seat]))
    if state.variant != "quickstart":
        _swap_bonuses(state, viewer, chance)
    return state


def _swap_bonuses(state, viewer, chance):
    """Lay the bonus cards in a row as they left the deck, and shuffle what the viewer missed."""
    players = len(state.hands)
    advanced = state.variant == "advanced"
    order = [(state.starter + 2 + step) % players for step in range(players)]
    holders = [seat for seat in order if state.bonuses[seat] is not None]
    aside = [state.set_aside] if advanced else []
    row = aside + [state.bonuses[seat] for seat in holders]
    row += [b for b in Bonus if b not in row and (advanced or b is not Bonus.BETRAYAL)]
    shown = [seat for seat in holders if seat == viewer or state.turn is None]
    face_up = {len(aside) + holders.index(seat) for seat in shown}
    # A drafter knows which cards had gone before the pile came to them, but not where to.
    drafted = advanced and viewer is not None and viewer in (*holders, state.turn)
    cut = len(aside) + order.index(viewer) if drafted else 0
    for stretch in (range(cut), range(cut, len(row))):
        slots = [slot for slot in stretch if slot not in face_up]
        cards = [row[slot] for slot in slots]
        chance.shuffle(cards)
        for slot, card in zip(slots, cards, strict=True):
            row[slot] = card
    if advanced:
        state.set_aside = row.pop(0)
    for seat, card in zip(holders, row, strict=False):
        state.bonuses[seat] = card


KIT = own_kit(
    "libtis",
    tables=[
        (players, {"variant": variant, "chips": "hidden" if (players + n) % 3 == 1 else "open"})
        for players in (3, 4, 5)
        for n, variant in enumerate(("standard", "quickstart", "advanced"))
    ],
    conserved=conserved,
    disguise=disguise,
    secret_choice=lambda state, seat: state.drafting,
    most_moves=65,
)
