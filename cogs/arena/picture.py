"""The map, the Cruxes' Health and Shields under it, and on a private map the step in hand."""

from collections.abc import Sequence
from math import dist

from PIL.Image import Image

from cogs.arena import artwork
from cogs.arena.plan import BOTTOM, LEFT, SIDE, TOP, Plan, ring, terrain
from cogs.arena.words import LETTERS, TEAMS, tag
from cogs.drawing import lettering, palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import Colour
from engines.arena import offers
from engines.arena.aiming import INNER_RING, OUTER_RING, cone_corners
from engines.arena.cards import DeviceKind, Template
from engines.arena.destinations import Scout
from engines.arena.movement import open_edges, zone_depth
from engines.arena.moves import Verb
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Crux, Hand, Mark, MarkKind, View
from engines.arena.terrain import HEADINGS, Facing, Map, Point, Spot, Terrain
from engines.arena.victory import HILL_RADIUS
from engines.contract import Offer, Parts

_CRUX = 36
_ROW = 68
_KEY_ROW = 32
_KEY_ICON = 26
_SHOTS = {MarkKind.SHOT: None, MarkKind.CIRCLE: Template.CIRCLE, MarkKind.CONE: Template.CONE}
# Where a letter may sit beside its point, in pixels, when another would hide it.
_NUDGES = [(x * far, y * far) for far in (34, 62) for x, y in HEADINGS.values()]


def draw(view: View, names: Sequence[str], chosen: Parts = (), offer: Offer | None = None) -> Image:
    battle = view.battle
    columns = 2 if len(battle.cruxes) in (2, 4) else 3
    roster = -(-len(battle.cruxes) // columns) * _ROW
    canvas = Canvas(BOTTOM + 6 + roster + 2 * _KEY_ROW + 4)
    plan = Plan(canvas, battle.map)
    plan.lay_ground()
    _objective(plan, battle)
    step = _Step(plan, battle, view.seat, view.hand) if chosen and view.hand else None
    if step:
        step.shade(Verb(chosen[0]))
    _landmarks(plan, battle)
    for mark in battle.marks:
        _mark(plan, mark, 1 if mark.turn >= battle.turn - 1 and not step else 0.45)
    _devices(plan, battle)
    if step and not offer:
        step.aim(chosen)
    _cruxes(plan, battle)
    if step and offer and chosen[0] in offers.TRAVEL:
        step.pin(offer)
    for crux, name in zip(battle.cruxes, lettering.drawable(names), strict=True):
        row, column = divmod(crux.seat, columns)
        width = (WIDTH - 8) // columns
        _entry(canvas, battle, crux, name, 8 + column * width, BOTTOM + 6 + row * _ROW, width - 8)
    _key(canvas, battle.map, BOTTOM + 6 + roster + _KEY_ROW // 2)
    return canvas.image


def _strip(arena: Map, edge: Facing, depth: float) -> list[Spot]:
    """The outline of all that is within so many inches of an edge."""
    size, (east, south) = arena.size, HEADINGS[edge]
    left, top = (size - depth) * (east > 0), (size - depth) * (south > 0)
    right, bottom = depth if east < 0 else size, depth if south < 0 else size
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _objective(plan: Plan, battle: Battle) -> None:
    if battle.options.mode == "hill":
        plan.trace(ring(battle.map.middle, HILL_RADIUS), palette.GOLD, 4, wash=0.2)
        x, y = plan.at(battle.map.middle)
        plan.canvas.text(x, y, "HILL", 24, palette.GOLD, bold=True, align="centre")
    elif battle.options.mode == "flag":
        for crux in reversed(battle.cruxes):
            if crux.edge:
                plan.trace(_strip(battle.map, crux.edge, 0.4), palette.SEATS[crux.seat], 1, wash=1)


def _landmarks(plan: Plan, battle: Battle) -> None:
    arena, size = battle.map, plan.base
    for at in arena.repair_stations:
        plan.stamp(artwork.repair_station(size), at)
    for at in arena.shield_generators:
        plan.stamp(artwork.shield(size), at)
    for number, at in enumerate(arena.gates):
        plan.stamp(artwork.gate(size, number // 2), at)
    # A little under their true size, so that the Cruxes stand out among them.
    for number, at in enumerate(arena.nodes):
        plan.stamp(artwork.node(min(size, 34) - 2, battle.awake(number)), at)
    if battle.core:
        plan.stamp(artwork.core(size), battle.core)


def _shot(
    plan: Plan, start: Spot, aim: Spot, template: Template | None, colour: Colour, opacity: float
) -> None:
    if template is Template.CONE:
        corners = cone_corners((round(start[0]), round(start[1])), (round(aim[0]), round(aim[1])))
        plan.trace([*corners, corners[0]], colour, 3, wash=0.22, opacity=opacity)
        return
    plan.trace([start, aim], colour, 4, dash=22, opacity=opacity)
    for radius in (INNER_RING, OUTER_RING) if template else (1.6,):
        plan.trace(ring(aim, radius), colour, 3, wash=0.16 * bool(template), opacity=opacity)


def _mark(plan: Plan, mark: Mark, opacity: float) -> None:
    colour, start = palette.SEATS[mark.seat], mark.points[0]
    if mark.kind in _SHOTS:
        _shot(plan, start, mark.points[-1], _SHOTS[mark.kind], colour, opacity)
    else:
        dash = 0 if mark.kind is MarkKind.MOVE else 8
        plan.trace(mark.points, colour, 5, dash=dash, opacity=opacity)
        plan.trace(ring(start, 0.3), colour, 2, wash=1, opacity=opacity)


def _devices(plan: Plan, battle: Battle) -> None:
    for device in battle.devices:
        kit, colour = pack_of(battle).cards[device.card].deploys, palette.SEATS[device.owner]
        if kit and device.kind is not DeviceKind.TURRET:
            tint = palette.MUTED if device.kind is DeviceKind.SMOKE else colour
            plan.trace(ring(device.at, kit.radius), tint, 2, wash=0.3, opacity=0.7)
        plan.stamp(artwork.device(device.kind, device.owner, plan.base), device.at)
        if device.health:
            x, y = plan.at(device.at)
            plan.canvas.text(x, y + 30, tag(device.id), 22, colour, bold=True, align="centre")


def _cruxes(plan: Plan, battle: Battle) -> None:
    size = max(plan.base, _CRUX)
    for crux, at in battle.standing():
        plan.stamp(artwork.crux(crux.seat, size, crux.facing), at)
    # A neighbour's point may have covered a number.
    for crux, at in battle.standing():
        plan.stamp(artwork.numeral(crux.seat, size), at)
    if battle.carrier is not None:
        x, y = plan.at(battle.place(battle.carrier))
        plan.canvas.stamp(artwork.core(28), x + size // 2, y - size // 2)


class _Step:
    """What a seat's own map adds while it builds a move."""

    def __init__(self, plan: Plan, battle: Battle, seat: int | None, hand: Hand) -> None:
        assert seat is not None
        self.plan, self.battle, self.seat, self.hand = plan, battle, seat, hand

    def shade(self, verb: Verb) -> None:
        """Where else it could go: the open zones, or a dot on each point in safe reach."""
        plan, battle = self.plan, self.battle
        if verb is Verb.DEPLOY:
            for edge in open_edges(battle, self.seat):
                zone = _strip(battle.map, edge, zone_depth(battle, self.hand))
                plan.trace(zone, palette.GOOD, 2, wash=0.2, opacity=0.5)
        elif verb is Verb.MOVE:
            scout = Scout(battle, self.seat)
            for point in scout.ground.points(scout.reach):
                x, y = plan.at(point)
                plan.canvas.fill((x - 2, y - 2, 4, 4), palette.GOOD)

    def pin(self, offer: Offer) -> None:
        """Each letter stands on its point if there is room, and otherwise on a line to it."""
        plan = self.plan
        points = [(int(x), int(y)) for x, y in (part.split(",") for part in offer.parts)]
        taken = [plan.at(at) for _, at in self.battle.standing()]
        places: dict[Point, Point] = {}
        for point in points:
            if _clear(plan.at(point), [*taken, *places.values()]):
                places[point] = plan.at(point)
        for point in points:
            if point not in places:
                x, y = places[point] = self._beside(plan.at(point), [*taken, *places.values()])
                plan.trace(
                    [point, ((x - LEFT) / plan.scale, (y - TOP) / plan.scale)], palette.INK, 3
                )
        for letter, point in zip(LETTERS, points, strict=False):
            plan.canvas.stamp(artwork.pin(letter), *places[point])
        for point in points:
            if places[point] != plan.at(point):
                plan.trace(ring(point, 0.2), palette.INK, 2, wash=1)

    def _beside(self, pixel: Point, taken: Sequence[Point]) -> Point:
        near = [(pixel[0] + east, pixel[1] + south) for east, south in _NUDGES]
        inside = [(x, y) for x, y in near if LEFT < x < LEFT + SIDE - 8 and TOP < y < BOTTOM]
        free = [place for place in inside if _clear(place, taken)] or [pixel]
        nodes = [self.plan.at(at) for at in self.battle.map.nodes]
        return next((place for place in free if _clear(place, nodes)), free[0])

    def aim(self, parts: Parts) -> None:
        """The attack that is about to be confirmed."""
        battle, verb = self.battle, Verb(parts[0])
        if verb not in (Verb.ATTACK, Verb.PLAY):
            return
        move = offers.choices(battle, self.seat, self.hand, verb)[parts[1]]
        card = pack_of(battle).cards[move.card or ""]
        aim = move.point if move.unit is None else battle.place(move.unit)
        if card.attack and aim and not card.deploys:
            _shot(self.plan, battle.place(self.seat), aim, card.attack.template, palette.BAD, 1)


def _clear(pixel: Point, others: Sequence[Point]) -> bool:
    return all(dist(pixel, other) >= 33 for other in others)


def _entry(
    canvas: Canvas, battle: Battle, crux: Crux, name: str, left: int, top: int, width: int
) -> None:
    """A Crux under the map. The one whose turn it is has a gold border."""
    active = crux.seat == battle.active and not battle.ending
    canvas.panel((left, top, width, _ROW - 4), radius=10, outline=palette.GOLD if active else None)
    canvas.stamp(artwork.crux(crux.seat, 28, None), left + 22, top + 20, 1 if crux.alive else 0.35)
    right = left + width - 10
    if battle.options.teams:
        letter = TEAMS[crux.side][-1]
        right -= 6 + canvas.text(
            right, top + 19, letter, 22, palette.GOLD, bold=True, align="right"
        )
    ink = palette.INK if crux.alive else palette.MUTED
    canvas.text(left + 44, top + 19, name, 24, ink, bold=True, width=right - left - 44)
    if not crux.alive:
        canvas.text(left + 44, top + 46, "destroyed", 22, palette.MUTED)
        return
    card, half = pack_of(battle).cards[crux.card], (width - 12) // 2
    health = palette.BAD if crux.critical else palette.GOOD
    canvas.text(left + 19, top + 47, "♥", 24, health, align="centre")
    canvas.stamp(artwork.shield(22), left + half + 19, top + 47)
    gauges = ((crux.health, card.health, health), (crux.shields, card.shields, artwork.SHIELDS))
    for place, (amount, full, colour) in enumerate(gauges):
        x, length = left + place * half + 82, half - 80
        canvas.text(x - 49, top + 47, str(amount), 22, colour, bold=True)
        canvas.fill((x, top + 41, length, 12), palette.WELL)
        canvas.fill((x, top + 41, round(length * min(1, amount / (full or 1))), 12), colour)


def _key(canvas: Canvas, arena: Map, y: int) -> None:
    size, half = _KEY_ICON, _KEY_ICON // 2
    icons = (
        (artwork.node(size, True), "node", True),
        (artwork.node(size, False), "asleep", True),
        (artwork.repair_station(size), "repair", arena.repair_stations),
        (artwork.shield(size), "shields", arena.shield_generators),
        (artwork.gate(size, 0), "jump gate", arena.gates),
    )
    x = 14
    for sprite, label, present in icons:
        if present:
            canvas.paste(sprite, x, y - half)
            x += size + 30 + canvas.text(x + size + 6, y, label, 22, palette.MUTED)
    x, y, kinds = 14, y + _KEY_ROW, {piece.kind for piece in arena.pieces}
    for kind in (Terrain.WALL, Terrain.LOW_WALL, Terrain.DIFFICULT, Terrain.CRATER):
        if kind in kinds:
            tall = half if kind is Terrain.LOW_WALL else size
            terrain(canvas, kind, (x, y - tall // 2, size, tall))
            x += size + 30 + canvas.text(x + size + 6, y, kind.value, 22, palette.MUTED)
    if Terrain.STRUCTURE in kinds:
        canvas.text(x, y, "4″ height  › ramp", 22, palette.MUTED)
