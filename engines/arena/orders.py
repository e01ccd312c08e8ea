"""Standing orders: how a seat reacts when it is attacked."""

from enum import StrEnum

from engines.arena.aiming import preview, worth
from engines.arena.legality import allowed, may_try
from engines.arena.moves import Move, Verb
from engines.arena.offers import choices
from engines.arena.state import Battle, Hand, Phase
from engines.arena.suggestions import Guide


class Order(StrEnum):
    # Return Fire, and evade only if no shot is worth making.
    FIRE = "fire"
    # Evasive Maneuver, to cover if there is any.
    EVADE = "evade"
    # One shot, then cover.
    BOTH = "both"
    # Never roll.
    PASS = "pass"


def best_shot(battle: Battle, seat: int, hand: Hand) -> Move | None:
    shot = next(iter(choices(battle, seat, hand, Verb.ATTACK).values()), None)
    return shot if shot and worth(battle, seat, preview(battle, seat, shot)) > 0 else None


def _evasion(battle: Battle, seat: int, hand: Hand) -> Move | None:
    if allowed(battle, seat, hand, Move(Verb.BREAK)):
        return Move(Verb.BREAK)
    if not may_try(battle, seat, Verb.MOVE):
        return None
    scout = Guide(battle, seat)
    for enemy in scout.enemies()[:1]:
        if destination := scout.cover(enemy) or scout.retreat(enemy):
            return Move(Verb.MOVE, point=destination.point)
    return None


def obey(battle: Battle, seat: int, hand: Hand, order: Order) -> Move | None:
    decision = battle.decision
    if decision.phase not in (Phase.REACT, Phase.SPEND):
        return None
    if order is Order.PASS:
        return Move(Verb.PASS)
    if decision.phase is Phase.REACT:
        return Move(Verb.REACT)
    fires = order is Order.FIRE or (order is Order.BOTH and not decision.fired)
    shot = best_shot(battle, seat, hand) if fires else None
    return shot or _evasion(battle, seat, hand) or Move(Verb.PASS)
