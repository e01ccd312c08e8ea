"""The rolls that a viewer most needs to see, drawn as dice beside what they did."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cogs.arena import artwork, colours, words
from cogs.arena.card_names import card_name
from cogs.arena.stencils import write
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import Colour
from cogs.language.translation import _, ngettext
from engines.arena import events as ev
from engines.arena.actions import BREAKS_ON
from engines.arena.aiming import hits
from engines.arena.state import FIRST_DEVICE
from engines.events import Event

HEIGHT = 80
MISS: Colour = (128, 124, 138)

_DICE_LEFT, _DICE_ROOM = 244, 336


@dataclass
class Roll:
    seat: int
    title: str
    # Each die's face, and its colour: a miss, a hit or a critical hit.
    dice: list[tuple[int, Colour]]
    outcome: str = ""
    target: int | None = None
    needed: str = ""
    losses: dict[str, int] = field(default_factory=dict)
    sides: int = 6


def _attack(attack: ev.Attacked, sequel: Sequence[Event], viewer: int | None) -> Roll:
    """Of those under a template it shows the viewer, or else whoever was aimed at."""
    strikes = []
    for event in sequel:
        if isinstance(event, ev.Attacked):
            break
        if isinstance(event, ev.Struck):
            strikes.append(event)
    roll = Roll(attack.seat, lettering.legible(card_name(attack.card), "?"), [])
    if not strikes:
        return roll
    struck = max(strikes, key=lambda s: (s.odds.unit == viewer, s.odds.unit == attack.unit))
    odds = struck.odds
    for face in attack.dice:
        hit = colours.HAZARD if face == 6 or odds.rear else colours.CHALK
        roll.dice.append((face, hit if hits(face, odds.needed) else MISS))
    roll.target = odds.unit
    roll.needed = "" if odds.automatic else words.face_needed(odds)
    roll.outcome = _("No damage") if struck.hits else _("Miss")
    after = sequel[sequel.index(struck) + 1 :]
    if struck.hits and after and isinstance(harm := after[0], ev.Damaged):
        lost = {"shield": harm.shields_lost, "health": harm.health_lost}
        roll.losses = {sign: amount for sign, amount in lost.items() if amount}
    return roll


def _single(event: Event) -> Roll | None:
    match event:
        case ev.ReactionRolled(seat, face, points):
            won = ngettext("{count} point", "{count} points", points).format(count=points)
            die = (face, colours.CHALK if points else MISS)
            return Roll(seat, _("Reaction"), [die], won if points else _("Failed"), needed="4+")
        case ev.BreakRolled(seat, face, freed):
            die = (face, colours.CHALK if freed else MISS)
            outcome = _("Freed") if freed else _("Failed")
            return Roll(seat, _("Break free"), [die], outcome, needed=f"{BREAKS_ON}+")
        case ev.FailureRolled(seat, face, failure):
            outcome = _(words.FAILURE_NAMES[failure])
            return Roll(seat, _("System failure"), [(face, colours.CHALK)], outcome, sides=20)
    return None


def latest(recent: Sequence[Event], viewer: int | None) -> list[Roll]:
    """The viewer's own last roll and the last attack on them, in order, or else the last attack."""
    rolls = [
        _attack(event, recent[n + 1 :], viewer)
        if isinstance(event, ev.Attacked)
        else _single(event)
        for n, event in enumerate(recent)
    ]
    made = [roll for roll in rolls if roll and roll.outcome]
    own = [roll for roll in made if roll.seat == viewer][-1:]
    attacks = [roll for roll in made if roll.target is not None]
    suffered = [roll for roll in attacks if roll.target == viewer][-1:]
    wanted = own + suffered or attacks[-1:]
    return [roll for roll in made if any(roll is each for each in wanted)]


def draw(canvas: Canvas, top: int, roll: Roll) -> None:
    middle = top + HEIGHT // 2 + 2
    canvas.panel((6, top + 4, WIDTH - 12, HEIGHT - 4), colours.OUTLINE, 10, colours.PLATE, 2)
    write(canvas, 18, middle - 18, roll.title, room=_DICE_LEFT - 30)
    canvas.stamp(artwork.numeral(roll.seat, 36), 36, middle + 17)
    if roll.target is not None:
        write(canvas, 60, middle + 17, "→", colours.STEEL)
        if roll.target < FIRST_DEVICE:
            canvas.stamp(artwork.numeral(roll.target, 36), 108, middle + 17)
        else:
            write(canvas, 90, middle + 17, words.tag(roll.target), room=50)
    if roll.needed:
        write(canvas, _DICE_LEFT - 14, middle + 17, roll.needed, colours.STEEL, align="right")
    if not roll.dice:
        write(
            canvas, _DICE_LEFT, middle, _("Rear Strike"), colours.HAZARD, size=36, room=_DICE_ROOM
        )
    pitch = min(66, _DICE_ROOM // max(1, len(roll.dice)))
    for place, (face, colour) in enumerate(roll.dice):
        x = _DICE_LEFT + pitch * place + pitch // 2
        canvas.stamp(
            artwork.piece(f"die-{face if roll.sides == 6 else 20}", pitch - 4, colour), x, middle
        )
        if roll.sides != 6:
            write(canvas, x, middle, str(face), colours.OUTLINE, size=32, align="centre")
        if colour == MISS:
            canvas.fill((x - pitch // 2 + 2, middle - 2, pitch - 4, 5), colours.DANGER)
    right, room = WIDTH - 18, WIDTH - 30 - _DICE_LEFT - pitch * len(roll.dice)
    if not roll.losses:
        write(canvas, right, middle, roll.outcome, size=34, room=room, align="right")
    for sign, amount in reversed(roll.losses.items()):
        ink = colours.HEALTH if sign == "health" else colours.SHIELDS
        right -= 18 + write(
            canvas, right, middle, f"−{amount}", ink, size=36, room=64, align="right"
        )
        canvas.stamp(artwork.piece(sign, 32), right, middle)
        right -= 22
