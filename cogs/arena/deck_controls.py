"""The controls of the deck pages. Every one names the lobby that it is for, or 0."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cogs.arena import card_text, workshop
from cogs.arena.card_names import card_name
from cogs.arena.deck_pages import delete_page, editor_page, list_form, name_form, shelf_page
from cogs.arena.refusals import refusal
from cogs.arena.words import bold
from cogs.arena.workshop import Bench
from cogs.language.errors import WordedRefusal
from cogs.language.text import sentences
from cogs.language.translation import _
from cogs.messages.page import Page
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from engines.arena import ENGINE
from engines.arena.cards import Pack
from engines.arena.loadout import without
from engines.arena.naming import Index
from engines.arena.options import ArenaOptions
from engines.arena.pack import BadPack, house_pack, read_stored
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby
from storage.decks import Deck
from storage.models import Phase, Table


async def unpacked(text: str | None) -> Pack:
    """A stored pack. A later release may have come to refuse it."""
    try:
        return await asyncio.to_thread(read_stored, text) if text else house_pack()
    except BadPack as error:
        raise WordedRefusal(
            sentences(
                _("This server's card pack can no longer be used."),
                refusal(error),
                _("Someone who manages the server can replace or remove it with `/arena pack`."),
            )
        ) from None


def _number(digits: str) -> int:
    if not digits.isdecimal() or len(digits) > 18:
        raise RefereeRefusal(Why.NOT_OFFERED)
    return int(digits)


def _picked(call: Call) -> str:
    return next(iter(call.values), "")


def _instead(bench: Bench) -> str:
    """What is played while the deck in hand is not legal."""
    if bench.brought:
        return _("Until it is legal, you keep the cards that you last brought.")
    return _("Until it is legal, you get a starter deck.")


class DeckCog(BaseCog):
    async def bench(self, call: Call, table_id: str = "0") -> Bench:
        """A lobby that has since started or closed leaves the decks open to editing."""
        table = self.reader.table(_number(table_id))
        seated = table and table.game == ENGINE.name and table.seat_of(call.user_id) is not None
        if table and seated and table.phase is Phase.LOBBY:
            look = await self.referee.look(table.id, call.user_id)
            pack = await unpacked(await self.referee.decks.table_pack(table.id))
            assert isinstance(look.options, ArenaOptions)
            return Bench(pack, look.options.points, table.id, look.deck)
        guild_id = call.interaction.guild_id or 0
        text = await self.referee.decks.server_pack(guild_id, ENGINE.name)
        return Bench(await unpacked(text), ArenaOptions().points)

    async def saved(self, call: Call) -> list[Deck]:
        return await self.referee.decks.saved(call.user_id, ENGINE.name)

    async def show_shelf(self, call: Call, bench: Bench, news: str = "") -> None:
        await self._show(call, shelf_page, bench, await self.saved(call), news)

    async def show_deck(
        self, call: Call, bench: Bench, deck: Deck, rack: int = 0, news: str = ""
    ) -> None:
        await self._show(call, editor_page, bench, deck, rack, news)

    async def create(self, call: Call, name: str, text: str) -> Deck:
        return await self._save(call, lambda saved: workshop.created(saved, name, text))

    async def _save(self, call: Call, edit: Callable[[list[Deck]], Deck]) -> Deck:
        deck = await self.referee.decks.save(call.user_id, ENGINE.name, edit)
        call.stored = True
        return deck

    async def _show(self, call: Call, page: Callable[..., Page], *facts: object) -> None:
        await call.show(await asyncio.to_thread(page, *facts))

    async def _deck(self, call: Call, deck_id: str) -> Deck:
        return workshop.among(await self.saved(call), _number(deck_id))

    async def _bring(
        self, call: Call, table_id: str, name: str, cards: tuple[str, ...], note: str = ""
    ) -> None:
        table = await call.table(_number(table_id))
        await self.referee.change(table.id, lobby.bring_deck, call.user_id, cards)
        call.stored = True
        news = sentences(_("You bring {deck}.").format(deck=bold(name)), note)
        await self.show_shelf(call, await self.bench(call, table_id), news)

    @control("deck")
    async def from_lobby(self, call: Call, table: Table) -> None:
        if table.phase is not Phase.LOBBY:
            raise RefereeRefusal(Why.STARTED if table.open else Why.OVER)
        if table.seat_of(call.user_id) is None:
            raise WordedRefusal(
                _("Press **Join** first. Away from a table, `/arena deck` has your decks.")
            )
        await self.show_shelf(call, await self.bench(call, str(table.id)))

    @control("deck-shelf")
    async def shelf(self, call: Call, table_id: str) -> None:
        await self.show_shelf(call, await self.bench(call, table_id))

    @control("deck-starter")
    async def starter(self, call: Call, table_id: str) -> None:
        bench = await self.bench(call, table_id)
        parts = Index(bench.pack.decks).parts
        found = [each for each in bench.starters().items() if parts[each[0]] == _picked(call)]
        if not found:
            raise RefereeRefusal(Why.NOT_OFFERED)
        ((name, cards),) = found
        if _number(table_id):
            await self._bring(call, table_id, card_name(name), cards)
        else:
            # Translators: the name of someone's copy of a starter deck.
            mine = _("My {deck}").format(deck=card_name(name))
            deck = await self.create(call, mine, workshop.written(cards))
            await self.show_deck(call, bench, deck)

    @control("deck-pick")
    async def pick(self, call: Call, table_id: str, deck_id: str = "") -> None:
        bench = await self.bench(call, table_id)
        await self._bring_if_legal(
            call, bench, table_id, await self._deck(call, deck_id or _picked(call))
        )

    async def _bring_if_legal(self, call: Call, bench: Bench, table_id: str, deck: Deck) -> None:
        reading = await asyncio.to_thread(bench.read, deck.cards)
        if reading.cards and not reading.fault:
            await self._bring(call, table_id, deck.name, reading.cards, reading.note)
        else:
            news = sentences(_("This deck cannot be brought yet."), _instead(bench))
            await self.show_deck(call, bench, deck, news=news)

    @control("deck-open")
    async def open(self, call: Call, table_id: str, deck_id: str = "") -> None:
        deck = await self._deck(call, deck_id or _picked(call))
        await self.show_deck(call, await self.bench(call, table_id), deck)

    @control("deck-new")
    async def new(self, call: Call, table_id: str) -> None:
        bench = await self.bench(call, table_id)
        await self.show_deck(call, bench, await self.create(call, "", ""))

    @control("deck-rack")
    async def browse(self, call: Call, table_id: str, deck_id: str) -> None:
        bench, deck = await self.bench(call, table_id), await self._deck(call, deck_id)
        await self.show_deck(call, bench, deck, _number(_picked(call)))

    @control("deck-add")
    async def add(self, call: Call, table_id: str, deck_id: str, rack: str) -> None:
        await self._alter(call, table_id, deck_id, rack, adding=True)

    @control("deck-drop")
    async def drop(self, call: Call, table_id: str, deck_id: str, rack: str) -> None:
        await self._alter(call, table_id, deck_id, rack, adding=False)

    async def _alter(
        self, call: Call, table_id: str, deck_id: str, rack: str, *, adding: bool
    ) -> None:
        bench, browsing = await self.bench(call, table_id), _number(rack)
        if (name := bench.pack.names.get(_picked(call))) is None:
            raise RefereeRefusal(Why.NOT_OFFERED)
        change = bench.with_card if adding else without
        number = _number(deck_id)
        deck = await self._save(
            call,
            lambda saved: workshop.altered(saved, number, bench, lambda cards: change(cards, name)),
        )
        entry = card_text.entry(bench.pack.cards[name])
        added = _("Added {card}: {text}").format(card=bold(card_name(name)), text=entry)
        news = [added if adding else _("Removed {card}.").format(card=bold(card_name(name)))]
        if bench.table_id:
            bench, outcome = await self._follow(call, bench, deck)
            news.append(outcome)
        await self.show_deck(call, bench, deck, browsing, "\n".join(news))

    async def _follow(self, call: Call, bench: Bench, deck: Deck) -> tuple[Bench, str]:
        """The deck that was last edited from a lobby is the one played there, if it is legal."""
        reading = await asyncio.to_thread(bench.read, deck.cards)
        if reading.fault or not reading.cards:
            return bench, f"⚠️ {_instead(bench)}"
        # The game may have begun since the press, and the change is saved all the same.
        with suppress(RefereeRefusal):
            await self.referee.change(bench.table_id, lobby.bring_deck, call.user_id, reading.cards)
        bench = await self.bench(call, str(bench.table_id))
        if not bench.has_brought(reading.cards):
            return bench, _("That came too late for this table.")
        return bench, _("You bring {deck}.").format(deck=bold(deck.name))

    @control("deck-rename")
    async def ask_name(self, call: Call, table_id: str, deck_id: str) -> None:
        await call.ask(name_form(_number(table_id), await self._deck(call, deck_id)))

    @control("deck-name")
    async def rename(self, call: Call, table_id: str, deck_id: str) -> None:
        number, name = _number(deck_id), call.typed.get("name", "")
        deck = await self._save(call, lambda saved: workshop.renamed(saved, number, name))
        news = _("This deck is now called {deck}.").format(deck=bold(deck.name))
        await self.show_deck(call, await self.bench(call, table_id), deck, news=news)

    @control("deck-form")
    async def form(self, call: Call, table_id: str, deck_id: str) -> None:
        deck = await self._deck(call, deck_id) if _number(deck_id) else None
        # Refused now, before anything has been typed.
        if deck is None and len(await self.saved(call)) >= workshop.MOST_DECKS:
            raise WordedRefusal(_(workshop.TOO_MANY).format(limit=workshop.MOST_DECKS))
        await call.ask(list_form(_number(table_id), deck))

    @control("deck-text")
    async def paste(self, call: Call, table_id: str, deck_id: str) -> None:
        typed = call.typed
        name, text = typed.get("name", ""), typed.get("cards", "")[: workshop.LONGEST_TEXT]
        if number := _number(deck_id):
            deck = await self._save(
                call, lambda saved: workshop.rewritten(saved, number, name, text)
            )
        else:
            deck = await self.create(call, name, text)
        bench = await self.bench(call, table_id)
        if bench.table_id:
            await self._bring_if_legal(call, bench, table_id, deck)
        else:
            await self.show_deck(call, bench, deck)

    @control("deck-delete")
    async def delete(self, call: Call, table_id: str, deck_id: str, sure: str = "") -> None:
        bench, deck = await self.bench(call, table_id), await self._deck(call, deck_id)
        if not sure and deck.cards:
            await call.show(delete_page(bench, deck))
            return
        await self.referee.decks.delete(call.user_id, deck.id)
        call.stored = True
        await self.show_shelf(call, bench, _("{deck} is deleted.").format(deck=bold(deck.name)))
