"""What each verb does. Every move here is known to be legal."""

from collections.abc import Callable

from engines.arena.cards import Aim, Card, Deployable, Do
from engines.arena.combat import engage, make_attack
from engines.arena.effects import Source, apply_effects, relieve, set_off_mines
from engines.arena.events import (
    BreakRolled,
    Delayed,
    Deployed,
    DevicePlaced,
    Jumped,
    Moved,
    NodeChanged,
    Played,
    ReactionDeclined,
    ReactionRolled,
    Turned,
)
from engines.arena.facing import default_facing as default_facing
from engines.arena.harm import clear_wrecks
from engines.arena.legality import aim_of, cost, is_linked
from engines.arena.loadout import discard, draw, equip, fittings, take_out, without
from engines.arena.movement import deployment_edge, jump_from, nodes_touched, route
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.resolution import Resolution
from engines.arena.scoring import interact
from engines.arena.state import ACTION_POINTS, Battle, Condition, Device, MarkKind, Phase
from engines.arena.terrain import Point
from engines.arena.turns import carry_on

NODE_DRAW = 2
BREAKS_ON = 4
REACTION_POINTS = {4: 1, 5: 1, 6: 2}


def _deploy(now: Resolution, seat: int, move: Move) -> None:
    crux, hand = now.battle.cruxes[seat], now.hands[seat]
    assert move.point
    now.decided()
    if now.battle.round > 1 and now.battle.rules.turn_after_delay:
        now.ask(Phase.ACT, seat, ACTION_POINTS)
    crux.edge = deployment_edge(now.battle, seat, hand, move.point)
    crux.at, crux.deployment, hand.deployment = move.point, hand.deployment, None
    now.tell(Deployed(seat, move.point, crux.edge, crux.deployment))
    set_off_mines(now, seat)
    if card := crux.deployment:
        apply_effects(now, seat, now.cards[card].effects, Source(seat, card, move.point))


def _delay(now: Resolution, seat: int, move: Move) -> None:
    now.decided()
    now.tell(Delayed(seat))


def _set_node(now: Resolution, seat: int, node: int, wakes: int, card: str | None = None) -> None:
    battle = now.battle
    battle.wakes = (*battle.wakes[:node], wakes, *battle.wakes[node + 1 :])
    now.tell(NodeChanged(seat, battle.map.nodes[node], wakes, card))


def _use_nodes(now: Resolution, seat: int, move: Move) -> None:
    for node in nodes_touched(now.battle, now.battle.place(seat)):
        _set_node(now, seat, node, now.battle.round + 2)
        draw(now, seat, NODE_DRAW)


def _move(now: Resolution, seat: int, move: Move) -> None:
    battle, crux = now.battle, now.battle.cruxes[seat]
    assert move.point
    way, end = route(battle, seat, move.point), move.point
    assert way
    evasive = battle.decision.phase is Phase.SPEND
    now.tell(Moved(seat, battle.place(seat), end, way.cost, evasive))
    battle.mark(MarkKind.MOVE, seat, *((round(x, 2), round(y, 2)) for x, y in way.path))
    if twin := jump_from(battle, seat, end):
        now.tell(Jumped(seat, end, twin))
        battle.mark(MarkKind.JUMP, seat, end, twin)
        end = twin
    crux.at = end
    set_off_mines(now, seat, way.path)
    if crux.alive and crux.at == end:
        _use_nodes(now, seat, move)


def _attack(now: Resolution, seat: int, move: Move) -> None:
    make_attack(now, seat, move, return_fire=now.battle.decision.phase is Phase.SPEND)


def _use_link(battle: Battle, move: Move) -> bool:
    """Count a card played or swapped in, and say whether a Link made it free."""
    linked = is_linked(battle, move)
    battle.links = without(battle.links, move.card or "") if linked else ()
    battle.plays += 1
    return linked


def _equip(now: Resolution, seat: int, move: Move) -> None:
    linked = move.verb is Verb.SWAP and _use_link(now.battle, move)
    if move.card and move.slot:
        equip(now, seat, move.card, move.slot, linked)
        return
    for card, slot in fittings(pack_of(now.battle), now.battle.cruxes[seat], now.hands[seat]):
        equip(now, seat, card, slot)


def _place(now: Resolution, seat: int, card: Card, kit: Deployable, at: Point) -> None:
    battle = now.battle
    device = Device(
        battle.next_device, kit.kind, card.name, seat, at, kit.health, kit.turns or None
    )
    battle.devices += (device,)
    battle.next_device += 1
    now.tell(DevicePlaced(seat, device.id, kit.kind, card.name, at))


def _hack_node(now: Resolution, seat: int, card: Card, at: Point) -> None:
    battle, node = now.battle, now.battle.map.nodes.index(at)
    for effect in card.effects:
        locked = max(battle.wakes[node], battle.round + effect.amount + 1)
        _set_node(now, seat, node, locked if effect.do is Do.LOCK else battle.round, card.name)


def _play(now: Resolution, seat: int, move: Move) -> None:
    battle, card = now.battle, now.cards[move.card or ""]
    take_out(now, seat, card.name)
    now.tell(Played(seat, card.name, move.unit, move.point, _use_link(battle, move)))
    if card.deploys and move.point:
        _place(now, seat, card, card.deploys, move.point)
    elif card.attack:
        make_attack(now, seat, move)
    elif aim_of(card) is Aim.NODE and move.point:
        _hack_node(now, seat, card, move.point)
    else:
        target = seat if move.unit is None else move.unit
        if target != seat:
            engage(battle, seat, target)
        apply_effects(now, target, card.effects, Source(seat, card.name, battle.place(seat)))
    battle.cruxes[seat].discards += (card.name,)


def _break(now: Resolution, seat: int, move: Move) -> None:
    roll = now.chance.roll(6)
    now.tell(BreakRolled(seat, roll, roll >= BREAKS_ON))
    if roll >= BREAKS_ON:
        relieve(now, seat, Condition.GRAPPLED)


def _interact(now: Resolution, seat: int, move: Move) -> None:
    interact(now, seat)


def _face(now: Resolution, seat: int, move: Move) -> None:
    if not now.battle.rules.free_turning:
        now.decided()
    elif move.facing:
        now.battle.turnings += 1
        now.tell(Turned(seat, move.facing))


def _react(now: Resolution, seat: int, move: Move) -> None:
    roll = now.chance.roll(6)
    points = REACTION_POINTS.get(roll, 0)
    now.battle.cruxes[seat].reacted = now.battle.round
    now.tell(ReactionRolled(seat, roll, points))
    now.ask(Phase.SPEND, seat, points, now.decided().attacker)


def _pass(now: Resolution, seat: int, move: Move) -> None:
    decision = now.decided()
    if decision.phase is not Phase.LOOT:
        now.tell(ReactionDeclined(seat, decision.points))


_ACTIONS: dict[Verb, Callable[[Resolution, int, Move], object]] = {
    Verb.DEPLOY: _deploy,
    Verb.DELAY: _delay,
    Verb.MOVE: _move,
    Verb.ATTACK: _attack,
    Verb.EQUIP: _equip,
    Verb.SWAP: _equip,
    Verb.PLAY: _play,
    Verb.DISCARD: lambda now, seat, move: discard(now, seat, move.card or ""),
    Verb.BREAK: _break,
    Verb.INTERACT: _interact,
    Verb.END: lambda now, seat, move: now.decided(),
    Verb.FACE: _face,
    Verb.DRAW: _use_nodes,
    Verb.REACT: _react,
    Verb.PASS: _pass,
}
_KEEP_LINKS = (Verb.EQUIP, Verb.DISCARD, Verb.PLAY, Verb.SWAP)
_TURNING = (Verb.DEPLOY, Verb.MOVE, Verb.ATTACK)


def _pay(battle: Battle, move: Move) -> None:
    if points := cost(battle, move):
        *earlier, decision = battle.decisions
        fired = (move.card,) if move.verb is Verb.ATTACK and move.card else ()
        paid = decision._replace(points=decision.points - points, fired=decision.fired + fired)
        # Return Fire in a Crux's own turn uses up the weapon for that turn too.
        if earlier and earlier[0].seat == decision.seat:
            earlier[0] = earlier[0]._replace(fired=earlier[0].fired + fired)
        battle.decisions = (*earlier, paid)


def _turn_model(battle: Battle, seat: int, move: Move) -> None:
    chosen = battle.faced and seat == battle.active
    if battle.rules.free_turning:
        # An attack has already turned it, and a chosen facing outlasts a move.
        turns = move.verb in (Verb.DEPLOY, Verb.MOVE, Verb.END) and not chosen
    else:
        turns = move.verb in _TURNING or (move.verb is Verb.END and not chosen)
    if move.facing or turns:
        battle.cruxes[seat].facing = move.facing or default_facing(battle, seat)
        if seat == battle.active:
            battle.faced = move.facing is not None


def perform(now: Resolution, seat: int, move: Move) -> None:
    battle = now.battle
    _pay(battle, move)
    turning = move.verb is Verb.FACE and battle.rules.free_turning
    if move.verb not in _KEEP_LINKS and not turning:
        battle.links = ()
    _ACTIONS[move.verb](now, seat, move)
    clear_wrecks(now)
    if battle.cruxes[seat].at:
        _turn_model(battle, seat, move)
    if not turning:
        carry_on(now)
