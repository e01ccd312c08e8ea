"""A scenario in words: its rules, how it stands, and what happens to its things."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from cogs.arena import words
from cogs.arena.words import compass, inches
from cogs.language.text import Names, escape, listed, sentences
from cogs.language.translation import N_, _, ngettext
from engines.arena import events as ev
from engines.arena import objectives
from engines.arena.destinations import Destination, Purpose
from engines.arena.moves import point_name
from engines.arena.objectives import Cargo, scenario_of
from engines.arena.scenario import Delivery, Item, Scenario, Switch, Zone
from engines.arena.state import Battle
from engines.arena.victory import victory_points
from engines.events import Event

Thing = TypeVar("Thing", Zone, Item, Switch)

PURPOSES = (Purpose.HILL, Purpose.CORE, Purpose.ESCAPE, Purpose.SWITCH)
# Those in Croupier's own files, and the defaults. A server's names are shown as written.
_OWN_NAMES = (
    N_("Survival"), N_("King of the Hill"), N_("Capture the Flag"), N_("Relay Control"),
    N_("the hill"), N_("the Data Core"), N_("a relay"),
    N_("the zone"), N_("the item"), N_("the switch"),
    N_("Salvage Yard"), N_("the crane"), N_("the scrap"),
    N_("Haul scrap home, and hold the crane while you can."),
)  # fmt: skip


def plain(name: str) -> str:
    return _(name) if name in _OWN_NAMES else name


def named(name: str) -> str:
    return escape(plain(name))


# The rules


def _alike(things: Iterable[Thing]) -> Iterator[tuple[Thing, str]]:
    """One of each set that differs only in where they are, and those places."""
    places: dict[Thing, list[str]] = {}
    for thing in things:
        places.setdefault(thing._replace(at=(0, 0)), []).append(point_name(thing.at))
    return ((thing, "; ".join(points)) for thing, points in places.items())


def _zone_rule(zone: Zone, places: str) -> str:
    rule = ngettext(
        "Hold {zone} ({places}): end your turn within {radius} to score {count} point.",
        "Hold {zone} ({places}): end your turn within {radius} to score {count} points.",
        zone.points,
    ).format(zone=named(zone.name), places=places, radius=inches(zone.radius), count=zone.points)
    shields = _("Scoring there restores {shields} Shields.").format(shields=zone.shields)
    alone = _("No enemy may be there too.")
    bonus = _("From there, a blow of {damage} damage or more to an enemy scores too.").format(
        damage=zone.bonus_damage
    )
    more = (
        (not zone.contested, alone),
        (zone.shields, shields),
        (zone.bonus_damage, bonus),
    )
    return sentences(rule, *(text for applies, text in more if applies))


def _errand(item: Item) -> str:
    if item.to is Delivery.ENEMY_EDGE:
        return _("Carry {item} to an opponent's edge.").format(item=named(item.name))
    if item.to is Delivery.OWN_EDGE:
        return _("Carry {item} to your own edge.").format(item=named(item.name))
    return _("Carry {item} to {point}.").format(item=named(item.name), point=point_name(item.to))


def _item_rule(item: Item, places: str) -> str:
    reward = _("A delivery wins.")
    if item.points:
        reward = ngettext(
            "A delivery scores {count} point, and the item goes back.",
            "A delivery scores {count} points, and the item goes back.",
            item.points,
        ).format(count=item.points)
    rules = [
        _errand(item),
        _("The item starts at {places}, and taking it costs 1 AP.").format(places=places),
        reward,
    ]
    if item.movement:
        slowed = N_("The carrier's Movement is at most {distance}.")
        rules.append(_(slowed).format(distance=inches(item.movement)))
    if item.drop_damage:
        dropped = N_("A blow of {damage} damage or more makes the carrier let go.")
        rules.append(_(dropped).format(damage=item.drop_damage))
    return sentences(*rules)


def _switch_rule(switch: Switch, places: str) -> str:
    rule = ngettext(
        "Touch and claim {switch} ({places}) for 1 AP. Each that you hold scores {count} point as "
        "your turn ends, until an enemy claims it.",
        "Touch and claim {switch} ({places}) for 1 AP. Each that you hold scores {count} points as "
        "your turn ends, until an enemy claims it.",
        switch.points,
    ).format(switch=named(switch.name), places=places, count=switch.points)
    lost = _("A blow of {damage} damage or more costs you the nearest that you hold.").format(
        damage=switch.drop_damage
    )
    return sentences(rule, lost if switch.drop_damage else "")


def _opening(scenario: Scenario) -> str:
    if scenario.surprise:
        text = N_("The objective unlocks in round {round}, on a turn drawn by lot.")
    else:
        text = N_("The objective unlocks in round {round}.")
    return _(text).format(round=scenario.opens)


def _winning(scenario: Scenario) -> str:
    if scenario.finish_round:
        return ngettext(
            "When a side has {count} point, the round is finished and the most points win.",
            "When a side has {count} points, the round is finished and the most points win.",
            scenario.points,
        ).format(count=scenario.points)
    return ngettext(
        "The first side with {count} point wins.",
        "The first side with {count} points wins.",
        scenario.points,
    ).format(count=scenario.points)


def rules(scenario: Scenario) -> list[str]:
    """All that it adds to a fight to the death."""
    return [
        *(_zone_rule(*each) for each in _alike(scenario.zones)),
        *(_item_rule(*each) for each in _alike(scenario.items)),
        *(_switch_rule(*each) for each in _alike(scenario.switches)),
        *([_opening(scenario)] if scenario.opens > 1 else []),
        *([_winning(scenario)] if scenario.points else []),
    ]


def aims(scenario: Scenario) -> list[str]:
    """What to do, in a short sentence for each sort of thing."""
    hold = [N_("End your turn holding {zone} to score."), N_("Hold {zone} alone to score.")]
    found = [_(hold[not zone.contested]).format(zone=named(zone.name)) for zone in scenario.zones]
    found += map(_errand, scenario.items)
    claim = N_("Claim {switch} to score every turn.")
    found += [_(claim).format(switch=named(switch.name)) for switch in scenario.switches]
    return list(dict.fromkeys(found))


# How it stands


def _side(battle: Battle, side: int) -> str:
    return words.team(side) if battle.options.teams else words.tag(side)


def _whereabouts(cargo: Cargo, names: Names) -> str:
    item = named(cargo.item.name)
    if cargo.at:
        return _("You can find {item} at {point}.").format(item=item, point=point_name(cargo.at))
    return _("{player} is carrying {item}.").format(player=names[cargo.carrier or 0], item=item)


def standing(battle: Battle, names: Names) -> list[str]:
    scenario = scenario_of(battle)
    lines = [_opening(scenario)] if battle.locked else []
    if scenario.points:
        scores = (f"{_side(battle, s)} {victory_points(battle, s)}" for s in words.sides(battle))
        points = N_("Points, of {goal}: {scores}.")
        lines.append(_(points).format(goal=scenario.points, scores=", ".join(scores)))
    lines += [_whereabouts(cargo, names) for cargo in objectives.items(battle)]
    if claims := [
        f"{point_name(claim.switch.at)} {words.tag(claim.holder)}"
        for claim in objectives.switches(battle)
        if claim.holder is not None
    ]:
        lines.append(_("Claimed: {places}.").format(places="; ".join(claims)))
    owners = dict.fromkeys((crux.edge, crux.side) for crux in battle.cruxes if crux.edge)
    if scenario.owns_edges and owners:
        edges = (f"{compass(edge)} {_side(battle, side)}" for edge, side in owners if edge)
        lines.append(_("Edges: {edges}.").format(edges=", ".join(edges)))
    return lines


def advice(battle: Battle, seat: int) -> str:
    """One line, for the seat's turn."""
    scenario = scenario_of(battle)
    if battle.locked:
        return _opening(scenario)
    if cargo := objectives.carried(battle, seat):
        return _errand(cargo.item)
    return next(iter(aims(scenario)), "")


def interaction(battle: Battle, seat: int) -> str:
    """The label of an Interact that is on offer."""
    thing = objectives.in_contact(battle, seat)
    label = N_("Take {name}") if isinstance(thing, Cargo) else N_("Claim {name}")
    return _(label).format(name=plain(objectives.name_of(thing)))


def destination(battle: Battle, place: Destination) -> str:
    """The label of a place whose purpose is one of `PURPOSES`, in plain text."""
    scenario, number = scenario_of(battle), place.subject or 0
    if place.purpose is Purpose.HILL:
        name, there = scenario.zones[number].name, N_("Hold {name}")
    elif place.purpose is Purpose.CORE:
        name, there = scenario.items[number].name, N_("Reach {name}")
    elif place.purpose is Purpose.SWITCH:
        name, there = scenario.switches[number].name, N_("Reach {name} at {point}")
    else:
        item = scenario.items[number]
        label = N_("Deliver {name}: score") if item.points else N_("Deliver {name}: win")
        label = label if place.arrives else N_("Carry {name} toward the goal")
        return _(label).format(name=plain(item.name))
    label = there if place.arrives else N_("Toward {name} at {point}")
    return _(label).format(name=plain(name), point=point_name(place.goal or place.point))


# What happens


def told(event: Event, names: Names) -> str | None:
    match event:
        case ev.Opened():
            return "🔓 " + _("**The objective is unlocked.**")
        case ev.CoreTaken(seat, name):
            taken = N_("**{player} takes {item}.**")
            return "🚩 " + _(taken).format(player=names[seat], item=named(name))
        case ev.CoreDropped(seat, at, name):
            return "🚩 " + _("{player} drops {item} at {point}.").format(
                player=names[seat], item=named(name), point=point_name(at)
            )
        case ev.Claimed(seat, name, at, former):
            text = N_("{player} claims {switch} at {point}.")
            if former is not None:
                text = N_("{player} takes {switch} at {point} from {rival}.")
            return "📡 " + _(text).format(
                player=names[seat],
                switch=named(name),
                point=point_name(at),
                rival=names[former or 0],
            )
        case ev.ClaimLost(seat, name, at):
            return "📡 " + _("{player} loses {switch} at {point}.").format(
                player=names[seat], switch=named(name), point=point_name(at)
            )
        case ev.Scored(seat, total, goal, gained, things):
            return "👑 " + _(
                "{player} scores {gained} for {things}: **{total}** of {goal}."
            ).format(
                player=names[seat],
                gained=gained,
                things=listed(map(named, things)),
                total=total,
                goal=goal,
            )
    return None
