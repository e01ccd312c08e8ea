"""What happened in few words: a line for a turn's recap, a turn's story, and a move's name."""

import re
from collections.abc import Sequence

from cogs.arena import objective_words, words
from cogs.arena.card_names import card_name
from cogs.arena.words import bold_card, compass, who
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, clip, listed
from cogs.language.translation import N_, _, ngettext
from engines.arena import events as ev
from engines.arena.cards import SLOTS
from engines.arena.moves import ALL, Verb, point_name
from engines.arena.state import FIRST_DEVICE, Condition
from engines.arena.terrain import Facing
from engines.events import Event

_AILMENTS = {
    Condition.STUNNED: N_("{player} is stunned."),
    Condition.GRAPPLED: N_("{player} is grappled."),
    Condition.BURNING: N_("{player} is burning."),
}
_MOVES = {
    Verb.DEPLOY: N_("Deploy at {target}"),
    Verb.DELAY: N_("Wait a round"),
    Verb.MOVE: N_("Move to {target}"),
    Verb.ATTACK: N_("Fire {card} at {target}"),
    Verb.EQUIP: N_("Equip {card}"),
    Verb.SWAP: N_("Swap in {card}"),
    Verb.PLAY: N_("Play {card}"),
    Verb.DISCARD: N_("Discard {card}"),
    Verb.BREAK: N_("Break free"),
    Verb.INTERACT: N_("Interact"),
    Verb.END: N_("End turn"),
    Verb.FACE: N_("Face {way}"),
    Verb.DRAW: N_("Use the node"),
    Verb.REACT: N_("Roll to react"),
    Verb.PASS: N_("Pass"),
}
_TARGET = re.compile(r"(?:^| )(?:p([1-6])|d(\d+)|(\d+,\d+))(?: face \w+)?$")
_SLOT = re.compile(f" (?:{'|'.join(SLOTS)})$")


def name_move(notation: str, names: Names) -> str:
    word, _space, rest = notation.partition(" ")
    verb, target = Verb(word), ""
    if verb is Verb.EQUIP and rest == ALL:
        return _("Equip all that fit")
    if verb in (Verb.EQUIP, Verb.SWAP):
        rest = _SLOT.sub("", rest)
    elif verb is not Verb.DISCARD and (aim := _TARGET.search(rest)):
        rest, (seat, device, point) = rest[: aim.start()], aim.groups()
        target = point or who(
            int(seat) - 1 if seat else FIRST_DEVICE + int(device) - 1, names.plain
        )
    way = compass(Facing(rest)) if verb is Verb.FACE else ""
    name = N_("Play {card} on {target}") if verb is Verb.PLAY and target else _MOVES[verb]
    return clip(_(name).format(card=rest and card_name(rest), target=target, way=way), 100)


def _attacked(event: ev.Attacked, names: Names) -> str:
    target = point_name(event.point) if event.unit is None else who(event.unit, names)
    if event.turret is not None:
        line = N_("{player}'s {card} fires at {target}.")
    elif event.return_fire:
        line = N_("{player} returns fire with {card}.")
    else:
        line = N_("{player} attacks {target} with {card}.")
    return "🎯 " + _(line).format(
        player=names[event.seat], card=bold_card(event.card), target=target
    )


def _shields_lost(player: str, shields: int) -> str:
    return ngettext(
        "{player} loses {shields} Shield.", "{player} loses {shields} Shields.", shields
    ).format(player=player, shields=shields)


def _damaged(event: ev.Damaged, names: Names) -> str:
    player, shields, health = who(event.unit, names), event.shields_lost, event.health_lost
    if shields and health:
        return _("{player} loses {shields} Shields and **{health} Health**.").format(
            player=player, shields=shields, health=health
        )
    if health:
        return _("{player} loses **{health} Health**.").format(player=player, health=health)
    if shields:
        return _shields_lost(player, shields)
    return _("{player} takes no damage.").format(player=player)


def _fighting(event: Event, names: Names) -> str | None:
    match event:
        case ev.Attacked():
            return _attacked(event, names)
        case ev.Struck(_, odds, _, 0):
            return _("Every die misses {target}.").format(target=who(odds.unit, names))
        case ev.Damaged():
            return "💥 " + _damaged(event, names)
        case ev.Shoved(seat, start, end, pulled) if start != end:
            line = N_("{player} is pulled in.") if pulled else N_("{player} is pushed back.")
            return _(line).format(player=names[seat])
        case ev.Drained(seat, shields) if shields:
            return _shields_lost(names[seat], shields)
        case ev.StatusGained(seat, condition) if condition in _AILMENTS:
            return _(_AILMENTS[condition]).format(player=names[seat])
        case ev.ReactionRolled(seat, roll, points):
            line = N_("{player} rolls {roll} and reacts.")
            line = line if points else N_("{player} rolls {roll} and cannot react.")
            return "🎲 " + _(line).format(player=names[seat], roll=roll)
        case ev.ReactionDeclined(seat, 0):
            return _("{player} does not react.").format(player=names[seat])
        case ev.BreakRolled(seat, roll, freed):
            line = N_("{player} rolls {roll} and breaks free.")
            line = line if freed else N_("{player} rolls {roll} and stays grappled.")
            return "🎲 " + _(line).format(player=names[seat], roll=roll)
        case ev.FailureRolled(seat, _, failure):
            return "⚠️ " + _("{player} rolls for failure: **{outcome}**.").format(
                player=names[seat], outcome=_(words.FAILURE_NAMES[failure])
            )
        case ev.Destroyed(seat):
            return "☠️ " + _("**{player} is destroyed.**").format(player=names[seat])
    return None


def brief(event: Event, names: Names) -> str | None:
    """Moves, dice and what is left of each Crux are in the picture."""
    match event:
        case ev.CardsSeen(_, cards) if len(cards) > 2:
            return "🃏 " + ngettext(
                "You drew {count} card.", "You drew {count} cards.", len(cards)
            ).format(count=len(cards))
        case ev.CardsSeen(_, cards) if cards:
            return "🃏 " + _("You drew {cards}.").format(cards=listed(map(bold_card, cards)))
        case ev.Drew(seat, 0):
            return _("{player} has no card left to draw.").format(player=names[seat])
        case ev.Equipped(seat, card):
            return "🔧 " + _("{player} equips {card}.").format(
                player=names[seat], card=bold_card(card)
            )
        case ev.Played(seat, card):
            return "✨ " + _("{player} plays {card}.").format(
                player=names[seat], card=bold_card(card)
            )
        case ev.DeviceRemoved(seat, _, card, ev.Fate.TRIGGERED):
            return _("{player}'s {card} goes off.").format(player=names[seat], card=bold_card(card))
        case ev.DeviceRemoved(seat, _, card, ev.Fate.DESTROYED):
            return _("{player}'s {card} is destroyed.").format(
                player=names[seat], card=bold_card(card)
            )
        case ev.TurnLost(seat):
            return _("{player} is stunned, and loses the turn.").format(player=names[seat])
        case ev.Delayed(seat):
            return _("{player} waits to deploy.").format(player=names[seat])
        case ev.TimeCalled(number):
            return "⏰ " + _("Time is up. Round {number} is the last.").format(number=number)
        case ev.GameEnded(ending):
            return "🏁 " + _(words.ENDINGS[ending])
    return objective_words.told(event, names) or _fighting(event, names)


def _unpictured(event: Event, names: Names) -> str | None:
    """What a story adds to the recap's lines, since it has no picture."""
    match event:
        case ev.TurnBegan(seat):
            return f"{SEAT_MARKS[seat]} " + _("**{player}'s turn**").format(player=names[seat])
        case ev.Attacked() if event.dice:
            # Joined so that a phone keeps the dice on one line.
            return f"{_attacked(event, names)} 🎲\xa0" + "\xa0".join(map(str, event.dice))
        case ev.Deployed(seat, at):
            line = N_("{player} deploys at {point}.")
            return "📍 " + _(line).format(player=names[seat], point=point_name(at))
        case ev.Moved(seat, _, end, _, evasive):
            line = (
                N_("{player} evades to {point}.") if evasive else N_("{player} moves to {point}.")
            )
            return "🏃 " + _(line).format(player=names[seat], point=point_name(end))
        case ev.Jumped(seat, _, end):
            return _("{player} jumps to {point}.").format(player=names[seat], point=point_name(end))
        case ev.Drew(seat, count) if count:
            return "🃏 " + ngettext(
                "{player} draws {count} card.", "{player} draws {count} cards.", count
            ).format(player=names[seat], count=count)
    return None


def story_lines(events: Sequence[Event], names: Names) -> list[str]:
    told = (
        _unpictured(event, names) or brief(event, names)
        for event in events
        if not isinstance(event, ev.ReactionDeclined)
    )
    return list(filter(None, told))
