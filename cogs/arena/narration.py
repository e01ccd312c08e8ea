"""What happened, a line for each event, and one summary for each turn."""

from collections.abc import Sequence

from cogs.arena import card_text, objective_words
from cogs.arena.previews import roll_needed
from cogs.arena.recap import story_lines
from cogs.arena.words import (
    ENDINGS,
    SHELTERS,
    bold_card,
    compass,
    fitted,
    inches,
    plain_card,
    slot_name,
    who,
)
from cogs.language.text import Names, listed, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import ROOM_FOR_STORY, Story
from engines.arena import events as ev
from engines.arena.cards import DeviceKind
from engines.arena.events import Cause, Cover, Failure, Fate
from engines.arena.moves import point_name
from engines.arena.state import Condition
from engines.events import Event

FAILURES = {
    Failure.STABILIZED: N_("it stabilizes, and rolls no more until it loses Health"),
    Failure.UNSTABLE: N_("it holds together"),
    Failure.PARALYSIS: N_("paralysis, so it cannot move this turn"),
    Failure.WEAPON_JAM: N_("its weapons jam for this turn"),
    Failure.POWER_DRAIN: N_("a power drain costs it 1 AP"),
    Failure.INTERNAL_DAMAGE: N_("internal damage"),
    Failure.MELTDOWN: N_("**meltdown**"),
}
_CAUSES = {
    Cause.ATTACK: N_("{damage} rolled"),
    Cause.CARD: N_("{damage} from {card}"),
    Cause.BURN: N_("{damage} from burning"),
    Cause.FALL: N_("{damage} from the fall"),
    Cause.COLLISION: N_("{damage} from the collision"),
    Cause.INTERNAL: N_("{damage} internal damage"),
    Cause.MELTDOWN: N_("{damage} from the meltdown"),
}
_ENDED = {
    Condition.GRAPPLED: N_("{player} is no longer grappled."),
    Condition.STUNNED: N_("{player} is no longer stunned."),
    Condition.BURNING: N_("{player} is no longer burning."),
    Condition.MODIFIED: N_("{player} is no longer under {card}."),
    Condition.PARALYSED: N_("{player} is no longer paralysed."),
    Condition.JAMMED: N_("{player} is no longer jammed."),
}
_FATES = {
    Fate.TRIGGERED: N_("{player}'s {card} goes off."),
    Fate.DESTROYED: N_("{player}'s {card} is destroyed."),
    Fate.EXPIRED: N_("{player}'s {card} is gone."),
}
_PLACED = {
    DeviceKind.MINE: N_("{player}'s mine is {device}."),
    DeviceKind.TURRET: N_("{player}'s turret is {device}."),
    DeviceKind.SMOKE: N_("{player}'s smoke is {device}."),
}
# By whether it was pulled, and whether it moved.
_SHOVES = {
    (False, True): N_("{player} is pushed to {point}."),
    (False, False): N_("{player} is pushed but stays put."),
    (True, True): N_("{player} is pulled to {point}."),
    (True, False): N_("{player} is pulled but stays put."),
}


def _attacked(event: ev.Attacked, names: Names) -> str:
    target = point_name(event.point) if event.unit is None else who(event.unit, names)
    if event.turret is not None:
        line = N_("{player}'s {card} fires at {target}: {dice}")
    elif event.return_fire:
        line = N_("{player} returns fire on {target} with {card}: {dice}")
    else:
        line = N_("{player} attacks {target} with {card}: {dice}")
    faces = " ".join(map(str, event.dice))
    dice = f"🎲 **{faces}**" if faces else _("a Rear Strike, no roll")
    player, card = names[event.seat], bold_card(event.card)
    return "🎯 " + _(line).format(player=player, card=card, target=target, dice=dice)


def _struck(event: ev.Struck, names: Names) -> str:
    odds = event.odds
    terms = [_("Against {target}").format(target=who(odds.unit, names))]
    if not odds.automatic:
        terms.append(_("needing {roll}").format(roll=roll_needed(odds)))
    if event.hits and odds.shelter and odds.cover is Cover.PARTIAL:
        terms.append(_("in the cover of {shelter}").format(shelter=_(SHELTERS[odds.shelter])))
    hits, criticals = event.hits, event.criticals
    outcome = [ngettext("**{count} hit**", "**{count} hits**", hits).format(count=hits)]
    if criticals and odds.rear:
        outcome.append(
            ngettext(
                "{count} critical from behind", "{count} critical from behind", criticals
            ).format(count=criticals)
        )
    elif criticals:
        outcome.append(
            ngettext("{count} critical", "{count} critical", criticals).format(count=criticals)
        )
    landed = " + ".join(str(damage) for damage in event.damages if damage) or "0"
    outcome.append(_("for {damage}").format(damage=landed))
    result = ", ".join(outcome) if hits else _("**no hits**")
    return "↳ " + _("{terms}: {result}.").format(terms=", ".join(terms), result=result)


def _damaged(event: ev.Damaged, names: Names) -> str:
    steps = [_(_CAUSES[event.cause]).format(damage=event.rolled, card=plain_card(event.card))]
    if event.after_cover != event.rolled:
        steps.append(_("{damage} after cover").format(damage=event.after_cover))
    if event.immune:
        steps.append(_(card_text.IMMUNITIES[event.damage_type]))
    elif event.armor:
        steps.append(
            _("{damage} after Armor {armor}").format(damage=event.after_armor, armor=event.armor)
        )
    losses = [
        _(loss).format(lost=lost, left=left)
        for loss, lost, left in (
            (N_("Shields −{lost} ({left} left)"), event.shields_lost, event.shields),
            (N_("**Health −{lost}** ({left} left)"), event.health_lost, event.health),
        )
        if lost
    ]
    steps.append(", ".join(losses) or _("no damage"))
    terms, result = who(event.unit, names), " → ".join(steps)
    return "💥 " + _("{terms}: {result}.").format(terms=terms, result=result)


def _shoved(event: ev.Shoved, names: Names) -> str:
    line = _SHOVES[event.pulled, event.end != event.start]
    return sentences(
        _(line).format(player=names[event.seat], point=point_name(event.end)),
        _("The Crux falls {height}.").format(height=inches(event.fell)) if event.fell else "",
        _("The Crux hits terrain.") if event.collided else "",
    )


def _node(event: ev.NodeChanged, names: Names) -> str:
    line = N_("{player} activates the node at {point}, which sleeps until round {round}.")
    if event.card:
        line = N_("{card} has the node at {point} awake from round {round}.")
    card, point = plain_card(event.card), point_name(event.at)
    return _(line).format(player=names[event.seat], card=card, point=point, round=event.wakes)


def _linked(told: str, linked: bool) -> str:
    return sentences(told, _("A Link makes it free.") if linked else "")


def _equipped(event: ev.Equipped, names: Names) -> str:
    line = N_("{player} equips {card} ({slot}).")
    if event.replaced:
        line = N_("{player} equips {card} ({slot}) in place of {old}.")
    card, slot, old = bold_card(event.card), slot_name(event.slot), plain_card(event.replaced)
    told = _(line).format(player=names[event.seat], card=card, slot=slot, old=old)
    return "🔧 " + _linked(told, event.linked)


def _played(event: ev.Played, names: Names) -> str:
    line, target = N_("{player} plays {card}."), ""
    if event.unit is not None:
        line, target = N_("{player} plays {card} on {target}."), who(event.unit, names)
    elif event.point:
        line, target = N_("{player} plays {card} at {target}."), point_name(event.point)
    told = _(line).format(player=names[event.seat], card=bold_card(event.card), target=target)
    return "✨ " + _linked(told, event.linked)


def _restored(event: ev.Restored, names: Names) -> str:
    gains = [_("{health} Health").format(health=event.health)] * bool(event.health)
    gains += [_("{shields} Shields").format(shields=event.shields)] * bool(event.shields)
    if event.card:
        line = N_("{player} gains {gains} from {card}.")
    elif event.health:
        line = N_("{player} gains {gains} from a Repair Station.")
    else:
        line = N_("{player} gains {gains} from a Shield Generator.")
    # A zone that restores Shields is named in a card's place.
    card = plain_card(event.card and objective_words.plain(event.card))
    return _(line).format(player=names[event.seat], gains=listed(gains), card=card)


def _afflicted(event: ev.StatusGained, player: str) -> str:
    count = event.turns or 0
    match event.condition:
        case Condition.GRAPPLED:
            line = N_("{player} is **grappled**, and cannot move until they break free.")
            return _(line).format(player=player)
        case Condition.STUNNED:
            return ngettext(
                "{player} is **stunned** for {count} turn, and cannot act or react.",
                "{player} is **stunned** for {count} turns, and cannot act or react.",
                count,
            ).format(player=player, count=count)
        case Condition.BURNING:
            return ngettext(
                "{player} is **burning** for {count} turn.",
                "{player} is **burning** for {count} turns.",
                count,
            ).format(player=player, count=count)
    return ngettext(
        "{player} is **under {card}** for {count} turn.",
        "{player} is **under {card}** for {count} turns.",
        count,
    ).format(player=player, card=plain_card(event.card), count=count)


def _order(event: ev.OrderRolled, names: Names) -> str:
    seats = (
        _("{player} ({crux}, rolled {rolls})").format(
            player=names[seat],
            crux=plain_card(event.cruxes[seat]),
            rolls=" → ".join(map(str, event.rolls[seat])),
        )
        for seat in event.order
    )
    return "🎲 " + _("The D20s set the turn order: {players}.").format(players=", ".join(seats))


def _rolling(event: Event, names: Names) -> str | None:
    match event:
        case ev.BreakRolled(seat, roll, freed):
            line = N_("{player} rolls {roll} to break free, and does.")
            line = line if freed else N_("{player} rolls {roll} to break free, and fails.")
            return "🎲 " + _(line).format(player=names[seat], roll=roll)
        case ev.FailureRolled(seat, roll, failure):
            return "⚠️ " + _("{player}'s failing Crux rolls {roll} on a D20: {outcome}.").format(
                player=names[seat], roll=roll, outcome=_(FAILURES[failure])
            )
        case ev.ReactionRolled(seat, roll, 0):
            line = N_("{player} rolls {roll} to react: no reaction.")
            return "🎲 " + _(line).format(player=names[seat], roll=roll)
        case ev.ReactionRolled(seat, roll, points):
            return "🎲 " + ngettext(
                "{player} rolls {roll} to react: {count} Reaction Point.",
                "{player} rolls {roll} to react: {count} Reaction Points.",
                points,
            ).format(player=names[seat], roll=roll, count=points)
        case ev.ReactionDeclined(seat, 0):
            return _("{player} does not react.").format(player=names[seat])
        case ev.ReactionDeclined(seat, points):
            return ngettext(
                "{player} leaves {count} Reaction Point unspent.",
                "{player} leaves {count} Reaction Points unspent.",
                points,
            ).format(player=names[seat], count=points)
    return None


def _fighting(event: Event, names: Names) -> str | None:
    match event:
        case ev.Attacked():
            return _attacked(event, names)
        case ev.Struck():
            return _struck(event, names)
        case ev.Damaged():
            return _damaged(event, names)
        case ev.Shoved():
            return _shoved(event, names)
        case ev.Restored():
            return _restored(event, names)
        case ev.Drained(seat, shields, card):
            line = N_("{card} drains {shields} of {player}'s Shields.")
            return _(line).format(card=plain_card(card), shields=shields, player=names[seat])
        case ev.StatusGained(seat):
            return _afflicted(event, names[seat])
        case ev.StatusEnded(seat, condition, card):
            return _(_ENDED[condition]).format(player=names[seat], card=plain_card(card))
        case ev.Destroyed(seat, by):
            line = N_("**{player} is destroyed** by {killer}.")
            line = N_("**{player} is destroyed**.") if by in (None, seat) else line
            return "☠️ " + _(line).format(player=names[seat], killer=names[by or 0])
    return _rolling(event, names)


def _drew(event: ev.Drew, player: str) -> str:
    count = event.count
    if not count:
        return _("{player} has no card left to draw.").format(player=player)
    if event.reshuffled:
        return ngettext(
            "{player} reshuffles their discards and draws {count} card.",
            "{player} reshuffles their discards and draws {count} cards.",
            count,
        ).format(player=player, count=count)
    return ngettext("{player} draws {count} card.", "{player} draws {count} cards.", count).format(
        player=player, count=count
    )


def _handling_cards(event: Event, names: Names) -> str | None:
    match event:
        case ev.NodeChanged():
            return _node(event, names)
        case ev.Drew(seat):
            return _drew(event, names[seat])
        case ev.CardsSeen(cards=cards):
            return "🃏 " + _("You drew {cards}.").format(cards=listed(map(bold_card, cards)))
        case ev.Equipped():
            return _equipped(event, names)
        case ev.Discarded(seat, card):
            return _("{player} discards {card}.").format(player=names[seat], card=plain_card(card))
        case ev.Played():
            return _played(event, names)
        case ev.GainedActions(seat, points):
            return _("{player} gains {count} AP.").format(player=names[seat], count=points)
        case ev.DevicePlaced(seat, unit, kind):
            return _(_PLACED[kind]).format(player=names[seat], device=who(unit, names))
        case ev.DeviceRemoved(seat, card=card, fate=fate):
            return _(_FATES[fate]).format(player=names[seat], card=plain_card(card))
    return None


def _taking_turns(event: Event, names: Names) -> str | None:
    match event:
        case ev.OrderRolled():
            return _order(event, names)
        case ev.TurnBegan(seat, number):
            line = N_("__Round {number}: {player}'s turn__")
            return _(line).format(number=number, player=names[seat])
        case ev.TurnLost(seat):
            return _("{player} is stunned, and loses the turn.").format(player=names[seat])
        case ev.Delayed(seat):
            return _("{player} waits to deploy.").format(player=names[seat])
        case ev.Deployed(seat, at, edge, card):
            line = N_("{player} deploys at {point}, on the {edge} edge with {card}.")
            line = line if card else N_("{player} deploys at {point}, on the {edge} edge.")
            point, way = point_name(at), compass(edge)
            return "📍 " + _(line).format(
                player=names[seat], point=point, edge=way, card=bold_card(card or "")
            )
        case ev.Moved(seat, end=end, cost=cost, evasive=evasive):
            line = N_("{player} evades {inches} to {point}.")
            line = line if evasive else N_("{player} moves {inches} to {point}.")
            point = point_name(end)
            return "🏃 " + _(line).format(player=names[seat], inches=inches(cost), point=point)
        case ev.Turned(seat, facing):
            return _("{player} faces {way}.").format(player=names[seat], way=compass(facing))
        case ev.Jumped(seat, end=end):
            line = N_("{player} jumps through the gate to {point}.")
            return _(line).format(player=names[seat], point=point_name(end))
        case ev.TimeCalled(number):
            return "⏰ " + _("Time is up. Round {number} is the last.").format(number=number)
        case ev.GameEnded(ending):
            return "🏁 " + _(ENDINGS[ending])
    return objective_words.told(event, names)


def tell(event: Event, names: Names) -> str | None:
    return _fighting(event, names) or _handling_cards(event, names) or _taking_turns(event, names)


def concerns(event: Event, seat: int) -> bool:
    match event:
        # Its own attack too, or the Return Fire would be told before it.
        case ev.Attacked() | ev.Played():
            return seat in (event.unit, event.seat)
        case ev.Damaged():
            return event.unit == seat
        case ev.Struck():
            return event.odds.unit == seat
        case ev.Shoved() | ev.Drained() | ev.StatusGained() | ev.FailureRolled() | ev.TurnLost():
            return event.seat == seat
        case ev.Destroyed() | ev.CardsSeen():
            return event.seat == seat
    return False


def story(events: Sequence[Event], names: Names) -> Story | None:
    end = events[-1]
    if not isinstance(end, ev.TurnEnded):
        return None
    text = fitted(story_lines(events, names), ROOM_FOR_STORY - 20, _("The **Log** has the rest."))
    return Story(_("Round {number}").format(number=end.round), text)
