"""Whether a move may be made: one check for each verb, from what the seat itself knows."""

from collections.abc import Callable

from engines.arena.aiming import check_reach, check_sight, enemy_at, preview
from engines.arena.cards import SLOTS, UTILITIES, Aim, Card, CardType
from engines.arena.loadout import fittings
from engines.arena.movement import check_ground, check_move, deployment_edge, nodes_touched
from engines.arena.moves import Move, Verb
from engines.arena.objectives import in_contact
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.reasons import Reason
from engines.arena.state import FIRST_DEVICE, INVENTORY_LIMIT, Battle, Condition, Hand, Phase
from engines.arena.terrain import Point
from engines.errors import IllegalMove

# Free cards that draw one another could otherwise make a turn endless.
MOST_PLAYS, MOST_TURNINGS = 12, 8
# A device's card is reshuffled while it stands, so they could pile up by the hundred.
MOST_DEVICES = 12

VERBS = {
    Phase.PLACE: (Verb.PLACE, Verb.SCATTER, Verb.END),
    Phase.DEPLOY: (Verb.DEPLOY, Verb.DELAY),
    Phase.ACT: (
        Verb.DRAW, Verb.MOVE, Verb.ATTACK, Verb.EQUIP, Verb.PLAY, Verb.SWAP, Verb.BREAK,
        Verb.INTERACT, Verb.DISCARD, Verb.END, Verb.FACE,
    ),
    Phase.REACT: (Verb.REACT, Verb.PASS),
    Phase.SPEND: (Verb.ATTACK, Verb.MOVE, Verb.BREAK, Verb.PASS),
    # It may play or swap in only a card that a Link has just made free.
    Phase.LOOT: (Verb.EQUIP, Verb.PLAY, Verb.SWAP, Verb.DISCARD, Verb.PASS),
}  # fmt: skip
_ONE_POINT = (Verb.MOVE, Verb.ATTACK, Verb.SWAP, Verb.BREAK, Verb.INTERACT)
_FORBIDDEN_BY = {
    Verb.MOVE: (Condition.GRAPPLED, Condition.PARALYSED),
    Verb.ATTACK: (Condition.JAMMED,),
    # A stunned Crux is asked for nothing, unless a mine stunned it as it drew cards.
    **dict.fromkeys((Verb.EQUIP, Verb.SWAP, Verb.PLAY), (Condition.STUNNED,)),
}


def is_linked(battle: Battle, move: Move) -> bool:
    return move.verb in (Verb.PLAY, Verb.SWAP) and move.card in battle.links


def cost(battle: Battle, move: Move) -> int:
    """In Action Points, or in Reaction Points."""
    if is_linked(battle, move):
        return 0
    if move.verb is Verb.PLAY and move.card:
        return pack_of(battle).cards[move.card].ap
    return int(move.verb in _ONE_POINT)


def _lacking(move: Move, missing: str) -> IllegalMove:
    return IllegalMove(Reason.INCOMPLETE, verb=move.verb, missing=missing)


def _point(move: Move) -> Point:
    if move.point is None:
        raise _lacking(move, "point")
    return move.point


def _held(battle: Battle, hand: Hand, move: Move) -> Card:
    if move.card is None:
        raise _lacking(move, "card")
    if move.card not in hand.inventory:
        raise IllegalMove(Reason.NOT_HELD, card=move.card)
    return pack_of(battle).cards[move.card]


def _delay(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if battle.round > 1:
        raise IllegalMove(Reason.CANNOT_DELAY)


def shots_left(battle: Battle, seat: int, weapon: str) -> int:
    """How often the deciding seat may still fire it: once a turn for each copy, reactions included.

    A weapon that repeats has no limit in the Action Phase, and fires once in a reaction.
    """
    turn, decision = battle.decisions[0], battle.decision
    attack = pack_of(battle).cards[weapon].attack
    repeats = attack is not None and attack.repeat
    if repeats and decision.phase is Phase.ACT:
        return decision.points
    fired = turn.fired if turn.seat == seat and not repeats else decision.fired
    return max(0, profile(battle, seat).weapons.count(weapon) - fired.count(weapon))


def _attack(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if move.card is None:
        raise _lacking(move, "card")
    decision = battle.decision
    if move.card not in profile(battle, seat).weapons:
        raise IllegalMove(Reason.NOT_EQUIPPED, card=move.card)
    if not shots_left(battle, seat, move.card):
        raise IllegalMove(Reason.ALREADY_FIRED, card=move.card)
    if decision.phase is Phase.SPEND and move.unit != decision.attacker:
        raise IllegalMove(Reason.NOT_THE_ATTACKER, attacker=decision.attacker)
    preview(battle, seat, move)


def _fit(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    crux = battle.cruxes[seat]
    if move.verb is Verb.EQUIP and move.card is None:
        if not fittings(pack_of(battle), crux, hand):
            raise IllegalMove(Reason.NOTHING_TO_EQUIP)
        return
    card = _held(battle, hand, move)
    if not card.slots:
        raise IllegalMove(Reason.NOT_A_COMPONENT, card=card.name)
    if move.slot is None:
        raise _lacking(move, "slot")
    if move.slot not in card.slots:
        raise IllegalMove(Reason.WRONG_SLOT, card=card.name, slot=move.slot, fits=card.slots)
    there = crux.equipped[SLOTS.index(move.slot)]
    if there and move.verb is Verb.EQUIP:
        raise IllegalMove(Reason.SLOT_TAKEN, slot=move.slot, card=there)
    if not there and move.verb is Verb.SWAP:
        raise IllegalMove(Reason.SLOT_EMPTY, slot=move.slot)


def aim_of(card: Card) -> Aim:
    """What a utility card is played on. One that attacks is aimed like a weapon."""
    return Aim.POINT if card.deploys else Aim.ENEMY if card.attack else card.aim


def _play(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    card, at = _held(battle, hand, move), battle.place(seat)
    aim = aim_of(card)
    if card.type not in UTILITIES:
        raise IllegalMove(Reason.NOT_A_UTILITY, card=card.name)
    if card.deploys and sum(device.owner == seat for device in battle.devices) >= MOST_DEVICES:
        raise IllegalMove(Reason.TOO_MANY_DEVICES, limit=MOST_DEVICES)
    if aim is Aim.SELF:
        if move.unit is not None or move.point:
            raise IllegalMove(Reason.NOT_AIMED, card=card.name)
        return
    if aim is not Aim.ENEMY:
        target = _point(move)
        if aim is Aim.POINT:
            check_ground(battle, target)
        elif target not in battle.map.nodes:
            raise IllegalMove(Reason.NO_NODE, point=target)
    elif card.attack:
        preview(battle, seat, move)
        return
    elif move.unit is None or move.unit >= FIRST_DEVICE:
        raise _lacking(move, "target")
    else:
        target = enemy_at(battle, seat, move.unit)
    check_reach(card, at, target, card.reach)
    if card.type is not CardType.HACK:
        check_sight(battle, at, target)


def _break(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if not battle.cruxes[seat].has(Condition.GRAPPLED):
        raise IllegalMove(Reason.NOT_GRAPPLED)


def _interact(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    in_contact(battle, seat)


def _draw(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if not battle.rules.nodes_in_contact:
        raise IllegalMove(Reason.NODES_NEED_A_MOVE)
    if not nodes_touched(battle, battle.place(seat)):
        raise IllegalMove(Reason.NO_NODE_TOUCHED)


def _pass(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if battle.decision.phase is Phase.LOOT and len(hand.inventory) > INVENTORY_LIMIT:
        raise IllegalMove(Reason.OVER_THE_LIMIT, held=len(hand.inventory), limit=INVENTORY_LIMIT)


_CHECKS: dict[Verb, Callable[[Battle, int, Hand, Move], object]] = {
    Verb.DEPLOY: lambda battle, seat, hand, move: deployment_edge(battle, seat, hand, _point(move)),
    Verb.DELAY: _delay,
    Verb.MOVE: lambda battle, seat, hand, move: check_move(battle, seat, _point(move)),
    Verb.ATTACK: _attack,
    Verb.EQUIP: _fit,
    Verb.SWAP: _fit,
    Verb.PLAY: _play,
    Verb.DISCARD: lambda battle, seat, hand, move: _held(battle, hand, move),
    Verb.BREAK: _break,
    Verb.INTERACT: _interact,
    Verb.DRAW: _draw,
    Verb.PASS: _pass,
}


def check_verb(battle: Battle, seat: int, move: Move) -> None:
    """The checks that do not depend on where the move goes or what it is aimed at."""
    decision, crux = battle.decision, battle.cruxes[seat]
    uses_card = move.verb in (Verb.PLAY, Verb.SWAP)
    unlinked = decision.phase is Phase.LOOT and uses_card and not is_linked(battle, move)
    if move.verb not in VERBS[decision.phase] or unlinked:
        if crux.held > INVENTORY_LIMIT and decision.phase is Phase.LOOT:
            raise IllegalMove(Reason.OVER_THE_LIMIT, held=crux.held, limit=INVENTORY_LIMIT)
        raise IllegalMove(Reason.WRONG_PHASE, verb=move.verb, phase=decision.phase)
    for condition in _FORBIDDEN_BY.get(move.verb, ()):
        if crux.has(condition):
            raise IllegalMove(Reason.HINDERED, condition=condition)
    if (needed := cost(battle, move)) > decision.points:
        raise IllegalMove(Reason.NO_POINTS, needed=needed, left=decision.points)
    if uses_card and battle.plays >= MOST_PLAYS:
        raise IllegalMove(Reason.TOO_MANY_PLAYS, limit=MOST_PLAYS)
    if move.verb is Verb.FACE and battle.turnings >= MOST_TURNINGS:
        raise IllegalMove(Reason.TOO_MANY_TURNINGS, limit=MOST_TURNINGS)


def check(battle: Battle, seat: int, hand: Hand, move: Move) -> None:
    if move.card is not None and move.card not in pack_of(battle).cards:
        raise IllegalMove(Reason.NOT_HELD, card=move.card)
    check_verb(battle, seat, move)
    if move.verb in _CHECKS:
        _CHECKS[move.verb](battle, seat, hand, move)


def allowed(battle: Battle, seat: int, hand: Hand, move: Move) -> bool:
    try:
        check(battle, seat, hand, move)
    except IllegalMove:
        return False
    return True


def may_try(battle: Battle, seat: int, verb: Verb) -> bool:
    try:
        check_verb(battle, seat, Move(verb))
    except IllegalMove:
        return False
    return True


def has_more_to_do(battle: Battle, seat: int) -> bool:
    """Whether, for all that the others know, it may do more than turn, discard and end its turn."""
    crux, pack = battle.cruxes[seat], pack_of(battle)
    if crux.held > len(crux.stowed) or (
        battle.decision.points and may_try(battle, seat, Verb.MOVE)
    ):
        return True
    known = Hand((), crux.stowed)
    bare = (Verb.DRAW, Verb.EQUIP, Verb.BREAK, Verb.INTERACT)
    if any(allowed(battle, seat, known, Move(verb)) for verb in bare):
        return True
    weapons = [name for name in profile(battle, seat).weapons if shots_left(battle, seat, name)]
    uses = [Move(Verb.SWAP if pack.cards[name].slots else Verb.PLAY, name) for name in crux.stowed]
    return bool(weapons and may_try(battle, seat, Verb.ATTACK)) or any(
        cost(battle, move) <= battle.decision.points for move in uses
    )
