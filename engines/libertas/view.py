"""What a seat or a spectator knows.

Every take is announced, so a hidden rack is hidden only from those who forget. A view therefore
keeps apart the racks that may be shown from those that a seat could have remembered.
"""

from dataclasses import dataclass

from engines.chance import Chance
from engines.libertas.board import Board
from engines.libertas.cards import LIBERTAS, Rack, cards_in, rack_of, size_of
from engines.libertas.options import SET_UPS, LibertasOptions
from engines.libertas.state import Phase, State


@dataclass(slots=True)
class View:
    seat: int | None
    options: LibertasOptions
    board: Board
    phase: Phase
    first: int
    turn: int
    shifts_in_a_row: int
    # None for a rack that is face down to this viewer.
    racks: tuple[Rack | None, ...]
    rack_sizes: tuple[int, ...]
    bonuses: tuple[int, ...]
    penalties: tuple[int, ...]
    scored_racks: tuple[Rack, ...]
    # Every rack, as a seat saw it being filled. It is for `imagine`, and is never to be shown.
    # A spectator's is empty.
    memory: tuple[Rack, ...]


def view_of(state: State, seat: int | None) -> View:
    face_up = state.options.racks == "open" or state.phase is not Phase.LIBERATION
    return View(
        seat,
        state.options,
        state.board.copy(),
        state.phase,
        state.first,
        state.turn,
        state.shifts_in_a_row,
        tuple(rack if face_up or owner == seat else None for owner, rack in enumerate(state.racks)),
        tuple(map(size_of, state.racks)),
        tuple(state.bonuses),
        tuple(state.penalties),
        state.scored_racks,
        () if seat is None else tuple(state.racks),
    )


def imagine(view: View, chance: Chance) -> State:
    return State(
        view.options,
        view.board.copy(),
        view.phase,
        view.first,
        view.turn,
        view.shifts_in_a_row,
        list(view.memory) or _guess_racks(view, chance),
        list(view.bonuses),
        list(view.penalties),
        view.scored_racks,
    )


def _guess_racks(view: View, chance: Chance) -> list[Rack]:
    """A spectator sees all the racks or none, and then knows only which cards left the board."""
    if None not in view.racks:
        return [rack or 0 for rack in view.racks]
    dealt = rack_of(card for card in SET_UPS[len(view.racks)].cards() if card <= LIBERTAS)
    gone = cards_in(dealt - view.board.flags - (len(view.board.libertas) << LIBERTAS))
    chance.shuffle(gone)
    return [rack_of(gone.pop() for _ in range(size)) for size in view.rack_sizes]
