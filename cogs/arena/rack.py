"""A seat's loadout and inventory as cards, with those that can be used now lit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image

from cogs.arena import artwork, card_text, colours, words
from cogs.arena.card_names import card_name
from cogs.arena.colours import CHALK, OUTLINE
from cogs.arena.stencils import LEGIBLE, label, write, write_upward
from cogs.arena.step import Step
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import Colour, mix
from cogs.language.translation import _, current_language
from engines.arena import offers
from engines.arena.cards import UTILITIES, WEAPONS, Card, CardType
from engines.arena.legality import VERBS
from engines.arena.moves import Verb
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Hand

ROW = 118
_TAB, _GAP, _ROOMY, _WIDEST = 32, 6, 130, 220
# In one row, and one to a row with all that each does.
_MOST_ACROSS, MOST_SPREAD = 8, 3
_USES = (Verb.ATTACK, Verb.EQUIP, Verb.PLAY, Verb.SWAP)
_TINTS: dict[CardType, Colour] = {
    CardType.PRIMARY: (226, 92, 62),
    CardType.AUXILIARY: (236, 146, 58),
    CardType.MODULE: (78, 146, 214),
    CardType.PLATFORM: (112, 166, 84),
    CardType.SPARK: (164, 110, 224),
    CardType.GEAR: (196, 160, 92),
    CardType.HACK: (60, 176, 150),
}


class Shelf(NamedTuple):
    title: str
    # Each card, and whether it is lit.
    cards: list[tuple[Card, bool]]


def shelves(battle: Battle, seat: int, hand: Hand, step: Step | None) -> list[list[Shelf]]:
    """Row by row. A step leaves out the cards that have no bearing on it."""
    cards, crux = pack_of(battle).cards, battle.cruxes[seat]
    if not crux.alive or (step and step.verb in (*offers.TRAVEL, Verb.FACE)):
        return []
    moves = step.moves if step else []
    if not step and battle.decisions and battle.decision.seat == seat:
        verbs = [verb for verb in _USES if verb in VERBS[battle.decision.phase]]
        moves = [move for verb in verbs for move in offers.options(battle, seat, hand, verb)]
    fired = {move.card for move in moves if move.verb is Verb.ATTACK}
    used = {move.card for move in moves if move.verb is not Verb.ATTACK}
    worn = [(cards[name], name in fired) for name in crux.equipped if name]
    # Until it lands, there is no miniature to tell which Crux it is.
    worn += [] if crux.at else [(cards[crux.card], False)]
    held = [(cards[name], name in used) for name in (hand.deployment, *hand.inventory) if name]
    if step and step.verb is Verb.ATTACK:
        worn, held = [each for each in worn if each[0].type in WEAPONS], []
    elif step and step.verb is Verb.EQUIP and len(used - {None}) <= MOST_SPREAD:
        return [[Shelf("", [each])] for each in dict.fromkeys(held) if each[1]]
    both = [s for s in (Shelf(_("Loadout"), worn), Shelf(_("Inventory"), held)) if s.cards]
    return [both] if both and len(worn + held) <= 4 else [[shelf] for shelf in both]


def draw(canvas: Canvas, top: int, row: Sequence[Shelf]) -> None:
    language, top = current_language(), top + _GAP
    if not row[0].title:
        canvas.image.paste(_spread(row[0].cards[0][0], language), (_GAP, top))
        return
    count = sum(min(len(shelf.cards), _MOST_ACROSS) for shelf in row)
    pitch, left = min(_WIDEST, (WIDTH - _TAB * len(row)) // count), 0
    for shelf in row:
        write_upward(canvas, left + 17, top + 56, shelf.title, colours.STEEL, ROW - 14)
        left += _TAB
        for card, lit in shelf.cards[:_MOST_ACROSS]:
            canvas.image.paste(_face(card, pitch - _GAP, lit, language), (left, top))
            left += pitch
        if more := len(shelf.cards[_MOST_ACROSS:]):
            label(canvas, WIDTH, top + 20, f"+{more}")


def _figures(card: Card) -> tuple[str, str]:
    """The two things most worth knowing of a card, in a few signs each."""
    if card.type in UTILITIES:
        return card_text.price(card.ap), ""
    if attack := card.attack:
        return f"{attack.dice}×{attack.damage}", words.inches(attack.range)
    if card.movement is not None:
        return words.inches(card.movement), ""
    bonus = next(iter(card_text.bonuses(card.passive)), "") if card.passive else ""
    amount, _space, what = bonus.partition(" ")
    return amount, what.removesuffix(_(" a turn")).rpartition(" ")[2]


def _blank(card: Card, width: int, lit: bool) -> tuple[Canvas, Colour]:
    canvas, tint = Canvas(ROW - _GAP, width, colours.FRAME), _TINTS.get(card.type, colours.STEEL)
    paper, edge = (CHALK, colours.HAZARD) if lit else (colours.PLATE, None)
    canvas.panel((0, 0, width, ROW - _GAP), paper, 10, edge, 5)
    return canvas, tint


@lru_cache(maxsize=48)
def _face(card: Card, width: int, lit: bool, language: object) -> Image:
    canvas, tint = _blank(card, width, lit)
    ink, side = OUTLINE if lit else CHALK, 60 if width > 150 else 44
    canvas.panel((5, 5, width - 10, 66), mix(tint, CHALK if lit else colours.PLATE, 0.6), 6)
    # A crowded row leaves the figures to the menus.
    lines = [line for line in _figures(card) if line and width >= _ROOMY]
    x = 9 + side // 2 if lines else width // 2
    canvas.stamp(artwork.piece(artwork.emblem(card), side, tint), x, 38)
    for number, line in enumerate(lines):
        y = 38 + 30 * number - 15 * (len(lines) - 1)
        write(canvas, width - 10, y, line, ink, room=width - side - 22, align="right")
    name = lettering.legible(card_name(card), "?")
    write(canvas, width // 2, 89, name, ink, room=width - 14, align="centre")
    return canvas.image


@lru_cache(maxsize=8)
def _spread(card: Card, language: object) -> Image:
    width = WIDTH - 2 * _GAP
    canvas, tint = _blank(card, width, True)
    canvas.panel((5, 5, 102, 102), mix(tint, CHALK, 0.6), 6)
    canvas.stamp(artwork.piece(artwork.emblem(card), 86, tint), 56, 56)
    room = width - 132
    name = lettering.legible(card_name(card), "?")
    write(canvas, 120, 25, name, mix(tint, OUTLINE, 0.5), size=30, room=room)
    first, *rest = lettering.wrap(lettering.legible(card_text.does(card)), LEGIBLE, 780, True) or [
        ""
    ]
    for y, line in ((57, first), (87, " ".join(rest))):
        write(canvas, 120, y, line, OUTLINE, room=room)
    return canvas.image
