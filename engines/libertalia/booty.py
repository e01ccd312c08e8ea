"""The tiles, and a player's face-down heap of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum


class Tile(IntEnum):
    """From the kind most often wanted to the least."""

    CHEST = 0
    JEWEL = 1
    MAP = 2
    GOODS = 3
    SABER = 4
    OFFICER = 5
    RELIC = 6

    @property
    def word(self) -> str:
        return self.name.lower()


TILES = CHEST, JEWEL, MAP, GOODS, SABER, OFFICER, RELIC = tuple(Tile)
IN_BAG = {CHEST: 4, JEWEL: 6, MAP: 8, GOODS: 10, SABER: 6, OFFICER: 6, RELIC: 10}
FULL_BAG = tuple(tile for tile, count in IN_BAG.items() for _ in range(count))
WORTH = {CHEST: 5, JEWEL: 3, GOODS: 1, RELIC: -3}
MAPS_IN_SET = 3
SET_OF_MAPS = 12


def worth(tiles: Sequence[Tile]) -> int:
    sets = tiles.count(MAP) // MAPS_IN_SET
    return sum([WORTH[tile] for tile in tiles if tile in WORTH]) + SET_OF_MAPS * sets


def without(tiles: Sequence[Tile], removed: Sequence[Tile]) -> list[Tile]:
    left = list(tiles)
    for tile in removed:
        left.remove(tile)
    return left


@dataclass(slots=True)
class Booty:
    """Every take is announced, so the table can follow a heap until a Spy or Preacher acts."""

    seen: list[Tile] = field(default_factory=list)
    unseen: tuple[Tile, ...] = ()
    # All that the table knows of the unseen tiles: they are some of these.
    suspects: tuple[Tile, ...] = ()

    def __len__(self) -> int:
        return len(self.seen) + len(self.unseen)

    def copy(self) -> "Booty":
        return Booty(self.seen[:], self.unseen, self.suspects)

    @property
    def tiles(self) -> list[Tile]:
        return [*self.seen, *self.unseen]

    @property
    def conceivable(self) -> list[Tile]:
        """Every tile that may be here, as far as the others know."""
        return [*self.seen, *self.suspects]

    def give_up(self, tile: Tile, count: int) -> list[Tile]:
        """Part with tiles in everyone's sight."""
        for _ in range(count):
            if tile in self.seen:
                self.seen.remove(tile)
            else:
                self._hide(without(self.unseen, [tile]), without(self.suspects, [tile]))
        return [tile] * count

    def show(self, tile: Tile) -> int:
        """How many there are of a kind, which the table now learns."""
        if tile in self.suspects:
            self.seen += [tile] * self.unseen.count(tile)
            self._hide(
                [other for other in self.unseen if other != tile],
                [other for other in self.suspects if other != tile],
            )
        return self.seen.count(tile)

    def show_no_pair(self) -> None:
        self._hide(self.unseen, list(set(self.suspects).difference(self.seen)))

    def add_unseen(self, drawn: Sequence[Tile]) -> None:
        self._hide([*self.unseen, *drawn], self.suspects + TILES * len(drawn))

    def keep_only(self, tile: Tile) -> list[Tile]:
        """Keep one tile in secret, and return the rest."""
        rest, kinds = without(self.tiles, [tile]), set(self.conceivable)
        self.seen = []
        self._hide([tile], list(kinds))
        return rest

    def _hide(self, unseen: Sequence[Tile], suspects: Sequence[Tile]) -> None:
        if not unseen or len(unseen) == len(suspects) or len(set(suspects)) == 1:
            # Nothing is left to guess.
            self.seen += sorted(unseen)
            unseen = suspects = ()
        self.unseen, self.suspects = tuple(sorted(unseen)), tuple(sorted(suspects))
