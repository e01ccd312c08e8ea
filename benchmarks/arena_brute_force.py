"""What is wrong with a position's suggestions, found by checking a move to every point near by."""

from itertools import product
from math import dist

from engines.arena.aiming import preview
from engines.arena.destinations import Purpose
from engines.arena.events import Cover
from engines.arena.ground import ground_of
from engines.arena.legality import allowed
from engines.arena.movement import jump_from, mines_on, route
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.sight import sight_between
from engines.arena.suggestions import suggestions
from engines.arena.terrain import gap, in_rear_arc
from engines.errors import IllegalMove


def touches(battle, point, node):
    return dist(point, node) <= 2 and ground_of(battle.map).level(point, node)


def ends(battle, seat, hand):
    """The battle after each legal move that neither jumps nor sets off a mine."""
    ground = ground_of(battle.map)
    (x, y), far = battle.place(seat), profile(battle, seat).movement
    for point in product(range(x - far, x + far + 1), range(y - far, y + far + 1)):
        free = all(dist(point, other) >= 2 for other in battle.others(seat))
        standable = ground.has(ground.standable, point)
        if not (standable and free and point != (x, y) and (way := route(battle, seat, point))):
            continue
        assert allowed(battle, seat, hand, Move(Verb.MOVE, point=point))
        if not jump_from(battle, seat, point) and not mines_on(battle, seat, way.path):
            after = battle.copy()
            after.cruxes[seat].at = point
            yield point, after


def _can_fire(after, seat, enemy):
    cards = pack_of(after).cards
    for weapon in profile(after, seat).weapons:
        aim = {"point": after.place(enemy)} if cards[weapon].attack.template else {"unit": enemy}
        try:
            shot = preview(after, seat, Move(Verb.ATTACK, weapon, **aim))
        except IllegalMove:
            continue
        if any(odds.unit == enemy for odds in shot.odds):
            return True
    return False


def _claims(battle, seat, enemies):
    """By purpose and subject, the test that a point must pass."""
    level, cards = ground_of(battle.map).level, pack_of(battle).cards
    armed = any(not cards[name].attack.melee for name in profile(battle, seat).weapons)
    for node, at in enumerate(battle.map.nodes):
        if battle.awake(node):
            yield (Purpose.NODE, node), lambda p, _, at=at: touches(battle, p, at)
    for enemy in enemies:
        at, facing = battle.place(enemy), battle.cruxes[enemy].facing

        def hidden(p, after, at=at):
            return sight_between(after, at, p).cover is Cover.FULL

        def clear(p, after, at=at, enemy=enemy):
            seen = armed and sight_between(after, p, at).cover is Cover.NONE
            return seen and _can_fire(after, seat, enemy)

        def behind(p, after, at=at, facing=facing, enemy=enemy):
            return in_rear_arc(at, facing, p) and _can_fire(after, seat, enemy)

        yield (Purpose.COVER, enemy), hidden
        yield (Purpose.SHOT, enemy), clear
        yield (Purpose.BEHIND, enemy), behind
        yield (Purpose.CLOSE, enemy), lambda p, _, at=at: gap(p, at) <= 2 and level(p, at)


def faults(battle, seat, hand):
    """Each purpose that some point serves and none is offered for, or that is offered falsely."""
    legal = dict(ends(battle, seat, hand))
    uses = [use for place in suggestions(battle, seat, hand) for use in (place, *place.also)]
    assert all(allowed(battle, seat, hand, Move(Verb.MOVE, point=use.point)) for use in uses)
    offered = {(use.purpose, use.subject): use.point for use in uses if use.arrives}
    enemies = [crux.seat for crux, _ in battle.enemies(seat)]
    assert len(enemies) <= 3, "only the nearest three have suggestions"
    nodes_offered = sum(purpose is Purpose.NODE for purpose, _ in offered)
    for key, serves in _claims(battle, seat, enemies):
        if key in offered:
            after = battle.copy()
            after.cruxes[seat].at = offered[key]
            if not serves(offered[key], after):
                yield "false", key
        elif (key[0] is not Purpose.NODE or nodes_offered < 3) and any(
            serves(*end) for end in legal.items()
        ):
            yield "missed", key
