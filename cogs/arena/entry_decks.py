"""The deck that an entrant brings to a competition."""

import asyncio

from cogs.arena.card_names import card_name
from cogs.arena.deck_controls import DeckCog
from cogs.arena.words import bold
from cogs.arena.workshop import Bench
from cogs.language.errors import WordedRefusal
from cogs.language.text import sentences
from cogs.language.translation import _
from cogs.messages.page import Menu, Row, control_id
from cogs.presenter import Choice
from cogs.table.base_cog import control
from cogs.table.call import Call
from engines.arena import ENGINE
from engines.arena.naming import Index
from engines.arena.options import ArenaOptions
from referee.refusals import RefereeRefusal, Why
from storage.leagues import League

_MENU_ROOM = 25


class EntryDeckCog(DeckCog):
    async def _entry_bench(self, call: Call, league: League) -> Bench:
        if league.programme is None or league.programme.game != ENGINE.name:
            raise RefereeRefusal(Why.NOT_OFFERED)
        options = ArenaOptions.model_validate(league.programme.terms.options)
        return Bench((await self.bench(call)).pack, options.points)

    async def entry_rows(self, call: Call, league: League) -> list[Row]:
        bench = await self._entry_bench(call, league)
        parts, target = Index(bench.pack.decks).parts, control_id("entry-deck", 0, league.id)
        own = [Choice(str(deck.id), deck.name) for deck in await self.saved(call)]
        starters = [
            Choice(parts[name], card_name(name)) for name in await asyncio.to_thread(bench.starters)
        ]
        menus = [
            Menu(_("Bring one of your decks…"), f"{target}:own", own[:_MENU_ROOM]),
            Menu(_("Bring a starter deck…"), f"{target}:starter", starters[:_MENU_ROOM]),
        ]
        return [menu for menu in menus if menu.choices]

    @control("entry-deck")
    async def bring_to_competition(self, call: Call, league_id: str, kind: str) -> None:
        league = await self.referee.leagues.get(call.guild_id, int(league_id))
        bench, picked = await self._entry_bench(call, league), "".join(call.values)
        if kind == "own":
            deck = await self._deck(call, picked)
            reading = await asyncio.to_thread(bench.read, deck.cards)
            if reading.fault:
                raise WordedRefusal(sentences(_("This deck cannot be brought yet."), reading.fault))
            name, cards, note = deck.name, reading.cards, reading.note
        else:
            names = {part: name for name, part in Index(bench.pack.decks).parts.items()}
            starter, note = names.get(picked, ""), ""
            name, cards = card_name(starter), (await asyncio.to_thread(bench.starters)).get(starter)
        if not cards:
            raise RefereeRefusal(Why.NOT_OFFERED)
        await self.referee.leagues.bring_deck(league, call.user_id, cards)
        call.stored = True
        await call.send(sentences(_("You bring {deck}.").format(deck=bold(name)), note))
