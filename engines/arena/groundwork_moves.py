"""The moves that place terrain: those on offer, those that arrows reach, and those typed.

A run of parts is a piece of scenery and then a point, or else a verb by itself.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import dist

from engines.arena.cards import words_of
from engines.arena.groundwork import NODES, in_stock, left_of, random_points, site_of, under_way
from engines.arena.moves import Move, Verb, notation, point_name
from engines.arena.parsing import LONGEST_TEXT
from engines.arena.scenery import Scenery
from engines.arena.spacing import Site, fits, grid_of, leaves_room, spaced
from engines.arena.state import Battle
from engines.arena.terrain import Point
from engines.chance import Chance
from engines.contract import Offer, Parts
from engines.errors import AmbiguousMove, UnreadableMove

_BY_PART = {scenery.value: scenery for scenery in Scenery}
_POINT = re.compile(r"([1-9][0-9]?),([1-9][0-9]?)")


def _legal(site: Site, scenery: Scenery) -> Iterator[Point]:
    points = grid_of(site.map.size).points(spaced(site, scenery))
    return (at for at in points if leaves_room(site, scenery, at))


@lru_cache(maxsize=32)
def places(site: Site, scenery: Scenery) -> frozenset[Point]:
    """Every legal point."""
    return frozenset(_legal(site, scenery))


def ninth_of(size: int, at: Point) -> int:
    """Which ninth of the arena a point is in, in reading order."""
    return 3 * (3 * at[1] // (size + 1)) + 3 * at[0] // (size + 1)


@lru_cache(maxsize=64)
def suggested(site: Site, scenery: Scenery) -> tuple[Point, ...]:
    """A legal point in each ninth of the arena that has one."""
    size, found = site.map.size, []
    points = grid_of(size).points(spaced(site, scenery))
    for ninth in range(9):
        heart = (ninth % 3 + 1) * size / 4, (ninth // 3 + 1) * size / 4
        near = sorted((dist(at, heart), at) for at in points if ninth_of(size, at) == ninth)
        found.append(next((at for _, at in near if leaves_room(site, scenery, at)), None))
    return tuple(filter(None, found))


def _first_parts(battle: Battle) -> Parts:
    site = site_of(battle)
    fitting = [scenery.value for scenery in in_stock(battle) if any(_legal(site, scenery))]
    endings = [Verb.SCATTER] if left_of(battle, NODES) else [Verb.SCATTER, Verb.END]
    return (*fitting, *(verb.value for verb in endings))


def offer(battle: Battle, chosen: Parts) -> Offer | None:
    if not chosen:
        return Offer(battle.decision.phase.value, _first_parts(battle))
    if len(chosen) > 1 or chosen[0] not in _BY_PART:
        return None
    points = suggested(site_of(battle), _BY_PART[chosen[0]])
    return Offer("site", tuple(map(point_name, points)))


def parts_for(scenery: Scenery, at: Point) -> Parts:
    return scenery.value, point_name(at)


def read(parts: Parts) -> Move | None:
    """The move that `parts_for` gave these parts, which may not be legal."""
    if len(parts) != 2 or parts[0] not in _BY_PART or not (at := _POINT.fullmatch(parts[1])):
        return None
    return Move(Verb.PLACE, point=(int(at[1]), int(at[2])), scenery=_BY_PART[parts[0]])


def accepts(battle: Battle, parts: Parts) -> bool:
    move = read(parts)
    if move is None or move.scenery not in in_stock(battle):
        return False
    return bool(move.scenery and move.point and fits(site_of(battle), move.scenery, move.point))


def random_move(battle: Battle, chance: Chance) -> Move:
    part = chance.pick(_first_parts(battle))
    if scenery := _BY_PART.get(part):
        at = next(random_points(site_of(battle), scenery, chance))
        return Move(Verb.PLACE, point=at, scenery=scenery)
    return Move(Verb(part))


# As people type them

_SYNONYMS = {
    "north": "n", "east": "e", "south": "s", "west": "w", "horizontal": "ew", "across": "ew",
    "vertical": "ns", "down": "ns", "mud": "difficult", "building": "structure",
    "gates": "gate", "shield": "generator", "sandbags": "low",
}  # fmt: skip
_FILLERS = {
    "place", "put", "a", "an", "the", "my", "at", "on", "to", "with", "ramp", "ground", "terrain",
    "station", "jump", "loadout", "x", "y",
}  # fmt: skip
_AXES = {frozenset("ew"): "ew", frozenset("ns"): "ns"}
_SPELLINGS = {scenery: set(scenery.split("-")) for scenery in Scenery}
_KNOWN = set().union(*_SPELLINGS.values())
_ENDS = (["end"], ["end", "turn"], ["done"])


def parse(battle: Battle, text: str) -> Move | None:
    """`place wall-ns 12,20`, `low wall east-west at (12, 20)`. None for any other sort of move."""
    words = words_of(text) if len(text) <= LONGEST_TEXT else []
    if words in _ENDS and under_way(battle):
        return Move(Verb.END)
    said = {_SYNONYMS.get(w, w) for w in words if not w.isdecimal()} - _FILLERS
    if not said or not said <= _KNOWN:
        return None
    for ends, axis in _AXES.items():
        said = said - ends | {axis} if ends <= said else said
    meant = [s for s, spelling in _SPELLINGS.items() if said <= spelling]
    meant = [s for s in meant if "low" in said or "low" not in _SPELLINGS[s]]
    numbers = [word for word in words if word.isdecimal()]
    # Signs and fractions would otherwise be dropped, and the rest read as another point.
    odd_number = re.search(r"(?<![^\s(,=])[-−]\d+|\d+\.\d+", text)
    if not meant or odd_number or len(numbers) not in (0, 2):
        raise UnreadableMove(odd_number[0] if odd_number else "")
    at = (int(numbers[0]), int(numbers[1])) if numbers else None
    moves = [Move(Verb.PLACE, point=at, scenery=scenery) for scenery in meant]
    if len(moves) > 1 and at:
        raise AmbiguousMove([notation(move) for move in moves])
    return moves[0]
