"""A place that has been picked and not yet confirmed: what it would mean, and arrows to move it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from math import dist

from cogs.arena import card_text, previews
from cogs.arena.words import bold_card, fitted, inches, plain_card
from cogs.language.text import Names, escape, listed
from cogs.language.translation import N_, _
from cogs.presenter import ROOM_FOR_PROMPT, Adjustment, Nudge
from engines.arena import danger, placing
from engines.arena.aiming import preview
from engines.arena.legality import cost, shots_left
from engines.arena.movement import jump_from, mines_on, nodes_touched, route
from engines.arena.moves import Move, Verb, point_name
from engines.arena.pack import pack_of
from engines.arena.paths import Route
from engines.arena.profile import profile
from engines.arena.state import Battle, Condition, Device, Hand, Phase
from engines.arena.terrain import Facing, Point, gap
from engines.contract import Parts

_ARROWS = {Facing.W: "←", Facing.N: "↑", Facing.S: "↓", Facing.E: "→"}
_STRIDES = (1, 3)
_CONFIRM = {
    Verb.DEPLOY: N_("Deploy here"),
    Verb.MOVE: N_("Move here"),
    Verb.ATTACK: N_("Fire"),
    Verb.PLAY: N_("Play it here"),
}


class Placement:
    """The facts of one legal move with a point, which its words and its picture share."""

    def __init__(self, battle: Battle, seat: int, hand: Hand, move: Move) -> None:
        self.battle, self.seat, self.hand, self.move = battle, seat, hand, move
        self.point = placing.point_of(battle, move) or (0, 0)
        self.travels = move.verb in (Verb.DEPLOY, Verb.MOVE)

    @cached_property
    def places(self) -> frozenset[Point]:
        return placing.places(self.battle, self.seat, self.hand, self.move)

    @cached_property
    def way(self) -> Route | None:
        return route(self.battle, self.seat, self.point) if self.move.verb is Verb.MOVE else None

    @cached_property
    def after(self) -> Battle:
        """With the Crux where it would stand."""
        if not self.travels:
            return self.battle
        return danger.standing_at(self.battle, self.seat, self.hand, self.move)

    @cached_property
    def threats(self) -> list[danger.Threat]:
        return danger.threats(self.after, self.seat, moving=True) if self.travels else []

    @cached_property
    def mines(self) -> list[Device]:
        passed = self.way.path if self.way and self.battle.rules.mines_watch_paths else ()
        ways = filter(None, (passed, (self.after.place(self.seat),)))
        return list({m: None for way in ways for m in mines_on(self.battle, self.seat, way)})

    @cached_property
    def best_shot(self) -> tuple[float, str, int] | None:
        """The mean damage, weapon and target of the best attack that could follow the move."""
        battle, seat, decision = self.battle, self.seat, self.battle.decision
        if decision.points <= cost(battle, self.move) or battle.cruxes[seat].has(Condition.JAMMED):
            return None
        found = [
            (mean, weapon, crux.seat)
            for crux, _at in battle.enemies(seat)
            if decision.phase is Phase.ACT or crux.seat == decision.attacker
            for mean, weapon in danger.shots(self.after, seat, crux.seat)
            if shots_left(battle, seat, weapon)
        ]
        return max(found, default=None)


def arrows(placement: Placement) -> list[list[Nudge]]:
    def parts_at(point: Point) -> Parts:
        return placing.parts_for(placement.battle, placing.moved_to(placement.move, point))

    return arrows_among(placement.places, placement.point, parts_at)


def arrows_among(
    legal: Collection[Point], at: Point, parts_at: Callable[[Point], Parts]
) -> list[list[Nudge]]:
    """A row for each stride. An arrow that leads nowhere keeps its place, and is disabled."""

    def arrow(way: Facing, stride: int) -> Nudge:
        point = placing.nudged(legal, at, way, stride)
        return Nudge(f"{_ARROWS[way]} {inches(stride)}", parts_at(point) if point else None)

    return [[arrow(way, stride) for way in _ARROWS] for stride in _STRIDES]


def _threat(battle: Battle, threat: danger.Threat, names: Names) -> str:
    device, damage = battle.device(threat.unit), round(threat.damage)
    if device:
        line = N_("{player}'s {cards} would hit you for about **{damage}**.")
    elif threat.moves:
        line = N_("{player} could move, then hit you for about **{damage}** with {cards}.")
    else:
        line = N_("{player} could hit you for about **{damage}** with {cards}.")
    player, cards = (
        names[device.owner if device else threat.unit],
        listed(map(bold_card, threat.weapons)),
    )
    return "⚠️ " + _(line).format(player=player, damage=damage, cards=cards)


def _arrival(placement: Placement, names: Names) -> Iterator[str]:
    battle, seat, point = placement.battle, placement.seat, point_name(placement.point)
    if way := placement.way:
        yield _("**Move to {point}?** It takes {cost} of your {movement}.").format(
            point=point, cost=inches(way.cost), movement=inches(profile(battle, seat).movement)
        )
        if twin := jump_from(battle, seat, placement.point):
            yield _("The gate takes you to {point}.").format(point=point_name(twin))
    else:
        yield _("**Deploy at {point}?**").format(point=point)
    for mine in placement.mines:
        line = N_("You would set off {player}'s {card}.")
        yield "💥 " + _(line).format(player=names[mine.owner], card=bold_card(mine.card))
    if way and nodes_touched(battle, placement.after.place(seat)):
        yield "🃏 " + _("You touch a node there, and draw cards.")
    if placement.best_shot:
        mean, weapon, target = placement.best_shot
        line = N_("You could then hit {player} for about **{damage}** with {card}.")
        yield "🎯 " + _(line).format(
            player=names[target], damage=round(mean), card=bold_card(weapon)
        )
    if battle.enemies(seat) and all(threat.moves for threat in placement.threats):
        yield "🛡️ " + _("Nobody can hit you there from where they stand.")
    yield from (_threat(battle, threat, names) for threat in placement.threats)


def _bends(way: Route | None) -> Sequence[str]:
    """Where the way turns, less the small bends that round one corner."""
    kept = list(way.path[:1]) if way else []
    for spot in way.path[1:-1] if way else ():
        kept += [spot] * (dist(spot, kept[-1]) >= 1.5 or len(kept) == 1)
    points = "; ".join(point_name((round(x), round(y))) for x, y in kept[1:6])
    return [_("The way passes {points}.").format(points=points)] if points else []


def _text(placement: Placement, names: Names) -> str:
    battle, seat, move = placement.battle, placement.seat, placement.move
    if placement.travels:
        return fitted(list(_arrival(placement, names)), ROOM_FOR_PROMPT - 100)
    card = pack_of(battle).cards[move.card or ""]
    if card.attack and not card.deploys:
        return previews.in_full(battle, seat, preview(battle, seat, move), names)
    asked = _("**Play {card} at {point}?** That is {distance} away.").format(
        card=plain_card(card.name),
        point=point_name(placement.point),
        distance=inches(gap(battle.place(seat), placement.point)),
    )
    return f"{asked}\n{card_text.does(card, escape)}"


def adjustment(placement: Placement, names: Names) -> Adjustment | None:
    """None for a move that takes no point."""
    if not placement.places:
        return None
    label = _(_CONFIRM[placement.move.verb])
    return Adjustment(_text(placement, names), label, arrows(placement), _bends(placement.way))
