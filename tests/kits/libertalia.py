from collections import Counter
from copy import deepcopy

from engines.libertalia.booty import Tile
from engines.libertalia.state import Ask, Phase
from tests.kits import own_kit

BAG = {"chest": 4, "jewel": 6, "goods": 10, "officer": 6, "saber": 6, "map": 8, "relic": 10}


def conserved(state):
    heaps = [state.bag, *state.spoils, *(pirate.booty.tiles for pirate in state.pirates)]
    assert Counter(Tile(tile).word for heap in heaps for tile in heap) == BAG
    for seat, pirate in enumerate(state.pirates):
        aboard = [one.rank for one in state.ship if one.seat == seat]
        places = [pirate.hand, aboard, pirate.den, pirate.discards, pirate.retired, state.undealt]
        assert sorted(rank for place in places for rank in place) == list(range(1, 31))
        assert pirate.doubloons >= 0


def swap_revived(pirate, campaign, chance):
    """Have each Surgeon take back another of the cards that it could have."""
    for revival in pirate.revivals:
        pile = pirate.discards if revival.campaign == campaign else list(pirate.retired)
        left = [rank for rank in revival.among if rank in pile]
        # A card that two Surgeons could have taken stays put, so that each keeps a card.
        others = {r for other in pirate.revivals if other is not revival for r in other.among}
        held = [rank for rank in revival.among if rank in pirate.hand and rank not in others]
        if left and held:
            back, out = chance.pick(left), chance.pick(held)
            pirate.hand = sorted({*pirate.hand, back} - {out})
            pile[:] = sorted({*pile, out} - {back})
            if revival.campaign != campaign:
                pirate.retired = tuple(pile)


def swap_unseen(booty, bag, chance):
    """Have the Spy draw, or the Preacher keep, other tiles."""
    unseen = list(booty.unseen)
    for place, tile in enumerate(unseen):
        spare = Counter(booty.suspects) - Counter(unseen)
        if others := [other for other in bag if other in spare]:
            unseen[place] = chance.pick(others)
            bag[bag.index(unseen[place])] = tile
    booty.unseen = tuple(sorted(unseen))


def disguise(state, viewer, chance):
    twin = deepcopy(state)
    chance.shuffle(twin.bag)
    if state.phase is Phase.OVER:
        return twin
    for seat, pirate in enumerate(twin.pirates):
        if seat == viewer:
            continue
        swap_revived(pirate, state.campaign, chance)
        if pirate.pick is not None:
            pirate.pick = chance.pick(pirate.hand)
        # A Merchant that has been asked must go on having a sale.
        if not (state.ask is Ask.SELL and seat in state.waiting):
            swap_unseen(pirate.booty, twin.bag, chance)
    return twin


KIT = own_kit(
    "libertalia",
    tables=[
        (2, {}),
        (3, {"powers": "printed"}),
        (4, {"powers": "standard"}),
        (5, {}),
        (6, {"powers": "printed"}),
    ],
    conserved=conserved,
    disguise=disguise,
    secret_choice=lambda state, seat: (
        state.ask in (Ask.KEEP, Ask.REVIVE) or (state.ask is Ask.PLAY and state.waiting != (seat,))
    ),
    most_moves=500,
)
