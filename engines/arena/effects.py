"""The vocabulary of effects: one function for each thing that a card can do to a Crux."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from engines.arena.cards import Do, Effect
from engines.arena.events import (
    Cause,
    Drained,
    Fate,
    GainedActions,
    Restored,
    Shoved,
    StatusEnded,
    StatusGained,
)
from engines.arena.harm import hurt, remove_device, restore
from engines.arena.loadout import draw
from engines.arena.movement import mines_on, shove
from engines.arena.resolution import Resolution
from engines.arena.state import Condition, MarkKind, Phase, Status
from engines.arena.terrain import HAIR, Point, Spot

FALL_STEP = 4
FALL_DAMAGE = 10
COLLISION_DAMAGE = 10


class Source(NamedTuple):
    """Who does it, with what, and from where."""

    seat: int
    card: str
    at: Point


def afflict(
    now: Resolution,
    seat: int,
    condition: Condition,
    turns: int | None,
    source: Source,
    amount: int = 0,
) -> None:
    """The same card's status is renewed, never doubled."""
    crux = now.battle.cruxes[seat]
    kept = [s for s in crux.statuses if (s.condition, s.card) != (condition, source.card)]
    crux.statuses = (*kept, Status(condition, turns, source.card, source.seat, amount))
    now.tell(StatusGained(seat, condition, turns, source.card))


def relieve(now: Resolution, seat: int, *conditions: Condition) -> None:
    crux = now.battle.cruxes[seat]
    for status in crux.statuses:
        if status.condition in conditions:
            now.tell(StatusEnded(seat, status.condition, status.card))
    crux.statuses = tuple(s for s in crux.statuses if s.condition not in conditions)


def set_off_mines(now: Resolution, seat: int, path: Sequence[Spot] = ()) -> None:
    """Once a Crux has come to rest: the enemy mines near it, or beside its path there, go off."""
    battle, crux = now.battle, now.battle.cruxes[seat]
    passed = mines_on(battle, seat, path) if path and battle.rules.mines_watch_paths else []
    for mine in battle.devices:
        # One mine may throw the Crux out of another's reach, or into it.
        near = mine in passed or mine in mines_on(battle, seat, [battle.place(seat)])
        if near and crux.alive and battle.device(mine.id):
            remove_device(now, mine, Fate.TRIGGERED)
            source = Source(mine.owner, mine.card, mine.at)
            apply_effects(now, seat, now.cards[mine.card].effects, source)


def _shove(now: Resolution, seat: int, effect: Effect, source: Source) -> None:
    battle, pulled = now.battle, effect.do is Do.PULL
    start = battle.place(seat)
    end, fell, collided = shove(
        battle, seat, source.at, -effect.amount if pulled else effect.amount
    )
    battle.cruxes[seat].at = end
    now.tell(Shoved(seat, start, end, pulled, fell, collided))
    if steps := int((fell + HAIR) // FALL_STEP):
        hurt(now, seat, steps * FALL_DAMAGE, Cause.FALL, source.seat, source.card)
    if collided and battle.cruxes[seat].alive:
        hurt(now, seat, COLLISION_DAMAGE, Cause.COLLISION, source.seat, source.card)
    if end != start:
        battle.mark(MarkKind.PUSH, seat, start, end)
        set_off_mines(now, seat, (start, end))


def _overshield(now: Resolution, seat: int, effect: Effect, source: Source) -> None:
    now.battle.cruxes[seat].shields += effect.amount
    now.tell(Restored(seat, 0, effect.amount, source.card))


def _gain_ap(now: Resolution, seat: int, effect: Effect, source: Source) -> None:
    acting = now.battle.decisions[0]
    if acting[:2] == (Phase.ACT, seat):
        gained = acting._replace(points=acting.points + effect.amount)
        now.battle.decisions = (gained, *now.battle.decisions[1:])
        now.tell(GainedActions(seat, effect.amount))


def _drain(now: Resolution, seat: int, effect: Effect, source: Source) -> None:
    crux = now.battle.cruxes[seat]
    if lost := min(crux.shields, effect.amount):
        crux.shields -= lost
        crux.last_hurt_by, now.battle.eventful = source.seat, now.battle.round
        now.tell(Drained(seat, lost, source.card))


_EFFECTS: dict[Do, Callable[[Resolution, int, Effect, Source], None]] = {
    Do.REPAIR: lambda now, seat, e, by: restore(now, seat, health=e.amount, card=by.card),
    Do.RECHARGE: lambda now, seat, e, by: restore(now, seat, shields=e.amount, card=by.card),
    Do.OVERSHIELD: _overshield,
    Do.GAIN_AP: _gain_ap,
    Do.DRAW: lambda now, seat, e, by: draw(now, seat, e.amount),
    Do.CLEANSE: lambda now, seat, e, by: relieve(now, seat, Condition.GRAPPLED, Condition.BURNING),
    Do.MODIFY: lambda now, seat, e, by: afflict(now, seat, Condition.MODIFIED, e.amount, by),
    Do.DAMAGE: lambda now, seat, e, by: hurt(now, seat, e.amount, Cause.CARD, by.seat, by.card),
    Do.DRAIN: _drain,
    Do.BURN: lambda now, seat, e, by: afflict(now, seat, Condition.BURNING, e.turns, by, e.amount),
    Do.STUN: lambda now, seat, e, by: afflict(now, seat, Condition.STUNNED, e.amount, by),
    Do.GRAPPLE: lambda now, seat, e, by: afflict(now, seat, Condition.GRAPPLED, None, by),
    Do.PUSH: _shove,
    Do.PULL: _shove,
}


def apply_effects(now: Resolution, seat: int, effects: Iterable[Effect], source: Source) -> None:
    for effect in effects:
        if now.battle.cruxes[seat].alive:
            _EFFECTS[effect.do](now, seat, effect, source)
