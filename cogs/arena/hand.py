"""A seat's own Crux and cards, and how the enemies stand from where it is."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeAlias

from cogs.arena import card_text, travel, words
from cogs.arena.card_names import card_name
from cogs.arena.words import (
    bold_card,
    compass,
    fitted,
    inches,
    slot_name,
)
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, clip, escape, labelled, listed, size_of
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import ROOM_FOR_HAND, Section
from engines.arena.cards import SLOTS, Card
from engines.arena.moves import point_name
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import INVENTORY_LIMIT, Battle, Crux, Hand
from engines.arena.terrain import Point, facing_toward, gap, in_rear_arc

_Show: TypeAlias = Callable[[Card, str], str]


def tally(cards: Iterable[str]) -> list[str]:
    """`2x Railgun`, as a list is typed."""
    return [
        name if count == 1 else f"{count}x {name}"
        for name, count in Counter(map(card_name, cards)).items()
    ]


def _machine(battle: Battle, crux: Crux, hand: Hand, show: _Show) -> list[str]:
    cards, figures = pack_of(battle).cards, profile(battle, crux.seat)
    facts = [
        _("Health {health}").format(health=f"**{crux.health}**/{figures.max_health}"),
        _("Shields {shields}").format(shields=f"**{crux.shields}**/{figures.max_shields}"),
        _("Movement {inches}").format(inches=inches(figures.movement)),
        # Its Movement already includes any bonus to it.
        *card_text.bonuses(figures.passive.model_copy(update={"speed": 0})),
        *(f"**{condition}**" for condition in words.conditions(crux)),
    ]
    head = bold_card(crux.card)
    if crux.at:
        head = _("{crux} at {point}, facing {way}").format(
            crux=head, point=point_name(crux.at), way=compass(crux.facing)
        )
    lines = [head, " · ".join(facts)]
    if hand.deployment:
        lines.append(show(cards[hand.deployment], _("secret until you deploy")))
    worn = zip(SLOTS, crux.equipped, strict=True)
    return lines + [show(cards[name], slot_name(slot)) for slot, name in worn if name]


def _bearing(battle: Battle, crux: Crux, at: Point, enemy: Crux, there: Point) -> str:
    facts = [
        f"{inches(gap(at, there))} {compass(facing_toward(at, there))}",
        travel.outlook(battle, at, there),
    ]
    facts += [_("you are behind them")] * in_rear_arc(there, enemy.facing, at)
    return ", ".join(facts + [_("they are behind you")] * in_rear_arc(at, crux.facing, there))


def _arms(battle: Battle, enemy: Crux) -> str:
    figures, cards = profile(battle, enemy.seat), pack_of(battle).cards
    weapons = [
        f"{escape(clip(card_name(name), 16))} {attack.dice}×{attack.damage} {inches(attack.range)}"
        for name in figures.weapons
        if (attack := cards[name].attack)
    ]
    line = N_("Moves {distance}, and has {weapons}.")
    line = line if weapons else N_("Moves {distance}, unarmed.")
    return _(line).format(distance=inches(figures.movement), weapons=listed(weapons))


def _enemies(battle: Battle, crux: Crux, names: Names) -> list[str]:
    if (at := crux.at) is None or battle.ending:
        return []
    nearest = sorted(battle.enemies(crux.seat), key=lambda enemy: gap(at, enemy[1]))
    return [
        labelled(
            f"{SEAT_MARKS[enemy.seat]} {words.tag(enemy.seat)} {names[enemy.seat]}",
            f"{_bearing(battle, crux, at, enemy, there)}. {_arms(battle, enemy)}",
        )
        for enemy, there in nearest
    ]


def hand(battle: Battle, seat: int, hidden: Hand, names: Names) -> list[Section]:
    crux, pack = battle.cruxes[seat], pack_of(battle)
    if not crux.alive:
        lost = _("Your {crux} has been destroyed.").format(crux=bold_card(crux.card))
        return [Section(_("Your Crux"), lost)]
    deck = escape(clip(", ".join(tally(hidden.deck)), 200)) or _(
        "Your discards will be reshuffled."
    )
    source = words.provenance(pack) if pack.uploaded else f"*{words.provenance(pack)}*"
    pile = ngettext(
        "Still to draw ({count} card)", "Still to draw ({count} cards)", crux.pile
    ).format(count=crux.pile)
    last = Section(pile, f"{deck}\n{source}")
    room, held = ROOM_FOR_HAND - words.size([last]), len(hidden.inventory)
    # Wordy cards that do not fit are only named. `/arena rules` still has their text.
    for show in (card_text.line, card_text.heading):
        parts = {
            _("Your Crux"): _machine(battle, crux, hidden, show),
            _("Inventory ({count} of {limit})").format(count=held, limit=INVENTORY_LIMIT): [
                show(pack.cards[name], "") for name in hidden.inventory
            ],
            _("Enemies"): _enemies(battle, crux, names),
        }
        if size_of("\n".join(chain(parts, *parts.values()))) <= room:
            break
    sections: list[Section] = []
    for title, lines in parts.items():
        if text := fitted(lines, room - words.size(sections) - len(title)):
            sections.append(Section(title, text))
    return [*sections, last]
