"""Libertas Arena, for the shared suites."""

from itertools import combinations
from math import dist

from engines.arena.cards import SLOTS
from engines.arena.ground import ground_of
from engines.arena.loadout import without
from engines.arena.pack import pack_of
from engines.arena.state import Phase
from tests.kits import own_kit

FIXTURES = ("repair_stations", "shield_generators", "jump_gates")
TABLES = [
    (2, {}),
    (2, {"mode": "flag", "map": "citadel", "points": 12, "rounds": 8}),
    (3, {"mode": "hill", "map": "craters", "stations": "strong", "rounds": 7}),
    (4, {"mode": "flag", "teams": True, "map": "random", "minutes": 60, "rounds": 6}),
    (5, {"mode": "relay", "tournament": True, "map": "citadel", "rounds": 5}),
    (6, {"teams": True, "rounds": 5}),
    (6, {"three_teams": True, "rounds": 3} | dict.fromkeys(FIXTURES, False)),
    (2, {"mode": "flag", "place_terrain": True, "rounds": 2}),
]


def conserved(state):
    battle, cards, ground = state.battle, pack_of(state.battle).cards, ground_of(state.battle.map)
    looting = {decision.seat for decision in battle.decisions if decision.phase is Phase.LOOT}
    for crux, hand in zip(battle.cruxes, state.hands, strict=True):
        assert (crux.pile, crux.held) == (len(hand.deck), len(hand.inventory))
        assert crux.held <= 4 or crux.seat in looting or not crux.alive or battle.ending
        equipped = [name for name in crux.equipped if name]
        # Twelve cards at least, of which the Crux and one Deployment card are never in the pile.
        assert len(hand.deck + hand.inventory + crux.discards) + len(equipped) >= 10
        for slot, name in zip(SLOTS, crux.equipped, strict=True):
            assert not name or slot in cards[name].slots
        assert len(unseen(crux, hand)) == crux.pile + crux.held - len(crux.stowed + crux.reshuffled)
        assert 0 <= crux.health <= cards[crux.card].health
        assert crux.shields >= 0
        assert crux.at is None or (crux.alive and ground.has(ground.standable, crux.at))
    assert all(dist(a, b) >= 2 for (_, a), (_, b) in combinations(battle.standing(), 2))
    cores = (battle.core is not None) + (battle.carrier is not None)
    assert cores == (battle.options.mode == "flag")


def unseen(crux, hand):
    cards = hand.deck + hand.inventory
    for name in crux.stowed + crux.reshuffled:
        cards = without(cards, name)
    return cards


def disguise(state, viewer, chance):
    """The viewer's deck is shuffled. Others get new cards for all that they have never shown."""
    twin = state.copy()
    cards = pack_of(twin.battle).cards.values()
    drawable = [card.name for card in cards if card.type not in ("crux", "deployment")]
    arrivals = [None, *(card.name for card in cards if card.type == "deployment")]
    for crux, hand in zip(twin.battle.cruxes, twin.hands, strict=True):
        hidden = list(hand.deck)
        if crux.seat != viewer:
            hidden = [*crux.reshuffled, *(chance.pick(drawable) for _ in unseen(crux, hand))]
            hand.deployment = None if crux.edge else chance.pick(arrivals)
        chance.shuffle(hidden)
        hand.deck = tuple(hidden[: crux.pile])
        if crux.seat != viewer:
            hand.inventory = (*crux.stowed, *hidden[crux.pile :])
    return twin


KIT = own_kit("arena", tables=TABLES, conserved=conserved, disguise=disguise, most_moves=6000)
