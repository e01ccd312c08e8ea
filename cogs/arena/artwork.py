"""The pieces, as cached sprites made from the files in `art/`. Each has a shape of its own."""

from functools import lru_cache
from math import atan2, cos, sin
from pathlib import Path

from PIL import Image as Images
from PIL.Image import Image

from cogs.arena import colours
from cogs.arena.colours import CHALK, OUTLINE
from cogs.drawing import art, palette, sprites
from cogs.drawing.flat import hard_edged
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Sketch
from engines.arena.cards import Card, CardType, DamageType, DeviceKind, Do, Template
from engines.arena.terrain import HEADINGS, Facing

TEAM_SIGNS = ("sun", "moon", "comet")

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_FOLDER = Path(__file__).parent / "art"
_TEMPLATES = {Template.CIRCLE: "rocket", Template.CONE: "cone"}
_GUNS = {DamageType.ENERGY: "beam", DamageType.SHOCK: "shock"}
_GEAR = {Do.REPAIR: "repair", Do.RECHARGE: "shield", Do.OVERSHIELD: "shield"}
_TYPES = {
    CardType.DEPLOYMENT: "pod",
    CardType.PLATFORM: "platform",
    CardType.SPARK: "spark",
    CardType.HACK: "hack",
}


def _flattened(sprite: Image) -> Image:
    return hard_edged(sprite, 8)


@lru_cache(maxsize=512)
def piece(name: str, size: int, colour: Colour | None = None) -> Image:
    return _flattened(art.sprite(_FOLDER / f"{name}.svg", size, colour))


def emblem(card: Card) -> str:
    """Chosen by what the card does, so that an uploaded card has one too."""
    attack, passive = card.attack, card.passive
    if card.type is CardType.CRUX:
        if passive and (passive.climb or passive.evasion):
            return "crux-stalker"
        if passive and passive.armor:
            return "crux-heavy"
        return "crux-storm" if passive and passive.recharge else "crux-line"
    if card.deploys:
        return card.deploys.kind.value
    if attack and attack.template:
        return _TEMPLATES[attack.template]
    if attack:
        return "blade" if attack.melee else _GUNS.get(attack.damage_type, "cannon")
    if card.type in _TYPES:
        return _TYPES[card.type]
    if card.effects:
        return _GEAR.get(card.effects[0].do, "module")
    plated = passive and any(amount for field, amount in passive if field.endswith("armor"))
    return "armor" if plated else "module"


def node(size: int, awake: bool) -> Image:
    return piece("node" if awake else "node-asleep", size)


def repair_station(size: int) -> Image:
    return piece("repair", size)


@lru_cache(maxsize=16)
def gate(size: int, pair: int) -> Image:
    """Twins carry the same numeral."""
    sketch = Sketch(size, size)
    sketch.text((size / 2, size / 2), _NUMERALS[pair % len(_NUMERALS)], size // 2, CHALK)
    return Images.alpha_composite(piece("gate", size), sketch.finish())


def crater(size: int, floor: Colour = colours.SAND) -> Image:
    return piece("crater", size, palette.mix(floor, colours.MUD, 0.4))


def core(size: int) -> Image:
    return piece("core", size)


def device(kind: DeviceKind, owner: int, size: int) -> Image:
    return piece(kind.value, size, palette.SEATS[owner])


@lru_cache(maxsize=256)
def crux(
    seat: int,
    size: int,
    facing: Facing | None,
    chassis: str = "crux-line",
    base: Colour = colours.PLATE,
) -> Image:
    """A miniature on a base `size` across, which has a point on the side that it faces."""
    full, tall = size * 2, round(size * 1.15)
    sketch, radius = Sketch(full, full), size / 2
    for margin in (3, 0):
        if facing:
            bearing = atan2(HEADINGS[facing][1], HEADINGS[facing][0])
            rim, tip = radius + margin, 1.75 * radius + 1.7 * margin
            corners = ((-0.75, rim), (0, tip), (0.75, rim))
            points = [
                (size + r * cos(bearing + a), size + r * sin(bearing + a)) for a, r in corners
            ]
            sketch.polygon(points, OUTLINE if margin else palette.SEATS[seat])
    sketch.circle((size, size), radius + 3, base, OUTLINE, 3)
    sprite, corner = _flattened(sketch.finish()), (full - tall) // 2
    sprite.alpha_composite(piece(chassis, tall, palette.SEATS[seat]), (corner, corner - size // 12))
    return sprite


@lru_cache(maxsize=32)
def token(seat: int, size: int) -> Image:
    shape = palette.SEAT_SHAPES[seat]
    return _flattened(sprites.shape(shape, size, palette.SEATS[seat], OUTLINE, 2))


@lru_cache(maxsize=32)
def numeral(seat: int, size: int) -> Image:
    """A seat's token, with the number by which a typed move names it."""
    sketch = Sketch(size, size)
    shape = palette.SEAT_SHAPES[seat]
    drop = {"triangle": 0.64, "star": 0.55, "heart": 0.46}.get(shape, 0.5)
    sketch.text((size / 2, size * drop), str(seat + 1), size * 5 // 9, OUTLINE)
    return _flattened(Images.alpha_composite(token(seat, size), sketch.finish()))


@lru_cache(maxsize=32)
def pin(letter: str) -> Image:
    sketch = Sketch(42, 42)
    sketch.rectangle((0, 0, 42, 42), colours.REACH, 10, CHALK, 3)
    sketch.text((21, 21), letter, 30, CHALK)
    return _flattened(sketch.finish())
