"""What stands on the map, and what has lately happened there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import dist

from PIL.Image import Image

from cogs.arena import artwork, colours, objective_marks, words
from cogs.arena.colours import CHALK, OUTLINE
from cogs.arena.plan import Plan, ring
from cogs.arena.stencils import label, write
from cogs.drawing import palette
from cogs.drawing.canvas import WIDTH
from cogs.drawing.palette import Colour
from engines.arena import events as ev
from engines.arena.aiming import INNER_RING, OUTER_RING, cone_corners
from engines.arena.cards import DeviceKind, Template
from engines.arena.objectives import carried, scenario_of
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Crux, Device, Mark, MarkKind
from engines.arena.terrain import HEADINGS, Facing, Map, Point, Spot, gap
from engines.events import Event

_SHOTS = {MarkKind.SHOT: None, MarkKind.CIRCLE: Template.CIRCLE, MarkKind.CONE: Template.CONE}
# A miniature's base is never drawn smaller, whatever the scale.
_SMALLEST_BASE = 50


def strip(arena: Map, edge: Facing, depth: float) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of all that is within so many inches of an edge."""
    size, (east, south) = arena.size, HEADINGS[edge]
    left, top = (size - depth) * (east > 0), (size - depth) * (south > 0)
    return left, top, depth if east < 0 else size, depth if south < 0 else size


def fresh_marks(battle: Battle, seat: int | None, recent: Sequence[Event]) -> list[Mark]:
    """This turn's, and the others' in the turns that have begun since the viewer acted."""
    since = battle.turn - sum(isinstance(event, ev.TurnBegan) for event in recent)
    return [
        mark
        for mark in battle.marks
        if mark.turn == battle.turn or (mark.turn >= since and mark.seat != seat)
    ]


def objective(plan: Plan, battle: Battle) -> None:
    objective_marks.areas(plan, battle)
    if scenario_of(battle).owns_edges:
        for edge, seat in {c.edge: c.seat for c in reversed(battle.cruxes) if c.edge}.items():
            plan.canvas.fill(plan.box(*strip(battle.map, edge, 0.7)), OUTLINE)
            colour, sign = palette.SEATS[seat], artwork.numeral(seat, 36)
            if battle.options.teams:
                sign = artwork.piece(artwork.TEAM_SIGNS[battle.cruxes[seat].side], 36)
                colour = _team_colour(battle.cruxes[seat])
            plan.canvas.fill(plan.box(*strip(battle.map, edge, 0.55)), colour)
            left, top, right, bottom = strip(battle.map, edge, 1.6)
            for share in (0.25, 0.75):
                x, y = (share, 0.5) if edge in (Facing.N, Facing.S) else (0.5, share)
                plan.stamp(sign, (left + (right - left) * x, top + (bottom - top) * y))


def landmarks(plan: Plan, battle: Battle) -> None:
    # A little under their true size, so that the Cruxes stand out among them.
    arena, size = battle.map, max(30, plan.base * 5 // 6)
    for at in arena.repair_stations:
        plan.stamp(artwork.repair_station(size), at)
    for at in arena.shield_generators:
        plan.stamp(artwork.piece("generator", size + 4), at)
    for number, at in enumerate(arena.gates):
        plan.stamp(artwork.gate(size + 8, number // 2), at)
    for number, at in enumerate(arena.nodes):
        plan.stamp(artwork.node(size, battle.awake(number)), at)
    objective_marks.things(plan, battle)


def shot(plan: Plan, start: Spot, aim: Spot, template: Template | None, colour: Colour) -> None:
    if template is Template.CONE:
        corners = cone_corners((round(start[0]), round(start[1])), (round(aim[0]), round(aim[1])))
        plan.trace([*corners, corners[0]], colour, 4, wash=0.3)
        return
    plan.trace([start, aim], colour, 6, dash=24)
    for radius in (INNER_RING, OUTER_RING) if template else ():
        plan.trace(ring(aim, radius), colour, 4, wash=0.2)


def trails(plan: Plan, marks: Sequence[Mark], recent: Sequence[Event]) -> None:
    # Fire that is returned would fill in the dashes.
    for mark in {(m.kind, frozenset(m.points)): m for m in marks}.values():
        colour, start = palette.mix(palette.SEATS[mark.seat], OUTLINE, 0.25), mark.points[0]
        if mark.kind in _SHOTS:
            shot(plan, start, mark.points[-1], _SHOTS[mark.kind], colours.DANGER)
        else:
            plan.trace(mark.points, colour, 8, dash=0 if mark.kind is MarkKind.MOVE else 10)
            plan.trace(ring(start, 0.4), colour, 2, wash=1)
    for event in recent:
        if isinstance(event, ev.Destroyed):
            plan.stamp(
                artwork.piece("wreck", _base(plan) + 14, palette.SEATS[event.seat]), event.at
            )


def fields(plan: Plan, battle: Battle) -> None:
    """How far each mine and cloud of smoke reaches."""
    for device in battle.devices:
        kit = pack_of(battle).cards[device.card].deploys
        if kit and device.kind is not DeviceKind.TURRET:
            smoke = device.kind is DeviceKind.SMOKE
            tint, wash = (CHALK, 0.6) if smoke else (colours.DANGER, 0.25)
            plan.trace(ring(device.at, kit.radius), tint, 0, wash=wash)


def _base(plan: Plan) -> int:
    return max(plan.base - 6, _SMALLEST_BASE)


def _miniature(plan: Plan, battle: Battle, crux: Crux) -> Image:
    chassis = artwork.emblem(pack_of(battle).cards[crux.card])
    base = _team_colour(crux) if battle.options.teams else colours.PLATE
    return artwork.crux(crux.seat, _base(plan), crux.facing, chassis, base)


def pieces(
    plan: Plan, battle: Battle, seat: int | None, notes: Mapping[int, str] | None = None
) -> None:
    """A Crux that is out of frame has its note on its signpost."""
    standing = sorted(battle.standing(), key=lambda each: each[1][1])
    shown = [(crux, at) for crux, at in standing if plan.shows(at)]
    # A device that a Crux would hide is drawn beside it, and over it.
    under = [d for d in battle.devices if any(dist(at, d.at) < 2 for _, at in standing)]
    _devices(plan, [device for device in battle.devices if device not in under], 0)
    for crux, at in shown:
        plan.stamp(_miniature(plan, battle, crux), at)
    _devices(plan, under, 1)
    # Afterwards, so that no neighbour covers them.
    for crux, at in shown:
        _badges(plan, battle, crux, plan.at(at))
    _signposts(plan, battle, None if seat is None else battle.cruxes[seat].at, notes or {})


def _team_colour(crux: Crux) -> Colour:
    return (CHALK, colours.PLATE, colours.SHIELDS)[crux.side]


def _signposts(plan: Plan, battle: Battle, own: Point | None, notes: Mapping[int, str]) -> None:
    """A Crux that is out of frame is at the edge nearest to it, with how far away it is."""
    taken = [plan.at(at) for _, at in battle.standing() if plan.shows(at)]
    for crux, at in battle.standing():
        if plan.shows(at) or own is None:
            continue
        x, y = plan.within(plan.at(at), 24)
        sideways = plan.within(plan.at(at))[1] != plan.at(at)[1]
        slides = [(x + n * 112, y) if sideways else (x, y + n * 50) for n in (0, 1, -1, 2, -2)]
        places = [(min(max(a, 56), WIDTH - 56), plan.within((a, b), 24)[1]) for a, b in slides]
        free = [
            (a, b) for a, b in places if all(abs(a - c) > 108 or abs(b - d) > 46 for c, d in taken)
        ]
        x, y = (free or places)[0]
        taken.append((x, y))
        plan.canvas.panel((x - 54, y - 22, 108, 44), OUTLINE, 22)
        plan.canvas.stamp(artwork.numeral(crux.seat, 36), x - 30, y)
        text = notes.get(crux.seat) or words.inches(round(gap(own, at)))
        write(plan.canvas, x - 8, y, text, colours.HEALTH if crux.seat in notes else CHALK, room=56)


def _devices(plan: Plan, devices: Sequence[Device], aside: int) -> None:
    stacked = Counter[Point]()
    for device in devices:
        if not plan.shows(device.at):
            continue
        (x, y), size = plan.at(device.at), max(plan.base - 6, 42)
        if shift := aside + stacked[device.at]:
            x, y = plan.within((x - 14 - 24 * shift, y + 22), 20)
        stacked[device.at] += 1
        plan.canvas.stamp(artwork.device(device.kind, device.owner, size), x, y)
        plan.canvas.stamp(artwork.token(device.owner, 20), x - size // 3, y - size // 3)
        if device.health:
            label(plan.canvas, x, y + size // 2 + 14, words.tag(device.id))


def _badges(plan: Plan, battle: Battle, crux: Crux, pixel: Point) -> None:
    (x, y), reach = pixel, _base(plan) * 3 // 5
    # On the side that it does not face.
    side = -1 if HEADINGS[crux.facing][0] > 0 else 1
    plan.canvas.stamp(
        artwork.numeral(crux.seat, 36), *plan.within((x + side * reach, y - reach), 18)
    )
    if battle.options.teams:
        sign = artwork.piece(artwork.TEAM_SIGNS[crux.side], 28)
        plan.canvas.stamp(sign, *plan.within((x + side * (reach + 6), y + 4), 16))
    if carried(battle, crux.seat):
        plan.canvas.stamp(artwork.core(48), *plan.within((x - side * reach, y - reach), 24))


def wounds(plan: Plan, battle: Battle, recent: Sequence[Event]) -> None:
    """What each Crux has lately lost, on a burst above it."""
    lost = Counter[int]()
    for event in recent:
        if isinstance(event, ev.Damaged):
            lost[event.unit] += event.shields_lost + event.health_lost
    places = [plan.at(at) for _crux, at in battle.standing()]
    for crux, at in battle.standing():
        if lost[crux.seat] and plan.shows(at):
            (x, y), far = plan.at(at), _base(plan) + 16
            round_it = ((x, y - far), (x, y + far), (x + far + 20, y), (x - far - 20, y))
            x, y = max(
                (plan.within(each, 36) for each in round_it),
                key=lambda each: min(far, *(dist(each, other) for other in places)),
            )
            places.append((x, y))
            plan.canvas.stamp(artwork.piece("burst", 92), x, y)
            write(plan.canvas, x, y, f"−{lost[crux.seat]}", room=62, align="centre")
