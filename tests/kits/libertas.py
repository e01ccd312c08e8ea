"""Libertas for the shared suites."""

from collections import Counter

from engines.libertas.board import Board, cells
from engines.libertas.cards import LIBERTAS, NO_CARD, OCUPANTE, cards_in, rack_of
from engines.libertas.state import Phase
from tests.kits import own_kit

BOXES = {
    2: Counter(11 * colour + number for colour in range(4) for number in range(6))
    + Counter({LIBERTAS: 1}),
    3: Counter(range(44)) + Counter({LIBERTAS: 3, OCUPANTE: 2}),
    4: Counter(range(44)) + Counter({LIBERTAS: 4, OCUPANTE: 1}),
}


def conserved(state):
    board = state.board
    lying = {cell: board.cards[cell] for cell in cells(board.side) if board.cards[cell] != NO_CARD}
    held = [card for rack in state.racks for card in cards_in(rack)]
    assert Counter([*lying.values(), *held]) == BOXES[len(state.racks)]
    assert board == Board.of(board.side, lying, board.last)


def disguise(state, viewer, chance):
    """Hidden racks are a secret from the board. A seat has been told of every take."""
    return forget(state, None, chance) if viewer is None else state.copy()


def forget(state, viewer, chance):
    other = state.copy()
    if state.options.racks == "hidden" and state.phase is Phase.LIBERATION:
        rivals = [seat for seat in range(len(state.racks)) if seat != viewer]
        held = [card for seat in rivals for card in cards_in(state.racks[seat])]
        chance.shuffle(held)
        for seat in rivals:
            other.racks[seat] = rack_of(held.pop() for _ in cards_in(state.racks[seat]))
    return other


KIT = own_kit(
    "libertas",
    tables=[
        (2, {}),
        (3, {}),
        (4, {}),
        (2, {"occupation": True, "racks": "open"}),
        (3, {"occupation": True, "small_scores": True}),
        (4, {"occupation": True, "racks": "open", "small_scores": True}),
    ],
    conserved=conserved,
    disguise=disguise,
    forget=forget,
    # 48 takes with four Ocupante moves after each, and 48 placements with three.
    most_moves=48 * 5 + 48 * 4,
)
