"""How computers play Libertalia: guess each choice's worth in doubloons."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from engines.chance import QuickChance
from engines.levels import Level
from engines.libertalia import ENGINE, cards
from engines.libertalia.booty import MAP, MAPS_IN_SET, OFFICER, RELIC, SABER, WORTH, Tile, worth
from engines.libertalia.moves import BY_RANK, PASS, PRICES, Move, answers
from engines.libertalia.state import CAMPAIGNS, DAYS, RANKS, Ask, Phase, Pirate, State
from engines.search.tactics import Tactics, winning_chances

# Doubloons, given a card's owner and the nights still to come.
Guess = Callable[[Pirate, int], float]

# What a character brings for as long as it stays in the den.
_IN_DEN: dict[cards.Card, Guess] = {
    cards.PREACHER: lambda owner, nights: 5,
    cards.BARKEEP: lambda owner, nights: nights,
    cards.WAITRESS: lambda owner, nights: nights / 2,
    cards.CARPENTER: lambda owner, nights: 10,
    cards.FREED_SLAVE: lambda owner, nights: nights * (nights / 2 + len(owner.den)),
    cards.MUTINEER: lambda owner, nights: nights / 2,
    cards.TOPMAN: lambda owner, nights: 2.5,
    cards.BOSUN: lambda owner, nights: nights * (nights / 2 + len(owner.den)),
    cards.ARMORER: lambda owner, nights: nights * (0.3 + owner.booty.seen.count(SABER)),
    cards.TREASURER: lambda owner, nights: 2.5,
    cards.GAMBLER: lambda owner, nights: 8,
    cards.GOVERNORS_DAUGHTER: lambda owner, nights: 1,
    cards.QUARTERMASTER: lambda owner, nights: -8,
    cards.GRANNY_WATA: lambda owner, nights: nights * 0.7,
    cards.FIRST_OFFICER: lambda owner, nights: 4,
    cards.CAPTAIN: lambda owner, nights: -3 * owner.booty.seen.count(RELIC) - nights / 3,
}
# What it brings on the day that it is played.
_ON_BOARDING: dict[cards.Card, Guess] = {
    cards.PARROT: lambda owner, nights: 2,
    cards.MONKEY: lambda owner, nights: 4 * owner.booty.seen.count(RELIC),
    cards.BEGGAR: lambda owner, nights: 4,
    cards.PREACHER: lambda owner, nights: min(0, 3 - worth(owner.booty.seen)),
    cards.CARPENTER: lambda owner, nights: -(owner.doubloons // 2),
    cards.FRENCH_OFFICER: lambda owner, nights: 5 * (owner.doubloons < 9),
    cards.VOODOO_WITCH: lambda owner, nights: 2 * len(owner.discards),
    cards.BRUTE: lambda owner, nights: 2,
    cards.GUNNER: lambda owner, nights: -1,
    cards.SPANISH_SPY: lambda owner, nights: owner.booty.seen.count(OFFICER),
    cards.COOK: lambda owner, nights: 1,
    cards.MERCHANT: lambda owner, nights: 9 * (owner.booty.seen.count(RELIC) > 1),
    cards.GAMBLER: lambda owner, nights: -len(owner.booty),
    cards.QUARTERMASTER: lambda owner, nights: len(owner.booty),
    cards.CAPTAIN: lambda owner, nights: 3,
    cards.SPANISH_GOVERNOR: lambda owner, nights: -2 * len(owner.den),
}
_STAYING = {card.rank: guess for card, guess in _IN_DEN.items()}
_BOARDING = {card.rank: guess for card, guess in _ON_BOARDING.items()}
# A map, by how many are held toward the next set.
_NEXT_MAP = (2, 4, 9)
_TILES = {**WORTH, SABER: 2, OFFICER: -1}
_PLAYS = BY_RANK[Ask.PLAY]
_WHIM = 5.0
_BEGINNERS_WHIM = 25.0
_SPREAD = 9.0
# Hard has the playouts to play for the win itself, once they reach the end.
_LAST_SPREAD = 4.0


def _staying(rank: int, owner: Pirate, nights: int) -> float:
    return _STAYING[rank](owner, nights) if rank in _STAYING else 0


def _playing(rank: int, owner: Pirate, nights: int) -> float:
    boarding = _BOARDING[rank](owner, nights) if rank in _BOARDING else 0
    return boarding + _STAYING[rank](owner, nights) if rank in _STAYING else boarding


def _tile(tile: Tile, owner: Pirate) -> float:
    if tile is MAP:
        return _NEXT_MAP[owner.booty.seen.count(MAP) % MAPS_IN_SET]
    return _TILES[tile]


def _for_each_rank(state: State) -> float:
    """What standing one rank higher is worth, given how much today's tiles differ."""
    tiles = [_TILES.get(tile, 3) for tile in state.today]
    return (max(tiles) - min(tiles)) / len(RANKS)


def _merit(state: State, seat: int, move: Move) -> float:
    owner, nights = state.pirates[seat], DAYS + 1 - state.day
    if move.ask is Ask.TAKE and move.tile is OFFICER:
        return -1 - _staying(state.actor.rank, owner, nights)
    if move.ask is Ask.SELL and move.tile is not None:
        return PRICES[move.number] - move.number * _tile(move.tile, owner)
    if move.ask is Ask.TRADE:
        return 0 if move == PASS else cards.MAP_PRICE - _tile(MAP, owner)
    if move.tile is not None:
        return _tile(move.tile, owner)
    if move.owner is not None:
        loss = 0.5 + _staying(move.rank, state.pirates[move.owner], nights)
        return -loss if move.owner == seat else loss / 2
    if move.ask is Ask.RECRUIT:
        return _playing(move.rank, owner, nights - 1) - _staying(move.rank, owner, nights)
    return _playing(move.rank, owner, nights) + move.rank * _for_each_rank(state)


def _ranked(state: State, seat: int, chance: QuickChance, whim: float) -> list[Move]:
    return sorted(
        answers(state, seat, state.ask),
        key=lambda move: -_merit(state, seat, move) - whim * chance.random(),
    )


class LibertaliaTactics(Tactics[State, Move]):
    stops_early = (Level.HARD,)
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 20, Level.HARD: 3000}
    head_start = 0.2
    review_playouts = 7000

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        """Takes the best tile and aims well, but has only a dim idea of when to play a card."""
        return _ranked(state, seat, chance, _BEGINNERS_WHIM if state.ask is Ask.PLAY else 1)[0]

    def shortlist(
        self, state: State, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[Move]:
        return _ranked(state, seat, chance, 1)

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        if state.phase is not Phase.SUNRISE:
            moves = answers(state, seat, state.ask)
            return moves[0] if len(moves) == 1 else max(moves, key=lambda m: _merit(state, seat, m))
        owner, nights, random = state.pirates[seat], DAYS + 1 - state.day, chance.random
        height = _for_each_rank(state)
        merits = [
            _playing(rank, owner, nights) + rank * height + _WHIM * random() for rank in owner.hand
        ]
        return _PLAYS[owner.hand[merits.index(max(merits))]]

    def horizon(self, state: State, level: Level) -> int | None:
        return state.campaign + 1

    def progress(self, state: State) -> int:
        return state.campaign

    def worths(self, state: State, level: Level) -> Sequence[float]:
        to_come = CAMPAIGNS - len(state.pirates[0].fortunes)
        scores = [pirate.score for pirate in state.pirates]
        if level is Level.HARD and not to_come:
            return winning_chances(scores, _LAST_SPREAD)
        return winning_chances(scores, _SPREAD * (1 + to_come / 2))


TACTICS = LibertaliaTactics(ENGINE)
