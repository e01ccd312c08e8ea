"""What a seat's own map adds while it builds a move."""

from collections.abc import Iterable, Sequence
from math import dist

from PIL import Image, ImageDraw

from cogs.arena import artwork, battlefield, colours
from cogs.arena.plan import Plan, ring
from cogs.arena.stencils import label
from cogs.arena.words import lettered
from cogs.drawing.palette import mix
from engines.arena import offers, placing
from engines.arena.aiming import preview
from engines.arena.ground import ground_of
from engines.arena.movement import open_edges, zone_depth
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Hand
from engines.arena.terrain import HEADINGS, Point
from engines.contract import Offer, Parts

# Where a letter may sit beside its point, in pixels, when another would hide it.
_NUDGES = [(x * far, y * far) for far in (46, 88) for x, y in HEADINGS.values()]


class Step:
    def __init__(
        self, battle: Battle, seat: int, hand: Hand, chosen: Parts, offer: Offer | None
    ) -> None:
        self.battle, self.seat, self.hand, self.verb = battle, seat, hand, Verb(chosen[0])
        self.confirming = offer is None
        parts = offer.parts if offer else chosen[1:]
        read = [placing.read(battle, (self.verb, part)) for part in parts]
        choices = {} if all(read) else offers.offered(battle, seat, hand, self.verb)
        self.moves = [move or choices[part] for move, part in zip(read, parts, strict=True)]

    @property
    def points(self) -> list[Point]:
        """Every place that a choice goes to or aims at."""
        aims = (m.point if m.unit is None else self.battle.place(m.unit) for m in self.moves)
        return list(dict.fromkeys(filter(None, aims)))

    def shade(self, plan: Plan) -> None:
        """Where else it could go: the open zones, or a dot on each point in reach."""
        battle, canvas = self.battle, plan.canvas
        if self.verb is Verb.DEPLOY:
            tinted = ImageDraw.Draw(mask := Image.new("L", canvas.image.size))
            for edge in open_edges(battle, self.seat):
                zone = battlefield.strip(battle.map, edge, zone_depth(battle, self.hand))
                left, top, width, height = plan.box(*zone)
                tinted.rectangle((left, top, left + width - 1, top + height - 1), 60)
            canvas.spray(mask, 0, 0, colours.REACH)
        elif self.verb is Verb.MOVE:
            dots(plan, ground_of(battle.map).points(placing.reachable(battle, self.seat)))

    def aim(self, plan: Plan) -> None:
        """A line to each target, or the attack that is about to be confirmed."""
        for point, move in self._shots().items():
            attack = pack_of(self.battle).cards[move.card or ""].attack
            template = attack.template if attack and self.confirming else None
            battlefield.shot(plan, self.battle.place(self.seat), point, template, colours.DANGER)

    def mark(self, plan: Plan) -> None:
        """Sights on each target with the most that it can expect, and a letter on each point."""
        for point, move in self._shots().items():
            if move.unit is not None:
                shot = preview(self.battle, self.seat, move)
                by_unit = zip(shot.odds, shot.expected, strict=True)
                damage = sum(mean for odds, mean in by_unit if odds.unit == move.unit)
                x, y = plan.at(point)
                plan.stamp(artwork.piece("sights", 104, colours.DANGER), point)
                label(plan.canvas, *plan.within((x, y + 62), 18), f"≈{damage:.0f}", colours.DANGER)
        if not self.confirming:
            self._pin(plan, lettered(self.moves))

    def _shots(self) -> dict[Point, Move]:
        """By where it is aimed, the first attack offered, which is the best."""
        shots: dict[Point, Move] = {}
        for move in self.moves if self.verb in (Verb.ATTACK, Verb.PLAY) else ():
            card = pack_of(self.battle).cards[move.card or ""]
            aim = move.point if move.unit is None else self.battle.place(move.unit)
            if card.attack and aim and not card.deploys:
                shots.setdefault(aim, move)
        return shots

    def _pin(self, plan: Plan, letters: dict[Point, str]) -> None:
        """Each letter stands on its point if there is room, and otherwise on a line to it."""
        taken = [plan.at(at) for _, at in self.battle.standing()]
        places: dict[Point, Point] = {}
        for point in letters:
            if _clear(pixel := plan.within(plan.at(point), 21), [*taken, *places.values()]):
                places[point] = pixel
        moved = [point for point in letters if point not in places]
        for point in moved:
            places[point] = self._beside(plan, plan.at(point), [*taken, *places.values()])
            plan.trace([point, plan.spot(places[point])], colours.OUTLINE, 4)
        for point, letter in letters.items():
            plan.canvas.stamp(artwork.pin(letter), *places[point])
        for point in moved:
            plan.trace(ring(point, 0.2), colours.OUTLINE, 2, wash=1)

    def _beside(self, plan: Plan, pixel: Point, taken: Sequence[Point]) -> Point:
        near = [plan.within((pixel[0] + east, pixel[1] + south), 21) for east, south in _NUDGES]
        free = [place for place in near if _clear(place, taken)] or [pixel]
        nodes = [plan.at(at) for at in self.battle.map.nodes]
        return next((place for place in free if _clear(place, nodes)), free[0])


def dots(plan: Plan, points: Iterable[Point]) -> None:
    green = mix(colours.REACH, plan.floor, 0.2)
    for x, y in map(plan.at, filter(plan.shows, points)):
        plan.canvas.fill((x - 3, y - 3, 7, 7), green)


def _clear(pixel: Point, others: Iterable[Point]) -> bool:
    return all(dist(pixel, other) >= 43 for other in others)
