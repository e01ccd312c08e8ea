"""The whole picture: the Cruxes' plates, the map, the latest dice and a seat's own cards."""

from collections.abc import Sequence
from math import dist

from PIL.Image import Image

from cogs.arena import arms, battlefield, colours, legend, rack, rolls, roster
from cogs.arena.adjusting import Placement
from cogs.arena.cursor import Cursor
from cogs.arena.plan import Camera, Plan, framing, ground, whole
from cogs.arena.step import Step
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from engines.arena import events as ev
from engines.arena import objectives, offers
from engines.arena.moves import Verb
from engines.arena.state import Battle, Mark, View
from engines.arena.terrain import Spot
from engines.contract import Offer, Parts
from engines.events import Event

_TALLEST = 1000
# The map's height when it shows only where the action is.
_CLOSE_UP = 660
_LAST_SCENE = 440
_SMALLEST_KEYED = 520


def draw(
    view: View,
    names: Sequence[str],
    chosen: Parts = (),
    offer: Offer | None = None,
    recent: Sequence[Event] = (),
    placement: Placement | None = None,
) -> Image:
    battle, seat, names = view.battle, view.seat, lettering.drawable(names)
    if seat is None or battle.ending:
        recent = _last_turns(recent)
    if battle.ending:
        return _final(battle, names, recent)
    step: Step | None = None
    rows = []
    if seat is not None and view.hand:
        if placement and placement.places:
            step = Cursor(placement, chosen)
        elif chosen:
            step = Step(battle, seat, view.hand, chosen, offer)
        rows = rack.shelves(battle, seat, view.hand, step)
    # A step's own marks take the place of what has happened.
    recent = () if step else recent
    marks = [] if step else battlefield.fresh_marks(battle, seat, recent)
    thrown = rolls.latest(recent, seat)
    # Enemies' weapons bear on where to stand, and not on which card to equip.
    armed = seat if step is None or step.verb in offers.TRAVEL else None
    top = roster.height(battle) + arms.height(battle, armed)
    foot = len(thrown) * rolls.HEIGHT + len(rows) * rack.ROW + 6
    camera, key = _with_key(view, step, top, _TALLEST - top - foot)
    y = top + camera.height + len(key) * legend.LINE
    canvas = Canvas(y + foot, colour=colours.FRAME)
    _map(Plan(canvas, battle.map, camera), battle, seat, step, marks, recent)
    roster.draw(canvas, battle, names, seat)
    arms.draw(canvas, battle, armed, roster.height(battle))
    legend.draw(canvas, top + camera.height, key)
    for roll in thrown:
        rolls.draw(canvas, y, roll)
        y += rolls.HEIGHT
    for number, row in enumerate(rows):
        rack.draw(canvas, y + number * rack.ROW, row)
    return canvas.image


def _last_turns(recent: Sequence[Event]) -> Sequence[Event]:
    """This turn and the one before it."""
    starts = [n for n, event in enumerate(recent) if isinstance(event, ev.TurnBegan)]
    return recent[starts[-2] + 1 :] if len(starts) > 1 else recent


def _with_key(
    view: View, step: Step | None, top: int, room: int
) -> tuple[Camera, list[list[legend.Entry]]]:
    """The map gives way to its key, while it is still large enough to choose on."""
    dotted = isinstance(step, Cursor) or (step and step.verb is Verb.MOVE)
    count = 2
    while room - count * legend.LINE >= _SMALLEST_KEYED:
        camera = camera_for(view, step, top, room - count * legend.LINE)
        entries = [
            *legend.of_battle(view.battle, camera.shows),
            *[legend.legal_points()] * bool(dotted),
        ]
        if len(key := legend.lines(entries)) <= count:
            return camera, key
        count += 1
    return camera_for(view, step, top, room), []


def camera_for(view: View, step: Step | None, top: int, room: int) -> Camera:
    """A seat in the arena sees itself and its choices, then as many others as fit, near first."""
    battle, arena = view.battle, view.battle.map
    if isinstance(step, Cursor):
        return framing(arena, top, min(room, WIDTH - 40), *step.frame())
    at = None if view.seat is None else battle.cruxes[view.seat].at
    if at is None:
        if (camera := whole(arena, top)).height <= room:
            return camera
        return framing(arena, top, room, [(0, 0), (arena.size, arena.size)], 2)
    needed: list[Spot] = [at, *(step.points if step else ())]
    others = sorted((there for _, there in battle.standing()), key=lambda there: dist(at, there))
    if step and step.verb is Verb.MOVE:
        return framing(arena, top, min(room, WIDTH - 40), needed, len(needed))
    if not step and battle.decision.attacker is not None:
        needed += filter(None, [battle.locate(battle.decision.attacker)])
    goal = sorted(objectives.spots(battle), key=lambda there: dist(at, there))
    # A move's reach each way, so that the nodes and the cover near by are in sight.
    around = [(at[0] - 6, at[1] - 6), (at[0] + 6, at[1] + 6)]
    spots = [*needed, *others[:2], *around, *goal, *others[2:]]
    return framing(arena, top, min(room, _CLOSE_UP), spots, len(needed))


def _map(
    plan: Plan,
    battle: Battle,
    seat: int | None,
    step: Step | None,
    marks: Sequence[Mark],
    recent: Sequence[Event],
) -> None:
    plan.canvas.image.paste(ground(battle.map, plan.camera), (0, plan.top))
    battlefield.objective(plan, battle)
    plan.rule()
    battlefield.fields(plan, battle)
    if step:
        step.shade(plan)
    battlefield.landmarks(plan, battle)
    battlefield.trails(plan, marks, recent)
    if step:
        step.aim(plan)
    if isinstance(step, Cursor):
        battlefield.pieces(plan, step.placement.after, seat, step.damages)
    else:
        battlefield.pieces(plan, battle, seat)
    battlefield.wounds(plan, battle, recent)
    if step:
        step.mark(plan)
    plan.canvas.fill((0, 0, WIDTH, plan.top), colours.FRAME)
    plan.canvas.fill((0, plan.bottom, WIDTH, _TALLEST), colours.FRAME)


def _final(battle: Battle, names: Sequence[str], recent: Sequence[Event]) -> Image:
    """Where it ended, the last dice, and the standings."""
    thrown = rolls.latest(recent, None)
    foot = len(thrown) * rolls.HEIGHT + len(battle.cruxes) * roster.PLACE + 6
    height = min(_LAST_SCENE, _TALLEST - foot)
    standing = sorted(battle.standing(), key=lambda each: each[0].side not in battle.victors)
    wrecks = [event.at for event in recent if isinstance(event, ev.Destroyed)]
    spots = [at for _, at in standing]
    camera = framing(
        battle.map, 0, height, [*spots[:1], *wrecks, *spots[1:]] or [battle.map.middle]
    )
    canvas = Canvas(height + foot, colour=colours.FRAME)
    marks = battlefield.fresh_marks(battle, None, ())
    _map(Plan(canvas, battle.map, camera), battle, None, None, marks, recent)
    for roll in thrown:
        rolls.draw(canvas, height, roll)
    roster.standings(canvas, battle, names, height + len(thrown) * rolls.HEIGHT)
    return canvas.image
