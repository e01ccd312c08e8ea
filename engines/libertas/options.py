"""A table's options, and the cards that each number of players uses."""

from typing import Literal, NamedTuple

from engines.contract import Options
from engines.libertas.cards import FLAGS, LIBERTAS, NUMBERS, OCUPANTE, Card

SMALL_SCORE_DIVISOR = 20


class LibertasOptions(Options):
    occupation: bool = False
    racks: Literal["hidden", "open"] = "hidden"
    small_scores: bool = False

    def shown(self, points: int) -> int:
        """A figure as this table shows it. Every figure in the game divides exactly."""
        return points // SMALL_SCORE_DIVISOR if self.small_scores else points


class SetUp(NamedTuple):
    side: int
    highest_flag: int
    libertas: int
    ocupantes: int

    def cards(self) -> list[Card]:
        cards = [LIBERTAS] * self.libertas + [OCUPANTE] * self.ocupantes
        for one in FLAGS[::NUMBERS]:
            cards += range(one, one + self.highest_flag)
        return cards


SET_UPS = {
    2: SetUp(side=5, highest_flag=6, libertas=1, ocupantes=0),
    3: SetUp(side=7, highest_flag=11, libertas=3, ocupantes=2),
    4: SetUp(side=7, highest_flag=11, libertas=4, ocupantes=1),
}
