"""Moves, their notation, and the parts that offer them.

A move is offered as its verb, then at most one more part: a point (`12,20`), a facing (`ne`), a
card (`railgun`), or a card with its target or slot (`railgun@p2`, `mortar@12,20`, `lance@module`).
"""

from enum import StrEnum
from typing import NamedTuple

from engines.arena.cards import Pack, Slot, slug
from engines.arena.naming import card_index
from engines.arena.scenery import Scenery
from engines.arena.state import FIRST_DEVICE
from engines.arena.terrain import Facing, Point


class Verb(StrEnum):
    DEPLOY = "deploy"
    DELAY = "delay"
    # With Reaction Points, these two are Evasive Maneuver and Return Fire.
    MOVE = "move"
    ATTACK = "attack"
    # With no card, equips all that fits an empty slot.
    EQUIP = "equip"
    SWAP = "swap"
    PLAY = "play"
    DISCARD = "discard"
    BREAK = "break"
    INTERACT = "interact"
    # Uses a node that the Crux already touches.
    DRAW = "draw"
    END = "end"
    # Without `Rules.free_turning`, this ends the turn too.
    FACE = "face"
    REACT = "react"
    # Saves the reaction roll, gives up Reaction Points, or keeps the cards just drawn.
    PASS = "pass"
    # While the players place the terrain: one thing, or all that is left, at random.
    PLACE = "place"
    SCATTER = "scatter"


class Move(NamedTuple):
    verb: Verb
    card: str | None = None
    unit: int | None = None
    point: Point | None = None
    slot: Slot | None = None
    facing: Facing | None = None
    scenery: Scenery | None = None


# The part that follows `equip` to equip all that fits.
ALL = "all"


def unit_name(unit: int) -> str:
    """`p1` is the Crux of seat 0, and `d1` the first device."""
    return f"p{unit + 1}" if unit < FIRST_DEVICE else f"d{unit - FIRST_DEVICE + 1}"


def point_name(point: Point) -> str:
    return f"{point[0]},{point[1]}"


def _objects(move: Move) -> list[str]:
    words = [unit_name(move.unit)] if move.unit is not None else []
    if move.point:
        words.append(point_name(move.point))
    if move.slot:
        words.append(move.slot.value)
    return words


def notation(move: Move) -> str:
    words = [move.verb.value, *filter(None, [move.card, move.scenery]), *_objects(move)]
    if move.verb is Verb.EQUIP and not move.card:
        words.append(ALL)
    if move.facing:
        words += [move.facing] if move.verb is Verb.FACE else [Verb.FACE, move.facing]
    return " ".join(words)


def part_of(move: Move, pack: Pack | None = None) -> str:
    """The part that follows the move's verb, or nothing if the verb is all of it."""
    if move.verb is Verb.FACE and move.facing:
        return move.facing.value
    if move.verb is Verb.EQUIP and not move.card:
        return ALL
    if not move.card:
        return "@".join(_objects(move))
    card = card_index(pack).parts[move.card] if pack else slug(move.card)
    return "@".join([card, *_objects(move)])
