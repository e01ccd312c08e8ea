"""The map while a place is adjusted: the legal points, the way there, and who could fire on it."""

from math import dist

from cogs.arena import artwork, battlefield, colours, words
from cogs.arena.adjusting import Placement
from cogs.arena.plan import Plan, ring
from cogs.arena.stencils import label
from cogs.arena.step import Step, dots
from engines.arena.cards import DeviceKind
from engines.arena.moves import Verb
from engines.arena.pack import pack_of
from engines.arena.terrain import Point, Spot
from engines.contract import Parts

# Inches kept in sight round a point, where the legal ones are too many to show.
_AROUND = {Verb.DEPLOY: 8, Verb.ATTACK: 3}


class Cursor(Step):
    def __init__(self, placement: Placement, parts: Parts) -> None:
        super().__init__(placement.battle, placement.seat, placement.hand, parts, None)
        self.placement, self.point = placement, placement.point
        self.card = pack_of(self.battle).cards.get(placement.move.card or "")

    def frame(self) -> tuple[list[Spot], int]:
        """What must be in sight, and how many those are. A reach stays still under the arrows."""
        (x, y), fires = self.point, bool(self._shots())
        spots: list[Spot] = [*filter(None, [self.battle.cruxes[self.seat].at])]
        if far := _AROUND.get(Verb.ATTACK if fires else self.verb):
            spots += [(x - far, y - far), (x + far, y + far)]
        else:
            xs, ys = zip(*self.placement.places, strict=True)
            spots += [(min(xs), min(ys)), (max(xs), max(ys))]
        needed = len(spots)
        return [*spots, self.placement.after.locate(self.seat) or self.point], needed

    @property
    def damages(self) -> dict[int, str]:
        return {threat.unit: f"≈{threat.damage:.0f}" for threat in self.placement.threats}

    def shade(self, plan: Plan) -> None:
        dots(plan, self.placement.places)

    def aim(self, plan: Plan) -> None:
        super().aim(plan)
        placement = self.placement
        if not placement.travels:
            return
        end = placement.after.place(self.seat)
        for threat in placement.threats:
            if not threat.moves:
                battlefield.shot(plan, self.battle.place(threat.unit), end, None, colours.DANGER)
        plan.trace(ring(self.point, 1.35), colours.REACH, 8, wash=0.4)
        if placement.way:
            plan.trace(placement.way.path, colours.CHALK, 16)
            plan.trace(ring(placement.way.path[0], 0.5), colours.CHALK, 4, wash=1)
            plan.trace(placement.way.path, colours.REACH, 10)
        if end != self.point:
            plan.trace([self.point, end], colours.REACH, 8, dash=10)

    def mark(self, plan: Plan) -> None:
        if self.placement.travels:
            self._arrival(plan)
        elif self.card and (kit := self.card.deploys):
            if kit.kind is not DeviceKind.TURRET:
                plan.trace(ring(self.point, kit.radius), colours.REACH, 4, wash=0.25)
            plan.stamp(artwork.device(kit.kind, self.seat, max(plan.base - 6, 42)), self.point)
            plan.trace(ring(self.point, 1.2), colours.REACH, 6)
        else:
            plan.stamp(artwork.piece("sights", 72, colours.DANGER), self.point)

    def _arrival(self, plan: Plan) -> None:
        """The inches that it takes, and each attacker's damage: grey if it must move first."""
        placement, after = self.placement, self.placement.after
        taken = [plan.at(at) for _, at in after.standing()]
        if placement.way:
            taken.append(plan.at(placement.way.path[0]))
            place = _beside(plan, plan.at(self.point), taken)
            label(plan.canvas, *place, words.inches(placement.way.cost), colours.REACH)
        for threat in placement.threats:
            at = after.place(threat.unit)
            if plan.shows(at) or after.device(threat.unit):
                place = _beside(plan, plan.within(plan.at(at), 24), taken)
                fill = colours.PLATE if threat.moves else colours.DANGER
                label(plan.canvas, *place, self.damages[threat.unit], fill)


def _beside(plan: Plan, pixel: Point, taken: list[Point]) -> Point:
    """Room for a label by a piece, which is then taken."""
    (x, y), far = pixel, plan.base // 2 + 30
    near = ((x, y + far), (x, y - far), (x + far + 34, y), (x - far - 34, y))
    place = max(
        (plan.within(each, 20) for each in near),
        key=lambda each: min(far, *(dist(each, other) for other in taken)),
    )
    taken.append(place)
    return place
