"""Where to deploy or move: each destination by its letter on the map, and what it is good for."""

from dataclasses import replace

from cogs.arena import objective_words
from cogs.arena.words import COMPASS, LETTERS, inches
from cogs.language.text import Names, clip
from cogs.language.translation import _
from cogs.presenter import Choice, Prompt
from engines.arena.destinations import Destination, Purpose, destinations
from engines.arena.events import Cover
from engines.arena.movement import deployment_edge, jump_from
from engines.arena.moves import point_name
from engines.arena.profile import profile
from engines.arena.sight import sight_between
from engines.arena.state import Battle, Hand, Phase
from engines.arena.terrain import Point, gap
from engines.contract import Offer

# What it is called when the move gets there, and when it only heads that way.
_LABELS = {
    Purpose.NODE: ("Node at {goal}: draw 2 cards", "Toward the node at {goal}"),
    Purpose.REPAIR: ("Repair Station: Health each turn", "Toward a Repair Station"),
    Purpose.SHIELDS: ("Generator: Shields each turn", "Toward a Shield Generator"),
    Purpose.GATE: ("Through the Jump Gate", "Toward a Jump Gate"),
    Purpose.CLOSE: ("Melee range of {enemy}", "Toward {enemy}"),
    Purpose.SHOT: ("Clear shot at {enemy}",) * 2,
    Purpose.BEHIND: ("Behind {enemy}: critical hits",) * 2,
    Purpose.COVER: ("Cover from {enemy}",) * 2,
    Purpose.RETREAT: ("Away from {enemy}",) * 2,
    Purpose.HIGH_GROUND: ("High ground: easier shots", "Toward the high ground"),
}
_AT_AN_ENEMY = (Purpose.CLOSE, Purpose.SHOT, Purpose.BEHIND, Purpose.COVER, Purpose.RETREAT)
_SHOTS = {Cover.NONE: "clear shot", Cover.PARTIAL: "half-damage shot", Cover.FULL: "no shot"}
_EXPOSURES = {
    Cover.NONE: "you are exposed",
    Cover.PARTIAL: "you have partial cover",
    Cover.FULL: "you have full cover",
}


def outlook(battle: Battle, at: Point, enemy: Point) -> str:
    """How a Crux at one point and an enemy see each other."""
    shot, exposure = sight_between(battle, at, enemy).cover, sight_between(battle, enemy, at).cover
    return f"{_SHOTS[shot]}, {_EXPOSURES[exposure]}"


def _detail(battle: Battle, seat: int, place: Destination, names: Names) -> str:
    after, end = battle.copy(), place.point
    facts = [point_name(end)]
    if battle.decision.phase is not Phase.DEPLOY and (twin := jump_from(battle, seat, end)):
        facts, end = [f"{facts[0]}, then {point_name(twin)}"], twin
    after.cruxes[seat].at = end
    enemies = battle.enemies(seat)
    if place.purpose in _AT_AN_ENEMY:
        enemies = [(crux, at) for crux, at in enemies if crux.seat == place.subject]
    if enemies:
        crux, at = min(enemies, key=lambda enemy: gap(end, enemy[1]))
        facts.append(
            f"{names.plain[crux.seat]} at {inches(gap(end, at))}: {outlook(after, end, at)}"
        )
    return clip(" · ".join(facts), 100)


def _label(battle: Battle, seat: int, hand: Hand, place: Destination, names: Names) -> str:
    goal = point_name(place.goal or place.point)
    if battle.decision.phase is Phase.DEPLOY:
        edge = COMPASS[deployment_edge(battle, seat, hand, place.point)].capitalize()
        near = f"near the node at {goal}" if place.purpose is Purpose.NODE else "in the middle"
        return f"{edge} edge, {near}"
    if place.purpose in objective_words.PURPOSES:
        return objective_words.destination(battle, place)
    enemy = names.plain[place.subject or 0] if place.purpose in _AT_AN_ENEMY else ""
    return _LABELS[place.purpose][not place.arrives].format(goal=goal, enemy=enemy)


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
            _detail(battle, seat, place, names),
        )
        for place in destinations(battle, seat, hand)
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
