"""The private pages on which a deck is picked, built or pasted."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from cogs.arena import card_text
from cogs.arena.hand import tally
from cogs.arena.rulebook import CHAPTERS
from cogs.arena.words import COLOUR, provenance
from cogs.arena.workshop import LONGEST_DECK_NAME, LONGEST_TEXT, Bench, Reading
from cogs.language.text import counted, escape, sentences
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import Choice, Section
from engines.arena.cards import Card, CardType, Pack
from engines.arena.decks import SMALLEST_DECK, deck_points, of_type
from engines.arena.naming import Index, card_index
from storage.decks import Deck

_MENU = 25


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
            found.append((title + part, cards[start : start + _MENU]))
    return found


def _weight(cards: Sequence[str], pack: Pack) -> str:
    return f"{counted(len(cards), 'card')}, {counted(deck_points(cards, pack), 'point')}"


def _contents(cards: Sequence[str], pack: Pack) -> str:
    groups = ((title, of_type(cards, pack, kind)) for kind, title in CHAPTERS.items())
    return "\n".join(
        f"**{title}:** {escape(', '.join(tally(names)))}" for title, names in groups if names
    )


def _starter(part: str, name: str, cards: Sequence[str], pack: Pack) -> Choice:
    crux = pack.cards[of_type(cards, pack, CardType.CRUX)[0]]
    return Choice(part, name, f"{crux.name}: {card_text.does(crux)}")


def _saved(deck: Deck, bench: Bench) -> Choice:
    reading = bench.read(deck.cards)
    weight = "Cannot be read here" if reading.cards is None else _weight(reading.cards, bench.pack)
    detail = weight + " · not legal yet" * bool(reading.fault and reading.cards is not None)
    return Choice(str(deck.id), deck.name, detail, "⚠️" if reading.fault else "✅")


def shelf_page(bench: Bench, saved: Sequence[Deck], news: str = "") -> Page:
    parts = Index(bench.pack.decks).parts
    starters = [
        _starter(parts[name], name, cards, bench.pack) for name, cards in bench.starters().items()
    ]
    sheet = Sheet("Your decks", colour=COLOUR)
    lead = "Build a deck or paste one, then press **Deck** in a lobby to bring it."
    if bench.table_id:
        sheet.title = "Your deck for this table"
        lead = "Nobody else sees your deck." + (
            "" if bench.brought else " If you pick none, you get a starter deck at random."
        )
    limits = f"A deck has at least {SMALLEST_DECK} cards and at most {bench.points} points."
    sheet.text = f"{lead} {limits}\n{provenance(bench.pack)}"
    if bench.brought:
        title = f"You are bringing {_weight(bench.brought, bench.pack)}"
        sheet.sections = [Section(title, _contents(bench.brought, bench.pack))]
    own = [_saved(deck, bench) for deck in saved]
    verb = "Bring" if bench.table_id else "Copy"
    rows: list[Row] = [
        Menu(f"{verb} a starter deck", target("starter", bench), starters) if starters else [],
        Menu("Bring a saved deck", target("pick", bench), own) if own and bench.table_id else [],
        Menu("Edit a saved deck", target("open", bench), own) if own else [],
        [
            Button("Build a deck", target("new", bench), ButtonStyle.primary),
            Button("Paste a list", target("form", bench, 0)),
        ],
    ]
    return Page(news, [sheet], rows)


def _card_choice(card: Card, held: Sequence[str], pack: Pack) -> Choice:
    facts = [counted(card.points, "point"), *["Unique"] * card.unique]
    facts += [f"{held.count(card.name)} in the deck"] * (card.name in held)
    part = card_index(pack).parts[card.name]
    return Choice(part, f"{card.name} · {' · '.join(facts)}", card_text.does(card))


def _menus(bench: Bench, deck: Deck, cards: Sequence[str], rack: int) -> list[Row]:
    shelves = racks(bench.pack)
    rack = min(rack, len(shelves) - 1)
    title, offered = shelves[rack]
    kinds = [Choice(str(number), name) for number, (name, _) in enumerate(shelves)]
    held = [bench.pack.cards[name] for name in dict.fromkeys(cards)]
    if len(held) > _MENU:
        # The type being browsed comes first, so that every card can be reached.
        held.sort(key=lambda card: card not in offered)
    addable = [_card_choice(card, cards, bench.pack) for card in offered]
    removable = [_card_choice(card, cards, bench.pack) for card in held[:_MENU]]
    return [
        Menu(f"Add from {title}", target("add", bench, deck.id, rack), addable),
        Menu("Browse another type of card", target("rack", bench, deck.id), kinds),
        Menu("Remove a card", target("drop", bench, deck.id, rack), removable) if held else [],
    ]


def _standing(bench: Bench, reading: Reading) -> str:
    if reading.cards is None:
        return f"⚠️ {reading.fault}\nYour list is saved as you wrote it: press **Edit as text**."
    points = deck_points(reading.cards, bench.pack)
    size = f"**{counted(len(reading.cards), 'card')} · {points} of {bench.points} points**"
    verdict = f"⚠️ {reading.fault}" if reading.fault else "✅ This deck is legal."
    return f"{size}\n{sentences(verdict, reading.note)}\nEvery change is saved."


def editor_page(bench: Bench, deck: Deck, rack: int = 0, news: str = "") -> Page:
    reading = bench.read(deck.cards)
    cards = reading.cards or ()
    text = f"{_standing(bench, reading)}\n\n{_contents(cards, bench.pack)}".strip()
    sheet = Sheet(escape(deck.name), text, [Section("", provenance(bench.pack))], COLOUR)
    buttons = [
        Button("Edit as text", target("form", bench, deck.id)),
        Button("Delete", target("delete", bench, deck.id), ButtonStyle.danger),
        Button("All decks", target("shelf", bench)),
    ]
    if bench.table_id:
        brought = bench.has_brought(cards)
        label = "At the table" if brought else "Bring this deck"
        use = target("pick", bench, deck.id)
        idle = brought or bool(reading.fault)
        buttons.insert(0, Button(label, use, ButtonStyle.success, disabled=idle))
    menus = [] if reading.cards is None else _menus(bench, deck, cards, rack)
    return Page(news, [sheet], [*menus, buttons])


def delete_page(bench: Bench, deck: Deck) -> Page:
    buttons = [
        Button("Delete it", target("delete", bench, deck.id, "sure"), ButtonStyle.danger),
        Button("Keep it", target("open", bench, deck.id)),
    ]
    return Page(f"Delete **{escape(deck.name)}** for good?", rows=[buttons])


def list_form(table_id: int, deck: Deck | None) -> discord.ui.Modal:
    form = discord.ui.Modal(
        title="Your deck", custom_id=control_id("deck-text", 0, table_id, deck.id if deck else 0)
    )
    name: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="name",
        default=deck.name if deck else None,
        required=False,
        max_length=LONGEST_DECK_NAME,
    )
    cards: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="cards",
        style=discord.TextStyle.paragraph,
        placeholder="Vanguard, 2x Railgun, repair pack x3",
        default=(deck.cards or None) if deck else None,
        max_length=LONGEST_TEXT,
    )
    form.add_item(discord.ui.Label(text="Name", component=name))
    form.add_item(discord.ui.Label(text="Cards, on lines or between commas", component=cards))
    return form
