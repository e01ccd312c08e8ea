"""Released names of the arena that the bot no longer uses."""

from PIL.Image import Image

from cogs.arena.artwork import piece
from engines.arena import objectives
from engines.arena.events import Cover, Shelter
from engines.arena.sight import sight_between
from engines.arena.state import Battle
from engines.arena.terrain import Facing, Point


def on_hill(battle: Battle, point: Point) -> bool:
    """Whether the point is in any of the scenario's zones."""
    return any(objectives.in_zone(zone, point) for zone in objectives.zones(battle))


def holds_hill(battle: Battle, seat: int) -> bool:
    at = battle.cruxes[seat].at
    return at is not None and bool(objectives.zones_held(battle, seat, at))


def goal_edges(battle: Battle, seat: int) -> list[Facing]:
    return objectives.enemy_edges(battle, seat)


def cover_between(battle: Battle, start: Point, target: Point) -> tuple[Cover, Shelter | None]:
    return sight_between(battle, start, target)[:2]


def shield(size: int) -> Image:
    return piece("shield", size)
