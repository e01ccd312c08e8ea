"""The private pages on which a deck is picked, built or pasted."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from cogs.arena import card_text
from cogs.arena.card_names import card_name
from cogs.arena.hand import tally
from cogs.arena.rulebook import CHAPTERS
from cogs.arena.words import COLOUR, bold, provenance
from cogs.arena.workshop import LONGEST_DECK_NAME, LONGEST_TEXT, Bench, Reading, as_shown
from cogs.language.text import escape, sentences
from cogs.language.translation import N_, _, ngettext, pgettext
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import Choice, Section
from engines.arena.cards import WEAPONS, Card, CardType, Pack, Side
from engines.arena.decks import SMALLEST_DECK, deck_points, of_type
from engines.arena.naming import Index, card_index
from storage.decks import Deck

_MENU = 25
_SIDES = {
    Side.LEFT: N_("left side"),
    Side.RIGHT: N_("right side"),
    Side.EITHER: N_("either side"),
}


def target(verb: str, bench: Bench, *details: object) -> str:
    """The lobby travels as a detail, since the same controls also work away from any table."""
    return control_id(f"deck-{verb}", 0, bench.table_id, *details)


def racks(pack: Pack) -> list[tuple[str, list[Card]]]:
    """The pack's cards by type, in menus' worth."""
    found = []
    for kind, title in CHAPTERS.items():
        cards = [card for card in pack.cards.values() if card.type is kind]
        for start in range(0, len(cards), _MENU):
            part = f" ({start // _MENU + 1})" if len(cards) > _MENU else ""
            found.append((_(title) + part, cards[start : start + _MENU]))
    return found


def _cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def _points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def _weight(cards: Sequence[str], pack: Pack) -> str:
    return f"{_cards(len(cards))}, {_points(deck_points(cards, pack))}"


def _contents(cards: Sequence[str], pack: Pack) -> str:
    groups = ((_(title), of_type(cards, pack, kind)) for kind, title in CHAPTERS.items())
    return "\n".join(
        _("**{title}:** {cards}").format(title=title, cards=escape(", ".join(tally(names))))
        for title, names in groups
        if names
    )


def _starter(part: str, name: str, cards: Sequence[str], pack: Pack) -> Choice:
    crux = pack.cards[of_type(cards, pack, CardType.CRUX)[0]]
    return Choice(part, card_name(name), f"{card_name(crux)} · {card_text.does(crux)}")


def _saved(deck: Deck, bench: Bench) -> Choice:
    reading = bench.read(deck.cards)
    if reading.cards is None:
        return Choice(str(deck.id), deck.name, _("Cannot be read here"), "⚠️")
    facts = [_weight(reading.cards, bench.pack), *[_("not legal yet")] * bool(reading.fault)]
    return Choice(str(deck.id), deck.name, " · ".join(facts), "⚠️" if reading.fault else "✅")


def shelf_page(bench: Bench, saved: Sequence[Deck], news: str = "") -> Page:
    parts = Index(bench.pack.decks).parts
    starters = [
        _starter(parts[name], name, cards, bench.pack) for name, cards in bench.starters().items()
    ]
    sheet = Sheet(_("Your decks"), colour=COLOUR)
    lead = _("Build a deck or paste one, then press **Deck** in a lobby to bring it.")
    if bench.table_id:
        sheet.title = _("Your deck for this table")
        lead = sentences(
            _("Nobody else sees your deck."),
            "" if bench.brought else _("If you pick none, you get a starter deck at random."),
        )
    limits = _("A deck has at least {cards} cards and at most {points} points.").format(
        cards=SMALLEST_DECK, points=bench.points
    )
    sheet.text = f"{lead} {limits}\n{provenance(bench.pack)}"
    if bench.brought:
        title = _("You are bringing {weight}").format(weight=_weight(bench.brought, bench.pack))
        sheet.sections = [Section(title, _contents(bench.brought, bench.pack))]
    own = [_saved(deck, bench) for deck in saved]
    take = _("Bring a starter deck") if bench.table_id else _("Copy a starter deck")
    rows: list[Row] = [
        Menu(take, target("starter", bench), starters) if starters else [],
        Menu(_("Bring a saved deck"), target("pick", bench), own) if own and bench.table_id else [],
        Menu(_("Edit a saved deck"), target("open", bench), own) if own else [],
        [
            Button(_("Build a deck"), target("new", bench), ButtonStyle.primary),
            Button(_("Paste a list"), target("form", bench, 0)),
        ],
    ]
    return Page(news, [sheet], rows)


def _card_choice(card: Card, held: Sequence[str], pack: Pack) -> Choice:
    facts = [_(_SIDES[card.side])] if card.type in WEAPONS else []
    facts += [_points(card.points), *[_("Unique")] * card.unique]
    if copies := held.count(card.name):
        facts.append(_("{count} in the deck").format(count=copies))
    part = card_index(pack).parts[card.name]
    return Choice(part, f"{card_name(card)} · {' · '.join(facts)}", card_text.does(card))


def _menus(bench: Bench, deck: Deck, cards: Sequence[str], rack: int) -> list[Row]:
    shelves = racks(bench.pack)
    rack = min(rack, len(shelves) - 1)
    title, offered = shelves[rack]
    kinds = [Choice(str(number), name) for number, (name, _held) in enumerate(shelves)]
    held = [bench.pack.cards[name] for name in dict.fromkeys(cards)]
    if len(held) > _MENU:
        # The type being browsed comes first, so that every card can be reached.
        held.sort(key=lambda card: card not in offered)
    addable = [_card_choice(card, cards, bench.pack) for card in offered]
    removable = [_card_choice(card, cards, bench.pack) for card in held[:_MENU]]
    return [
        Menu(_("Add from {type}").format(type=title), target("add", bench, deck.id, rack), addable),
        Menu(_("Browse another type of card"), target("rack", bench, deck.id), kinds),
        Menu(_("Remove a card"), target("drop", bench, deck.id, rack), removable) if held else [],
    ]


def _standing(bench: Bench, reading: Reading) -> str:
    if reading.cards is None:
        kept = _("Your list is saved as you wrote it: press **Edit as text**.")
        return f"⚠️ {reading.fault}\n{kept}"
    points = deck_points(reading.cards, bench.pack)
    spent = _("{points} of {limit} points").format(points=points, limit=bench.points)
    verdict = f"⚠️ {reading.fault}" if reading.fault else "✅ " + _("This deck is legal.")
    saved = _("Every change is saved. A table or league that has this deck keeps it as it was.")
    if bench.table_id:
        saved = _("Every change is saved, and brought to the table if the deck is legal.")
    return (
        f"**{_cards(len(reading.cards))} · {spent}**\n{sentences(verdict, reading.note)}\n{saved}"
    )


def editor_page(bench: Bench, deck: Deck, rack: int = 0, news: str = "") -> Page:
    reading = bench.read(deck.cards)
    cards = reading.cards or ()
    text = f"{_standing(bench, reading)}\n\n{_contents(cards, bench.pack)}".strip()
    sheet = Sheet(escape(deck.name), text, [Section("", provenance(bench.pack))], COLOUR)
    buttons = [
        Button(_("Edit as text"), target("form", bench, deck.id)),
        Button(_("Rename"), target("rename", bench, deck.id)),
        Button(_("Delete"), target("delete", bench, deck.id), ButtonStyle.danger),
        Button(_("All decks"), target("shelf", bench)),
    ]
    if bench.table_id:
        brought = bench.has_brought(cards)
        label = _("At the table") if brought else _("Bring this deck")
        use = target("pick", bench, deck.id)
        idle = brought or bool(reading.fault)
        buttons.insert(0, Button(label, use, ButtonStyle.success, disabled=idle))
    menus = [] if reading.cards is None else _menus(bench, deck, cards, rack)
    return Page(news, [sheet], [*menus, buttons])


def delete_page(bench: Bench, deck: Deck) -> Page:
    buttons = [
        Button(_("Delete it"), target("delete", bench, deck.id, "sure"), ButtonStyle.danger),
        Button(_("Keep it"), target("open", bench, deck.id)),
    ]
    return Page(_("Delete {deck} for good?").format(deck=bold(deck.name)), rows=[buttons])


def _name_field(deck: Deck | None) -> discord.ui.Label[discord.ui.Modal]:
    name: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="name",
        default=deck.name if deck else None,
        required=False,
        max_length=LONGEST_DECK_NAME,
    )
    return discord.ui.Label(text=pgettext("of a deck", "Name"), component=name)


def name_form(table_id: int, deck: Deck) -> discord.ui.Modal:
    form = discord.ui.Modal(
        title=_("Rename your deck"), custom_id=control_id("deck-name", 0, table_id, deck.id)
    )
    return form.add_item(_name_field(deck))


def list_form(table_id: int, deck: Deck | None) -> discord.ui.Modal:
    form = discord.ui.Modal(
        title=_("Your deck"), custom_id=control_id("deck-text", 0, table_id, deck.id if deck else 0)
    )
    cards: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="cards",
        style=discord.TextStyle.paragraph,
        placeholder=_("Vanguard, 2x Railgun, repair pack x3"),
        default=(as_shown(deck.cards) or None) if deck else None,
        max_length=LONGEST_TEXT,
    )
    form.add_item(_name_field(deck))
    form.add_item(discord.ui.Label(text=_("Cards, on lines or between commas"), component=cards))
    return form
