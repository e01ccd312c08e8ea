"""How computers play Libertas: build the rack, take the bonuses, and leave none behind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from typing import ClassVar, TypeAlias

from engines.chance import QuickChance
from engines.levels import Level
from engines.libertas import ENGINE, liberation, occupation
from engines.libertas.board import SHAPES, Board, Cell, Cells
from engines.libertas.cards import (
    ALL_NUMBERS,
    FLAGS,
    FOLLOWERS,
    LIBERTAS,
    NUMBERS,
    Card,
    Rack,
    bits,
    colour_of,
    number_of,
    rack_of,
    size_of,
)
from engines.libertas.liberation import FREED_LINE, FREED_SQUARE
from engines.libertas.moves import FLAG_TAKES, LIBERTAS_TAKES, SHIFTS, Move, Place, Shift, Take
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase, State
from engines.search.tactics import Tactics, winning_chances

# The bonus for emptying each cell, by its bit, whose card is the last of a square or a line.
Ripe: TypeAlias = dict[Cells, int]

# The flags of each flag's colour, and those of its number.
_COLOUR = tuple(ALL_NUMBERS << NUMBERS * colour_of(card) for card in FLAGS)
_KIND = tuple(rack_of(f for f in FLAGS if number_of(f) == number_of(card)) for card in FLAGS)
# What one more flag promises, by how many of its colour are held.
_FOR_A_SERIES = (10, 20, 35, 60, 110, 220, 450, 900, 1000, 1000, 1000)
# The same by how many of its number are held, and how many lie on the board, itself included.
_FOR_A_KIND = ((0, 0, 0, 190, 300), (0, 0, 330, 460), (0, 480, 640), (0, 480))
# Its own points, and what it adds to a combination.
_FOR_A_LIBERTAS = 800
# The best bonus left to the next player counts this much of one taken.
_GIFT = 0.8
_WHIM = 60
_BEGINNERS_WHIM = 700
# The Ocupante moves, and the placements, that are searched.
_BLOCKS = 2
_PLACEMENTS = 12
_REPLIES = 4
_SPREAD = 1200
# The part of its promise that a flag still on the board is counted for.
_SHARE = 0.2
_FOR_A_TURN = 700
_ROUNDS_AHEAD = {Level.NORMAL: 1, Level.HARD: 2}
# Hard's, fitted to who won in games between the rules of thumb: how unsure a lead is at the end,
# with the last flags and for each flag more, and what the next take and the wait for one count.
_LAST_SPREAD, _LATE_SPREAD, _SPREAD_A_FLAG = 150, 500, 25
_NEXT_TAKE = 0.75
_FOR_A_WAIT = 500
# With no more flags than this on the board, hard plays on to the end.
_ENDGAME = 10

# By side and cell: the other cells of each shape through it, with that shape's bonus.
_PRIZES = {
    side: tuple(
        tuple((rest, FREED_SQUARE if rest.bit_count() == 3 else FREED_LINE) for rest in rests)
        for rests in shapes
    )
    for side, shapes in SHAPES.items()
}
# By side: every whole shape, with its bonus.
_BONUSES = {
    side: {rest | 1 << cell: bonus for cell, prizes in enumerate(by_cell) for rest, bonus in prizes}
    for side, by_cell in _PRIZES.items()
}


def _promise(card: Card, rack: Rack, lying: Rack) -> float:
    kind = _KIND[card]
    return (
        _FOR_A_SERIES[(rack & _COLOUR[card]).bit_count()]
        + _FOR_A_KIND[(rack & kind).bit_count()][(lying & kind).bit_count()]
    )


def _prospects(rack: Rack, lying: Rack) -> float:
    """What the flags that still lie on the board may yet add to a rack."""
    return _SHARE * sum([_promise(card, rack, lying) for card in bits(lying)])


def _ripe(shapes: Iterable[tuple[Cells, int]], filled: Cells, found: Ripe) -> Ripe:
    """Add to `found` the shapes that have one card left."""
    for shape, bonus in shapes:
        if (left := shape & filled).bit_count() == 1:
            found[left] = found.get(left, 0) + bonus
    return found


def _gift(board: Board, ripe: Ripe, last: Card) -> int:
    """The best bonus that whoever must follow `last` can take."""
    best, followers = 0, FOLLOWERS[last]
    for left, bonus in ripe.items():
        card = board.cards[left.bit_length() - 1]
        if card == LIBERTAS:
            best = max(best, bonus + _FOR_A_LIBERTAS)
        elif bonus > best and followers >> card & 1:
            best = bonus
    return best


def _net_bonus(board: Board, ripe: Ripe, cell: Cell, last: Card) -> float:
    """What emptying a cell pays, less what it leaves to the next player."""
    ripe = _ripe(_PRIZES[board.side][cell], board.filled, ripe.copy())
    return ripe.pop(1 << cell, 0) - _GIFT * _gift(board, ripe, last)


def _takes(state: State, random: Callable[[], float]) -> list[tuple[float, Move]]:
    """Every take with its merit, blurred a little so that playouts differ."""
    board, rack = state.board, state.racks[state.turn]
    cell_of, lying = board.cards.index, board.flags
    ripe = _ripe(_BONUSES[board.side].items(), board.filled, {})
    takes: list[tuple[float, Move]] = []
    for card in bits(liberation.flags_to_take(board)):
        merit = _promise(card, rack, lying) + _net_bonus(board, ripe, cell_of(card), card)
        takes.append((merit + _WHIM * random(), FLAG_TAKES[card]))
    for cell in board.libertas:
        if 1 << cell in ripe:
            merit = _FOR_A_LIBERTAS + _net_bonus(board, ripe, cell, board.last)
            takes.append((merit, LIBERTAS_TAKES[cell]))
    return takes


def _blocks(state: State) -> list[Move]:
    """The Ocupante moves that leave the next player least."""
    board = state.board
    if liberation.must_take(state.shifts_in_a_row, len(state.racks)):
        return []

    def gift(shift: Shift) -> int:
        filled = board.filled ^ 1 << shift.source | 1 << shift.cell
        ripe = _ripe(_BONUSES[board.side].items(), filled, {})
        ripe.pop(1 << shift.cell, 0)
        return _gift(board, ripe, board.last)

    shifts = [SHIFTS[source][cell] for source in board.ocupantes for cell in board.empty]
    return [*sorted(shifts, key=gift)[:_BLOCKS]]


def _penalty(board: Board, move: Move) -> int:
    if isinstance(move, Shift):
        return occupation.occupied(board, board.cards[move.source], move.cell, move.source)[2]
    assert isinstance(move, Place)
    return occupation.occupied(board, move.card, move.cell)[2]


def _cheapest(state: State, chance: QuickChance) -> list[Move]:
    moves = occupation.moves(state)
    chance.shuffle(moves)
    return sorted(moves, key=lambda move: _penalty(state.board, move))


def _merit(scored: tuple[float, Move]) -> float:
    return scored[0]


def _hard_worths(state: State) -> list[float]:
    """Unlike normal, it sees the take that is waiting, and trusts a lead more toward the end."""
    scores: list[float] = [
        rack_points(rack) + bonus - penalty
        for rack, bonus, penalty in zip(
            state.scored_racks or state.racks, state.bonuses, state.penalties, strict=True
        )
    ]
    if state.phase is Phase.OVER:
        return winning_chances(scores, _LAST_SPREAD)
    lying = state.board.flags
    scores[state.turn] += _NEXT_TAKE * max(map(_merit, _takes(state, lambda: 0.0)))
    for wait, seat in enumerate(state.seats_from(state.turn)):
        scores[seat] += _sets_to_come(state.racks[seat], lying) - _FOR_A_WAIT * wait / len(scores)
    return winning_chances(scores, min(_SPREAD, _LATE_SPREAD + _SPREAD_A_FLAG * lying.bit_count()))


def _sets_to_come(rack: Rack, lying: Rack) -> float:
    """As `_prospects`, without series, which foretell next to nothing."""
    promise = 0
    for kind in _KIND[:NUMBERS]:
        if left := (lying & kind).bit_count():
            promise += left * _FOR_A_KIND[(rack & kind).bit_count()][left]
    return _SHARE * promise


class LibertasTactics(Tactics[State, Move]):
    stops_early = (Level.HARD,)
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 40, Level.HARD: 3000}
    head_start = 0.5
    review_playouts = 8000

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        """Sees a bonus and a likely flag, but not what the take leaves to the next player."""
        if state.phase is Phase.OCCUPATION:
            return self.policy(state, seat, chance)
        board, rack = state.board, state.racks[seat]

        def appeal(take: Take) -> float:
            gain = _promise(take.card, rack, board.flags) if take.cell is None else _FOR_A_LIBERTAS
            bonus = liberation.freed(board, liberation.cell_of(board, take))[2]
            return gain + bonus + _BEGINNERS_WHIM * chance.random()

        return max((move for move in liberation.moves(state) if isinstance(move, Take)), key=appeal)

    def shortlist(
        self, state: State, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[Move]:
        if state.phase is Phase.OCCUPATION:
            return _cheapest(state, chance)[:_PLACEMENTS]
        takes = sorted(_takes(state, chance.random), key=_merit, reverse=True)
        return [move for _, move in takes] + _blocks(state)

    def replies(self, state: State, seat: int, chance: QuickChance) -> Sequence[Move]:
        if state.phase is Phase.OCCUPATION:
            return _cheapest(state, chance)[:_REPLIES]
        return [move for _, move in nlargest(_REPLIES, _takes(state, chance.random), key=_merit)]

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        if state.phase is Phase.LIBERATION:
            return max(_takes(state, chance.random), key=_merit)[1]
        tries = [occupation.random_move(state, chance) for _ in range(3)]
        return min(tries, key=lambda move: _penalty(state.board, move))

    def horizon(self, state: State, level: Level) -> int | None:
        late = state.phase is Phase.LIBERATION and state.board.flags.bit_count() <= _ENDGAME
        if level is Level.HARD and late and not state.options.occupation:
            return None
        return self.progress(state) + _ROUNDS_AHEAD[level] * len(state.racks)

    def progress(self, state: State) -> int:
        """The cards taken, and then those put back."""
        empty = len(state.board.empty)
        if not state.scored_racks:
            return empty
        return 2 * sum(map(size_of, state.scored_racks)) - empty

    def worths(self, state: State, level: Level) -> Sequence[float]:
        if level is Level.HARD and state.phase is not Phase.OCCUPATION:
            return _hard_worths(state)
        lying = 0 if state.scored_racks else state.board.flags
        scores = [
            rack_points(rack) + _prospects(rack, lying) + bonus - penalty
            for rack, bonus, penalty in zip(
                state.scored_racks or state.racks, state.bonuses, state.penalties, strict=True
            )
        ]
        if lying:
            # Without this, an Ocupante move would seem to cost nothing.
            for wait, seat in enumerate(state.seats_from(state.turn)):
                scores[seat] -= _FOR_A_TURN * wait / len(scores)
        return winning_chances(scores, _SPREAD)


TACTICS = LibertasTactics(ENGINE)
