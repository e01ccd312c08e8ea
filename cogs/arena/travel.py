"""Where to deploy or move: each destination by its letter on the map, and what it is good for."""

from dataclasses import replace

from cogs.arena import objective_words
from cogs.arena.adjusting import Placement
from cogs.arena.words import LETTERS, inches
from cogs.language.text import Names, clip, sentences
from cogs.language.translation import N_, _
from cogs.presenter import Choice, Prompt
from engines.arena import danger
from engines.arena.destinations import Destination, Purpose
from engines.arena.events import Cover
from engines.arena.movement import deployment_edge
from engines.arena.moves import Move, Verb, point_name
from engines.arena.profile import profile
from engines.arena.sight import sight_between
from engines.arena.state import Battle, Hand, Phase
from engines.arena.suggestions import suggestions
from engines.arena.terrain import Facing, Point
from engines.contract import Offer

# What it is called when the move gets there, and when it only heads that way.
_LABELS = {
    Purpose.NODE: (N_("Node at {goal}: draw 2 cards"), N_("Toward the node at {goal}")),
    Purpose.REPAIR: (N_("Repair Station: Health each turn"), N_("Toward a Repair Station")),
    Purpose.SHIELDS: (N_("Generator: Shields each turn"), N_("Toward a Shield Generator")),
    Purpose.GATE: (N_("Through the Jump Gate"), N_("Toward a Jump Gate")),
    Purpose.CLOSE: (N_("Melee range of {enemy}"), N_("Toward {enemy}")),
    Purpose.SHOT: (N_("Clear shot at {enemy}"),) * 2,
    Purpose.BEHIND: (N_("Behind {enemy}: critical hits"),) * 2,
    Purpose.COVER: (N_("Full cover from {enemy}"), N_("Partial cover from {enemy}")),
    Purpose.RETREAT: (N_("Away from {enemy}"),) * 2,
    Purpose.HIGH_GROUND: (N_("High ground: easier shots"), N_("Toward the high ground")),
    Purpose.NEARBY: (N_("A step away"),) * 2,
}
_EDGES = {
    Facing.N: N_("North edge"),
    Facing.E: N_("East edge"),
    Facing.S: N_("South edge"),
    Facing.W: N_("West edge"),
}
_LANDINGS = {
    (Purpose.NODE, True): N_("{edge}: one move from the node at {goal}"),
    (Purpose.NODE, False): N_("{edge}: on the way to the node at {goal}"),
    (Purpose.EDGE, True): N_("{edge}: in the middle"),
}
_AT_AN_ENEMY = (Purpose.CLOSE, Purpose.SHOT, Purpose.BEHIND, Purpose.COVER, Purpose.RETREAT)
_SHOTS = {
    Cover.NONE: N_("clear shot"),
    Cover.PARTIAL: N_("half-damage shot"),
    Cover.FULL: N_("no shot"),
}
_EXPOSURES = {
    Cover.NONE: N_("you are exposed"),
    Cover.PARTIAL: N_("you have partial cover"),
    Cover.FULL: N_("you have full cover"),
}


def outlook(battle: Battle, at: Point, enemy: Point) -> str:
    """How a Crux at one point and an enemy see each other."""
    shot, exposure = sight_between(battle, at, enemy).cover, sight_between(battle, enemy, at).cover
    return ", ".join([_(_SHOTS[shot]), _(_EXPOSURES[exposure])])


def _detail(battle: Battle, seat: int, hand: Hand, place: Destination) -> str:
    """Where it is, and the danger there."""
    verb = Verb.DEPLOY if battle.decision.phase is Phase.DEPLOY else Verb.MOVE
    placement = Placement(battle, seat, hand, Move(verb, point=place.point))
    after = placement.after
    if threats := danger.threats(after, seat):
        line = N_("At {point} you could be hit for about {damage}.")
    else:
        line = N_("At {point} nobody has a shot at you yet.")
    damage = round(sum(threat.damage for threat in threats))
    told = _(line).format(point=point_name(after.place(seat)), damage=damage)
    mined = battle.devices and placement.mines
    return clip(sentences(told, _("You would set off a mine.") if mined else ""), 100)


def _label(battle: Battle, seat: int, hand: Hand, place: Destination, names: Names) -> str:
    goal = point_name(place.goal or place.point)
    if battle.decision.phase is Phase.DEPLOY:
        edge = _(_EDGES[deployment_edge(battle, seat, hand, place.point)])
        return _(_LANDINGS[place.purpose, place.arrives]).format(edge=edge, goal=goal)
    if place.purpose in objective_words.PURPOSES:
        return objective_words.destination(battle, place)
    enemy = names.plain[place.subject or 0] if place.purpose in _AT_AN_ENEMY else ""
    return _(_LABELS[place.purpose][not place.arrives]).format(goal=goal, enemy=enemy)


def _purposes(battle: Battle, seat: int, hand: Hand, place: Destination, names: Names) -> str:
    """One point may serve several. Those that it achieves come before those that it heads for."""
    served = [place] if battle.decision.phase is Phase.DEPLOY else [place, *place.also]
    served.sort(key=lambda each: not each.arrives)
    return " / ".join(dict.fromkeys(_label(battle, seat, hand, each, names) for each in served))


def choices(battle: Battle, seat: int, hand: Hand, names: Names) -> list[Choice]:
    return [
        Choice(
            point_name(place.point),
            clip(_purposes(battle, seat, hand, place, names), 76),
            _detail(battle, seat, hand, place),
        )
        for place in suggestions(battle, seat, hand)
    ]


def prompt(battle: Battle, seat: int, hand: Hand, offer: Offer, names: Names) -> Prompt:
    places = {choice.part: choice for choice in choices(battle, seat, hand, names)}
    lettered = [
        replace(places[part], label=f"{letter} · {places[part].label}")
        for letter, part in zip(LETTERS, offer.parts, strict=False)
    ]
    if battle.decision.phase is Phase.DEPLOY:
        question = _("**Where do you deploy?** You land unarmed, so be near a gold node.")
    else:
        question = _("**Where to?** You can go {distance}.").format(
            distance=inches(profile(battle, seat).movement)
        )
    then = _("Pick a place, and then you can adjust it.")
    return Prompt(f"{question}\n{then}", lettered, menu=True, adjusts=True)
