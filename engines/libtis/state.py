"""A game in progress."""

from dataclasses import dataclass

from engines.libtis.cards import BONUS_DECKS, Bonus, Card
from engines.libtis.options import Variant


@dataclass(slots=True)
class State:
    """Every list is by seat."""

    variant: Variant
    # Who starts the first round.
    starter: int
    round: int
    # None once the game is over.
    turn: int | None
    drafting: bool
    hands: list[tuple[Card, ...]]
    # This round's cards, in the order played.
    played: tuple[Card, ...]
    supply: list[int]
    # Then by location.
    cubes: list[list[int]]
    # Then by suit.
    chips: list[list[int]]
    bonuses: list[Bonus | None]
    # The bonus card that goes back in the box unseen before the draft.
    set_aside: Bonus | None

    def copy(self) -> "State":
        return State(
            self.variant,
            self.starter,
            self.round,
            self.turn,
            self.drafting,
            self.hands[:],
            self.played,
            self.supply[:],
            [row[:] for row in self.cubes],
            [row[:] for row in self.chips],
            self.bonuses[:],
            self.set_aside,
        )

    def offered(self, seat: int) -> tuple[Bonus, ...]:
        """The bonus cards that the draft has passed to a seat, if it has reached it."""
        if self.variant != "advanced" or (self.bonuses[seat] is None and seat != self.turn):
            return ()
        order = draft_order(self.starter, len(self.hands))
        gone = {self.set_aside, *(self.bonuses[other] for other in order[: order.index(seat)])}
        return tuple(bonus for bonus in BONUS_DECKS[self.variant] if bonus not in gone)


def round_starter(starter: int, round_number: int, players: int) -> int:
    return (starter + round_number - 1) % players


def draft_order(starter: int, players: int) -> list[int]:
    """The draft begins with whoever plays third in the first round."""
    return [(starter + 2 + step) % players for step in range(players)]
