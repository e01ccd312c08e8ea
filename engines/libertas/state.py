"""A game of Libertas as it stands."""

from dataclasses import dataclass
from enum import StrEnum

from engines.libertas.board import Board
from engines.libertas.cards import Rack
from engines.libertas.options import LibertasOptions


class Phase(StrEnum):
    LIBERATION = "liberation"
    OCCUPATION = "occupation"
    OVER = "over"


@dataclass(slots=True)
class State:
    options: LibertasOptions
    board: Board
    phase: Phase
    # Turn order starts here, which settles a tie for the first placement.
    first: int
    turn: int
    # Ocupante moves since the last take.
    shifts_in_a_row: int
    racks: list[Rack]
    # Points won for freed squares and lines, and lost for occupied ones.
    bonuses: list[int]
    penalties: list[int]
    # The racks as the liberation left them, which are the ones that score. Empty until then.
    scored_racks: tuple[Rack, ...]

    def copy(self) -> "State":
        return State(
            self.options,
            self.board.copy(),
            self.phase,
            self.first,
            self.turn,
            self.shifts_in_a_row,
            self.racks[:],
            self.bonuses[:],
            self.penalties[:],
            self.scored_racks,
        )

    def seats_from(self, seat: int) -> list[int]:
        """Every seat in turn order, beginning with this one."""
        players = len(self.racks)
        return [(seat + step) % players for step in range(players)]
