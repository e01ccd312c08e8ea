"""What happened, a line for each event, and one summary for each turn."""

from collections.abc import Sequence

from cogs.arena import objective_words
from cogs.arena.previews import roll_needed
from cogs.arena.recap import story_lines
from cogs.arena.words import COMPASS, ENDINGS, SHELTERS, bold, fitted, inches, slot_name, who
from cogs.language.text import Names, counted, escape, listed
from cogs.language.translation import _
from cogs.presenter import ROOM_FOR_STORY, Story
from engines.arena import events as ev
from engines.arena.events import Cause, Cover, Failure, Fate
from engines.arena.moves import point_name
from engines.arena.state import Condition
from engines.events import Event

FAILURES = {
    Failure.STABILIZED: "it stabilizes, and rolls no more until it loses Health",
    Failure.UNSTABLE: "it holds together",
    Failure.PARALYSIS: "paralysis, so it cannot move this turn",
    Failure.WEAPON_JAM: "its weapons jam for this turn",
    Failure.POWER_DRAIN: "a power drain costs it 1 AP",
    Failure.INTERNAL_DAMAGE: "internal damage",
    Failure.MELTDOWN: "**meltdown**",
}
_CAUSES = {
    Cause.ATTACK: "rolled",
    Cause.CARD: "from {card}",
    Cause.BURN: "from burning",
    Cause.FALL: "from the fall",
    Cause.COLLISION: "from the collision",
    Cause.INTERNAL: "internal damage",
    Cause.MELTDOWN: "from the meltdown",
}
_HINDRANCES = {
    Condition.GRAPPLED: ", and cannot move until they break free",
    Condition.STUNNED: ", and cannot act or react",
}
_FATES = {Fate.TRIGGERED: "goes off", Fate.DESTROYED: "is destroyed", Fate.EXPIRED: "is gone"}


def _attacked(event: ev.Attacked, names: Names) -> str:
    target = point_name(event.point) if event.unit is None else who(event.unit, names)
    attacker, weapon = names[event.seat], bold(event.card)
    if event.turret is not None:
        action = f"{attacker}'s {weapon} fires at {target}"
    else:
        action = f"{attacker} {'returns fire on' if event.return_fire else 'attacks'} {target}"
        action += f" with {weapon}"
    dice = f"🎲 **{' '.join(map(str, event.dice))}**" if event.dice else "a Rear Strike, no roll"
    return f"🎯 {action}: {dice}"


def _struck(event: ev.Struck, names: Names) -> str:
    odds = event.odds
    needed = "" if odds.automatic else f", needing {roll_needed(odds)}"
    against = f"↳ Against {who(odds.unit, names)}{needed}"
    if not event.hits:
        return f"{against}: **no hits**."
    criticals = f", {event.criticals} critical" if event.criticals else ""
    criticals += " from behind" * odds.rear
    landed = " + ".join(str(damage) for damage in event.damages if damage) or "0"
    shelter = odds.shelter if odds.cover is Cover.PARTIAL else None
    cover = f", in the cover of {SHELTERS[shelter]}" if shelter else ""
    return f"{against}{cover}: **{counted(event.hits, 'hit')}**{criticals}, for {landed}."


def _damaged(event: ev.Damaged, names: Names) -> str:
    steps = [f"{event.rolled} {_CAUSES[event.cause].format(card=escape(event.card or ''))}"]
    if event.after_cover != event.rolled:
        steps.append(f"{event.after_cover} after cover")
    if event.immune:
        steps.append(f"immune to {event.damage_type}")
    elif event.armor:
        steps.append(f"{event.after_armor} after Armor {event.armor}")
    losses = [f"Shields −{event.shields_lost} ({event.shields} left)"] * bool(event.shields_lost)
    losses += [f"**Health −{event.health_lost}** ({event.health} left)"] * bool(event.health_lost)
    steps.append(", ".join(losses) or "no damage")
    return f"💥 {who(event.unit, names)}: {' → '.join(steps)}."


def _shoved(event: ev.Shoved, names: Names) -> str:
    verb = "pulled" if event.pulled else "pushed"
    to = f"to {point_name(event.end)}" if event.end != event.start else "but stays put"
    facts = [f"is {verb} {to}"] + [f"falls {inches(event.fell)}"] * bool(event.fell)
    return f"{names[event.seat]} {listed(facts + ['hits terrain'] * event.collided)}."


def _node(event: ev.NodeChanged, names: Names) -> str:
    node = f"the node at {point_name(event.at)}"
    if event.card:
        return f"{escape(event.card)} has {node} awake from round {event.wakes}."
    return f"{names[event.seat]} activates {node}, which sleeps until round {event.wakes}."


def _equipped(event: ev.Equipped, names: Names) -> str:
    old = f" in place of {escape(event.replaced)}" if event.replaced else ""
    link = ", free by a Link" * event.linked
    return f"🔧 {names[event.seat]} equips {bold(event.card)} ({slot_name(event.slot)}){old}{link}."


def _played(event: ev.Played, names: Names) -> str:
    on = "" if event.unit is None else f" on {who(event.unit, names)}"
    at = f" at {point_name(event.point)}" if event.point else ""
    link = ", free by a Link" * event.linked
    return f"✨ {names[event.seat]} plays {bold(event.card)}{on}{at}{link}."


def _restored(event: ev.Restored, names: Names) -> str:
    gains = [f"{event.health} Health"] * bool(event.health)
    gains += [f"{event.shields} Shields"] * bool(event.shields)
    station = "a Repair Station" if event.health else "a Shield Generator"
    source = escape(event.card) if event.card else station
    return f"{names[event.seat]} gains {listed(gains)} from {source}."


def _status(condition: Condition, card: str | None) -> str:
    return f"under {escape(card or '')}" if condition is Condition.MODIFIED else condition.value


def _order(event: ev.OrderRolled, names: Names) -> str:
    rolls = [" then ".join(map(str, rolled)) for rolled in event.rolls]
    seats = (
        f"{names[seat]} ({escape(event.cruxes[seat])}, rolled {rolls[seat]})"
        for seat in event.order
    )
    return f"🎲 The D20s set the turn order: {', '.join(seats)}."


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
            return f"{escape(card)} drains {shields} of {names[seat]}'s Shields."
        case ev.StatusGained(seat, condition, turns, card):
            length = f" for {counted(turns, 'turn')}" if turns else ""
            cost = _HINDRANCES.get(condition, "")
            return f"{names[seat]} is **{_status(condition, card)}**{length}{cost}."
        case ev.StatusEnded(seat, condition, card):
            return f"{names[seat]} is no longer {_status(condition, card)}."
        case ev.BreakRolled(seat, roll, freed):
            return (
                f"🎲 {names[seat]} rolls {roll} to break free, and {'does' if freed else 'fails'}."
            )
        case ev.FailureRolled(seat, roll, failure):
            return f"⚠️ {names[seat]}'s failing Crux rolls {roll} on a D20: {FAILURES[failure]}."
        case ev.ReactionRolled(seat, roll, points):
            won = counted(points, "Reaction Point") if points else "no reaction"
            return f"🎲 {names[seat]} rolls {roll} to react: {won}."
        case ev.ReactionDeclined(seat, points):
            unspent = f"leaves {counted(points, 'Reaction Point')} unspent"
            return f"{names[seat]} {unspent if points else 'does not react'}."
        case ev.Destroyed(seat, by, _):
            killer = "" if by in (None, seat) else f" by {names[by or 0]}"
            return f"☠️ **{names[seat]} is destroyed**{killer}."
    return None


def _handling_cards(event: Event, names: Names) -> str | None:
    match event:
        case ev.NodeChanged():
            return _node(event, names)
        case ev.Drew(seat, count, reshuffled):
            shuffle = " reshuffles their discards and" * reshuffled
            drawn = f"draws {counted(count, 'card')}" if count else "has no card left to draw"
            return f"{names[seat]}{shuffle} {drawn}."
        case ev.CardsSeen(_, cards):
            return f"🃏 You drew {listed(map(bold, cards))}."
        case ev.Equipped():
            return _equipped(event, names)
        case ev.Discarded(seat, card):
            return f"{names[seat]} discards {escape(card)}."
        case ev.Played():
            return _played(event, names)
        case ev.GainedActions(seat, points):
            return f"{names[seat]} gains {points} AP."
        case ev.DevicePlaced(seat, unit, kind, _, _):
            return f"{names[seat]}'s {kind} is {who(unit, names)}."
        case ev.DeviceRemoved(seat, _, card, fate):
            return f"{names[seat]}'s {escape(card)} {_FATES[fate]}."
    return None


def _taking_turns(event: Event, names: Names) -> str | None:
    match event:
        case ev.OrderRolled():
            return _order(event, names)
        case ev.TurnBegan(seat, number):
            return f"__Round {number}: {names[seat]}'s turn__"
        case ev.TurnLost(seat):
            return f"{names[seat]} is stunned, and loses the turn."
        case ev.Delayed(seat):
            return f"{names[seat]} waits to deploy."
        case ev.Deployed(seat, at, edge, card):
            by = f" with {bold(card)}" if card else ""
            return f"📍 {names[seat]} deploys at {point_name(at)}, on the {COMPASS[edge]} edge{by}."
        case ev.Moved(seat, _, end, cost, evasive):
            verb = "evades" if evasive else "moves"
            return f"🏃 {names[seat]} {verb} {inches(cost)} to {point_name(end)}."
        case ev.Turned(seat, facing):
            return _("{player} faces {way}.").format(player=names[seat], way=COMPASS[facing])
        case ev.Jumped(seat, _, end):
            return f"{names[seat]} jumps through the gate to {point_name(end)}."
        case ev.TimeCalled(number):
            return f"⏰ Time is up. Round {number} is the last."
        case ev.GameEnded(ending, _):
            return f"🏁 {ENDINGS[ending]}"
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
