"""What computers think cards, shots and positions are worth."""

from functools import lru_cache
from math import dist, log

from engines.arena.aiming import CONE_LENGTH, MELEE_RANGE, preview, worth
from engines.arena.cards import WEAPONS, Attack, Card, Do, Template
from engines.arena.events import Cover
from engines.arena.ground import ground_of
from engines.arena.mission import progress
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.sight import sight_line
from engines.arena.state import Battle, Crux
from engines.arena.terrain import HAIR, gap
from engines.errors import IllegalMove

# In log-odds of winning. The first four are rounded from a fit to duels between scripted players.
_TOUGHNESS = 2.6
_PER_DAMAGE_IN_SIGHT = 0.02
_PER_DAMAGE_CARRIED = 0.0125
_PER_CARD = 0.12


def mean_damage(attack: Attack, penalty: int = 0) -> float:
    """Against a target in the open, with no armor. A 6 counts for half as much again."""
    return attack.dice * attack.damage * (7.5 - min(max(attack.target + penalty, 2), 6)) / 6


def rating(card: Card) -> float:
    """Roughly what a card is worth having: for a weapon, its damage at a middling range."""
    if card.type in WEAPONS and (attack := card.attack):
        handy = 0.7 if attack.melee else 0.85 if attack.close_range else 1
        return mean_damage(attack) * handy
    return 5 + 2 * card.points


def blast(mine: Card) -> float:
    """Roughly the damage that it does, with something for any other effect."""
    harmful = (Do.DAMAGE, Do.DRAIN, Do.BURN)
    return sum(e.amount * e.turns if e.do in harmful else 5 for e in mine.effects)


def _may_bear(attack: Attack, inches: float, hidden: bool) -> bool:
    """A quick look, which spares most refusals."""
    if attack.melee:
        return inches <= MELEE_RANGE + HAIR
    short = attack.close_range or attack.template is Template.CONE
    return (attack.indirect or not hidden) and not (short and inches > CONE_LENGTH)


@lru_cache(maxsize=4096)
def _known_shots(*scene: object) -> dict[tuple[int, int], list[tuple[str, float]]]:
    """Room for the shots of one scene. A search meets the same few scenes again and again."""
    return {}


def shots_at(battle: Battle, seat: int, enemy: int) -> list[tuple[str, float]]:
    """Each weapon of the seat that bears on the enemy, with its expected damage, best first."""
    if not profile(battle, seat).weapons:
        return []
    models = [
        (c.side, c.card, c.deployment, c.equipped, c.statuses, c.at, c.facing, c.struck)
        for c in battle.cruxes
    ]
    known = _known_shots(battle.pack, battle.rules_version, battle.map, battle.devices, *models)
    if (seat, enemy) not in known:
        found, cards = [], pack_of(battle).cards
        start, at = battle.place(seat), battle.place(enemy)
        hidden = sight_line(ground_of(battle.map), start, at).cover is Cover.FULL
        for weapon in dict.fromkeys(profile(battle, seat).weapons):
            attack = cards[weapon].attack
            if not (attack and _may_bear(attack, gap(start, at), hidden)):
                continue
            try:
                shot = preview(battle, seat, Move(Verb.ATTACK, weapon, enemy))
            except IllegalMove:
                continue
            found.append((weapon, max(0.0, worth(battle, seat, shot))))
        known[seat, enemy] = sorted(found, key=lambda pair: -pair[1])
    return known[seat, enemy]


def volley(battle: Battle, seat: int, enemy: int) -> float:
    """The expected damage of a whole turn's attacks, with neither Crux moving."""
    weapons, cards = profile(battle, seat).weapons, pack_of(battle).cards
    damages = []
    for weapon, damage in shots_at(battle, seat, enemy):
        attack = cards[weapon].attack
        damages += [damage] * (2 if attack and attack.repeat else weapons.count(weapon))
    return sum(damages[:2])


def _might(battle: Battle, crux: Crux) -> float:
    cards, at = pack_of(battle).cards, crux.at
    best = max((rating(cards[name]) for name in profile(battle, crux.seat).weapons), default=0)
    owned = crux.held + sum(map(bool, crux.equipped))
    owned += sum(device.owner == crux.seat for device in battle.devices)
    might = _PER_DAMAGE_CARRIED * best + _PER_CARD * owned
    if at and (enemies := battle.enemies(crux.seat)):
        nearest, _ = min(enemies, key=lambda enemy: dist(at, enemy[1]))
        might += _PER_DAMAGE_IN_SIGHT * volley(battle, crux.seat, nearest.seat)
    return might


def standing_of(battle: Battle, side: int) -> float:
    """How well a living side is placed. A lead of 1 makes its odds e times better."""
    team = [crux for crux in battle.cruxes if crux.side == side and crux.alive]
    toughness = sum(crux.health + crux.shields + 10 for crux in team)
    might = sum(_might(battle, crux) for crux in team)
    return _TOUGHNESS * log(toughness) + might + progress(battle, side)
