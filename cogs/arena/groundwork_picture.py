"""The arena while it is being built: the legal points, the places suggested, and what is new."""

from collections.abc import Sequence
from dataclasses import replace

from PIL.Image import Image

from cogs.arena import artwork, battlefield, colours, roster
from cogs.arena.plan import Plan, ground, ring, whole
from cogs.arena.step import dots
from cogs.arena.words import LETTERS
from cogs.drawing import lettering, palette
from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour
from engines.arena import groundwork_moves as moves
from engines.arena.events import Placed
from engines.arena.groundwork import site_of
from engines.arena.maps import NODE_SPACING
from engines.arena.moves import point_name
from engines.arena.scenery import Scenery, pieces_of, points_of, with_scenery
from engines.arena.state import Battle, View
from engines.arena.terrain import Point
from engines.contract import Offer, Parts
from engines.events import Event

_TALLEST = 1000
# Inches between a thing and the line drawn round it.
_HALO = 0.4


def draw(
    view: View, names: Sequence[str], chosen: Parts, offer: Offer | None, recent: Sequence[Event]
) -> Image:
    battle, move = view.battle, moves.read(chosen)
    scenery = next((each for each in Scenery if (each,) == chosen[:1]), None)
    shown = battle
    if move and scenery and move.point:
        arena = with_scenery(battle.map, scenery, move.point)
        shown = replace(battle, map=arena, wakes=(0,) * len(arena.nodes))
    # A step needs the room for its controls.
    camera = whole(battle.map, 0 if scenery else roster.height(battle))
    foot = camera.top + camera.height
    keyed = not move and foot + roster.KEY <= _TALLEST
    canvas = Canvas(foot + roster.KEY * keyed, colour=colours.FRAME)
    plan = Plan(canvas, shown.map, camera)
    canvas.image.paste(ground(shown.map, camera), (0, camera.top))
    battlefield.objective(plan, battle)
    plan.rule()
    if scenery:
        dots(plan, moves.places(site_of(battle), scenery))
    battlefield.landmarks(plan, shown)
    if scenery and move and move.point:
        _preview(plan, scenery, move.point)
    elif scenery and offer:
        _pin(plan, battle, scenery, offer)
    else:
        for event in recent:
            if isinstance(event, Placed):
                _outline(plan, event.scenery, event.at, palette.SEATS[event.seat], 5)
        roster.draw(canvas, battle, lettering.drawable(names), view.seat)
    if keyed:
        roster.key(canvas, battle.map, foot)
    return canvas.image


def _outline(plan: Plan, scenery: Scenery, at: Point, colour: Colour, stroke: int) -> None:
    if pieces := pieces_of(scenery, at):
        left, top = min(p.left for p in pieces) - _HALO, min(p.top for p in pieces) - _HALO
        right, bottom = max(p.right for p in pieces) + _HALO, max(p.bottom for p in pieces) + _HALO
        lines = [[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]]
    else:
        lines = [ring(point, 1 + _HALO) for point in points_of(plan.arena, scenery, at)]
    for line in lines:
        plan.trace(line, colours.OUTLINE, stroke + 4)
        plan.trace(line, colour, stroke)


def _preview(plan: Plan, scenery: Scenery, at: Point) -> None:
    if scenery is Scenery.NODE:
        plan.trace(ring(at, NODE_SPACING), colours.HAZARD, 4, wash=0.25)
    _outline(plan, scenery, at, colours.CHALK, 8)


def _pin(plan: Plan, battle: Battle, scenery: Scenery, offer: Offer) -> None:
    points = {point_name(at): at for at in moves.suggested(site_of(battle), scenery)}
    for letter, part in zip(LETTERS, offer.parts, strict=False):
        plan.stamp(artwork.pin(letter), points[part])
