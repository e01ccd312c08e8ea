"""What a move does, for a hint, a review or a lesson."""

from collections.abc import Iterator

from cogs.arena import card_text, objective_words
from cogs.arena.adjusting import Placement
from cogs.arena.words import bold_card, compass, face_needed, plain_card, who
from cogs.language.text import Names, escape, labelled, listed
from cogs.language.translation import N_, _
from engines.arena import danger, objectives
from engines.arena.aiming import Preview, preview, side_of
from engines.arena.events import Cover
from engines.arena.facing import final_facing
from engines.arena.loadout import fittings
from engines.arena.movement import nodes_touched
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Phase, View
from engines.arena.suggestions import can_touch
from engines.arena.terrain import in_rear_arc

_PLAINLY = {
    Verb.DELAY: N_("You see where the others land first, and they get to the nodes first."),
    Verb.BREAK: N_("If the roll frees you, you can move again."),
    Verb.DRAW: N_("You draw two cards without moving."),
    Verb.REACT: N_("A 4 or 5 buys a move or a shot back, and a 6 buys two."),
}
_PASSING = {
    Phase.REACT: N_("You keep this round's reaction roll for another attack."),
    Phase.SPEND: N_("You stay where you are, and hold your fire."),
    Phase.LOOT: N_("You keep your cards as they are."),
}


def of(view: View, move: Move, names: Names) -> Iterator[str]:
    battle, seat, hand = view.battle, view.seat, view.hand
    assert seat is not None and hand is not None
    pack = pack_of(battle)
    card = pack.cards[move.card] if move.card else None
    if move.verb in (Verb.DEPLOY, Verb.MOVE):
        yield from _arrival(Placement(battle, seat, hand, move), names)
    elif card and card.attack and not card.deploys and move.verb in (Verb.ATTACK, Verb.PLAY):
        yield from _shot(battle, seat, preview(battle, seat, move), names)
    elif card and move.verb is Verb.DISCARD:
        line = N_("You make room in your inventory, and do without {card} until a reshuffle.")
        yield _(line).format(card=bold_card(card.name))
    elif card:
        yield labelled(bold_card(card.name), card_text.does(card, escape))
    elif move.verb is Verb.EQUIP:
        cards = listed(
            plain_card(name) for name, _slot in fittings(pack, battle.cruxes[seat], hand)
        )
        yield _("You equip {cards} for free.").format(cards=cards)
    elif move.verb is Verb.INTERACT:
        thing = objectives.name_of(objectives.in_contact(battle, seat))
        yield _("You take control of {name}.").format(name=objective_words.named(thing))
    elif move.verb is Verb.PASS:
        yield _(_PASSING[battle.decision.phase])
    elif move.verb in _PLAINLY:
        yield _(_PLAINLY[move.verb])
    else:
        yield from _standing(battle, seat, move, names)


def _shot(battle: Battle, seat: int, shot: Preview, names: Names) -> Iterator[str]:
    for odds, mean in sorted(zip(shot.odds, shot.expected, strict=True), key=lambda o: -o[1]):
        line = N_("It hits {target} for about **{damage}**, each die needing {roll}.")
        if side_of(battle, odds.unit) == battle.cruxes[seat].side:
            line = N_("It hits {target}, on your own side, for about **{damage}**.")
        elif odds.rear:
            line = N_("It hits {target} from behind, for about **{damage}**.")
        yield _(line).format(
            target=who(odds.unit, names), damage=round(mean), roll=face_needed(odds)
        )
        if odds.cover is Cover.PARTIAL:
            yield _("Cover halves the damage.")


def _arrival(placement: Placement, names: Names) -> Iterator[str]:
    battle, seat, after = placement.battle, placement.seat, placement.after
    if placement.mines:
        yield _("You would set off a mine.")
    for zone in objectives.zones_held(after, seat, after.place(seat)):
        name = objective_words.named(zone.name)
        if battle.locked:
            yield _("You wait there for {name} to open.").format(name=name)
        else:
            yield _("You hold {name} there.").format(name=name)
    if placement.way and nodes_touched(battle, after.place(seat)):
        yield _("You touch a node there, and draw cards.")
    elif placement.move.verb is Verb.DEPLOY and any(
        battle.awake(node) and can_touch(after, seat, at)
        for node, at in enumerate(battle.map.nodes)
    ):
        yield _("A node is one move away.")
    if placement.best_shot:
        mean, weapon, target = placement.best_shot
        line = N_("You could then hit {player} for about **{damage}** with {card}.")
        yield _(line).format(player=names[target], damage=round(mean), card=bold_card(weapon))
    yield _danger(after, seat, names)


def _danger(battle: Battle, seat: int, names: Names) -> str:
    if threats := danger.threats(battle, seat):
        return _("There you could take about **{damage}** from {players}.").format(
            players=listed(who(threat.unit, names) for threat in threats),
            damage=round(sum(threat.damage for threat in threats)),
        )
    return _("Nobody can hit you there from where they stand.")


def _standing(battle: Battle, seat: int, move: Move, names: Names) -> Iterator[str]:
    """For turning, and ending the turn."""
    if move.facing:
        at = battle.place(seat)
        behind = [
            c.seat for c, there in battle.enemies(seat) if in_rear_arc(at, move.facing, there)
        ]
        line = N_("Facing {way} turns your back on {players}.")
        line = line if behind else N_("Facing {way} leaves nobody behind you.")
        yield _(line).format(way=compass(move.facing), players=names.listed(behind))
    elif battle.decision.points:
        yield _("You leave {count} AP unspent.").format(count=battle.decision.points)
    after = battle.copy()
    after.cruxes[seat].facing = move.facing or final_facing(battle)
    yield _danger(after, seat, names)
