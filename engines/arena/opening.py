"""Before the first turn: the map, the decks and the order of play."""

from collections.abc import Sequence

from engines.arena import groundwork
from engines.arena.cards import CardType, Pack
from engines.arena.decks import check_deck, deck_points, of_type, starter_decks
from engines.arena.events import OrderRolled
from engines.arena.maps import RANDOM, designed_map, random_map
from engines.arena.options import ArenaOptions
from engines.arena.pack import BadPack, cards_of, house_pack, read_stored, squeeze
from engines.arena.reasons import DeckFault
from engines.arena.resolution import Resolution
from engines.arena.scenario_file import chosen_text, read_scenario
from engines.arena.state import Battle, Crux, Hand, State
from engines.arena.terrain import Map
from engines.arena.turns import begin_turn
from engines.arena.versions import RULES_VERSION
from engines.chance import Chance
from engines.contract import Setup
from engines.errors import IllegalSetup
from engines.events import Event


def checked_pack(
    options: ArenaOptions, setup: Setup, text: str | None, rules_version: int = RULES_VERSION
) -> Pack:
    """The table's pack, once it is sure that the seat can play with what it brings."""
    try:
        pack = read_stored(text, rules_version) if text else house_pack(rules_version)
    except BadPack as error:
        where = ": ".join(filter(None, (error.card, error.field)))
        raise IllegalSetup(DeckFault.BAD_PACK, error=error, where=where) from None
    chosen_text(text, options.scenario)
    if setup.deck is not None:
        check_deck(setup.deck, pack, options.points)
    elif not starter_decks(pack, options.points):
        least = min(deck_points(deck, pack) for deck in pack.decks.values())
        raise IllegalSetup(DeckFault.TOO_MANY_POINTS, points=least, limit=options.points)
    return pack


def _roll_for_order(players: int, chance: Chance) -> list[tuple[int, ...]]:
    """Each seat's D20. Seats that are level roll again among themselves."""
    rolls: list[tuple[int, ...]] = [()] * players
    while level := [seat for seat in range(players) if rolls.count(rolls[seat]) > 1]:
        for seat in level:
            rolls[seat] += (chance.roll(20),)
    return rolls


def _seat(
    seat: int, side: int, deck: Sequence[str], pack: Pack, chance: Chance
) -> tuple[Crux, Hand]:
    crux = pack.cards[of_type(deck, pack, CardType.CRUX)[0]]
    deployment = next(iter(of_type(deck, pack, CardType.DEPLOYMENT)), None)
    pile = sorted(name for name in deck if name not in (crux.name, deployment))
    chance.shuffle(pile)
    return (
        Crux(seat, side, crux.name, crux.health, crux.shields, len(pile)),
        Hand(tuple(pile), deployment=deployment),
    )


def _furnished(arena: Map, options: ArenaOptions) -> Map:
    """Without the stations and gates that are turned off."""
    return arena._replace(
        repair_stations=arena.repair_stations if options.repair_stations else (),
        shield_generators=arena.shield_generators if options.shield_generators else (),
        gates=arena.gates if options.jump_gates else (),
    )


def start(
    options: ArenaOptions,
    setups: Sequence[Setup],
    chance: Chance,
    text: str | None,
    rules_version: int = RULES_VERSION,
) -> tuple[State, list[Event]]:
    for setup in setups:
        pack = checked_pack(options, setup, text, rules_version)
    players = len(setups)
    random = options.map == RANDOM
    scenario = chosen_text(text, options.scenario)
    arena = read_scenario(scenario).map if scenario else None
    # A scenario's own map leaves nothing to be placed.
    builds = options.place_terrain and not arena
    arena = groundwork.bare_map(players) if builds else arena
    arena = arena or (
        random_map(players, chance) if random else designed_map(options.map, players, rules_version)
    )
    arena = _furnished(arena, options)
    # Nobody is given the same starter deck as another until all have been given out.
    starters = starter_decks(pack, options.points)
    chance.shuffle(starters)
    cruxes, hands = [], []
    for seat, setup in enumerate(setups):
        deck = setup.deck or starters[seat % len(starters)]
        crux, hand = _seat(seat, seat % (options.team_count or players), deck, pack, chance)
        cruxes.append(crux)
        hands.append(hand)
    rolls = _roll_for_order(players, chance)
    order = tuple(sorted(range(players), key=rolls.__getitem__, reverse=True))
    battle = Battle(
        options, arena, squeeze(cards_of(text)), cruxes, order, order[0], (0,) * len(arena.nodes)
    )
    battle.rules_version = rules_version
    battle.scenario = squeeze(scenario)
    state = State(battle, hands)
    events: list[Event] = [OrderRolled(tuple(rolls), order, tuple(crux.card for crux in cruxes))]
    (groundwork.begin if builds else begin_turn)(Resolution(state, chance, events), order[0])
    return state, events
