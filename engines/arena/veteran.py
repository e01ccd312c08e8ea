"""The scripted player at the hard level: it weighs more places, and expects the enemy to move."""

from collections.abc import Iterator

from engines.arena.aiming import MELEE_RANGE, RANGE_STEP, long_range
from engines.arena.appraisal import mean_damage, volley
from engines.arena.cards import Template
from engines.arena.destinations import Destination, Purpose, Scout
from engines.arena.pilot import Pilot
from engines.arena.profile import profile
from engines.arena.sight import sight_line
from engines.arena.terrain import BASE, Point, gap, in_rear_arc

# How much a Crux's next attacks count if it acts before the other, and if after.
_SOONER = 0.9
_LATER = 0.3
# The inches that it takes to get round a base, and a shot's worth from there and from elsewhere.
_WAY_ROUND = 4.5
_FROM_BEHIND = 1.35
_FROM_THE_FRONT = 0.85


class Veteran(Pilot):
    def prospects(self, scout: Scout, enemy: int | None) -> Iterator[Destination | None]:
        yield from super().prospects(scout, enemy)
        if enemy is not None:
            yield from (Destination(point, Purpose.SHOT) for point in self._vantages(scout, enemy))

    def _vantages(self, scout: Scout, enemy: int) -> list[Point]:
        """One point for each mix of cover given, cover had, flank and range: the farthest."""
        ground, at, foe = scout.ground, self.battle.place(enemy), self.battle.cruxes[enemy]
        points = ground.points(
            scout.reach & (ground.sparse | ground.disc(at, MELEE_RANGE + 2 * BASE))
        )
        kinds = {
            (
                sight_line(ground, point, at).cover,
                sight_line(ground, at, point).cover,
                in_rear_arc(at, foe.facing, point),
                inches <= MELEE_RANGE,
                inches // RANGE_STEP,
            ): point
            for inches, point in sorted((gap(point, at), point) for point in points)
        }
        return list(kinds.values())

    def _menace(self, seat: int, target: int) -> float:
        """A turn's damage: two shots from where it stands, or a move and one shot."""
        battle, figures = self.battle, profile(self.battle, seat)
        apart = gap(battle.place(seat), battle.place(target))
        left, best = max(0, apart - figures.movement), 0.0
        for attack in filter(None, (self.cards[name].attack for name in figures.weapons)):
            short = attack.melee or attack.close_range or attack.template is Template.CONE
            if left <= attack.range or not short:
                best = max(best, mean_damage(attack, long_range(left, attack.range)))
        flanks = apart + _WAY_ROUND <= figures.movement
        return max(
            volley(battle, seat, target), best * (_FROM_BEHIND if flanks else _FROM_THE_FRONT)
        )

    def outlook(self, enemy: int) -> float:
        turn = self.battle.decisions[0]
        acts_next = turn.seat != self.seat and not turn.points
        own, theirs = (_SOONER, _LATER) if acts_next else (_LATER, _SOONER)
        return own * self._menace(self.seat, enemy) - theirs * self._menace(enemy, self.seat)
