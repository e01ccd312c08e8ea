"""The lobby's controls, and Rematch."""

from dataclasses import replace

from cogs.table import words
from cogs.table.base import CroupierCog, control
from cogs.table.call import Call
from cogs.table.opening import open_table
from cogs.table.pages.lobby import manage_page
from cogs.table.refusals import Sorry
from engines.levels import Level
from referee import lobby
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage import preferences, tables
from storage.models import Phase, Table

SAME_DECK = " You bring the same deck as last time, unless you pick another."


class LobbyControls(CroupierCog):
    @control("join")
    async def join(self, call: Call, table: Table) -> None:
        deck = await self.database.read(lobby.deck_played, table.rematch_of, call.user_id)
        person = await self.database.read(preferences.person, call.user_id)

        def sit(sitting: Sitting) -> str:
            lobby.join(sitting, call.user_id, call.name, call.role_ids, deck=deck)
            if sitting.table.phase is not Phase.LOBBY:
                return ": the game has begun."
            return f" when the game starts.{SAME_DECK * (call.user_id in sitting.vault.decks)}"

        then = await self.referee.change(table.id, sit)
        how = "is behind **My hand**" if person.mention_instead else "comes by DM"
        await call.send(
            f"You have a seat at **{words.heading(table)}** in <#{table.channel_id}>. "
            f"Your hand {how}{then}"
        )

    @control("leave")
    async def leave(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.leave, call.user_id)
        await call.nod("You have left the table.")

    @control("computer")
    async def add_computer(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.add_computer, call.user_id)
        await call.nod()

    @control("side")
    async def pick_side(self, call: Call, table: Table, side: str) -> None:
        """Picking a side joins the table too."""
        deck = await self.database.read(lobby.deck_played, table.rematch_of, call.user_id)

        def pick(sitting: Sitting) -> None:
            if sitting.table.seat_of(call.user_id) is None:
                lobby.join(sitting, call.user_id, call.name, call.role_ids, int(side), deck)
            else:
                lobby.pick_side(sitting, call.user_id, int(side))

        await self.referee.change(table.id, pick)
        await call.nod()

    @control("start")
    async def start(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.start, call.user_id)
        await call.nod("The game has started.")

    @control("manage")
    async def manage(self, call: Call, table: Table) -> None:
        owner = call.user_id == table.owner_id
        if table.phase is not Phase.LOBBY:
            raise Refused(Why.STARTED if table.open else Why.OVER)
        if not owner and not await call.moderates(table.guild_id):
            raise Refused(Why.NOT_OWNER)
        await call.send(manage_page(table, owner=owner))

    @control("remove")
    async def remove(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.remove, call.user_id, call.values[0])
        await call.show(manage_page(await call.table(table.id), owner=True))

    @control("level")
    async def set_level(self, call: Call, table: Table) -> None:
        key, level = call.values[0].split()
        await self.referee.change(table.id, lobby.set_level, call.user_id, key, Level(level))
        await call.show(manage_page(await call.table(table.id), owner=True))

    @control("cancel")
    async def cancel(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.cancel, call.user_id)
        await call.show("The table is cancelled.")

    @control("rematch")
    async def rematch(self, call: Call, table: Table) -> None:
        """The first to press opens the same table again. Nobody else is seated unasked."""
        if not table.knows(call.user_id):
            raise Sorry(f"A rematch is for this game's players. `/{table.game} new` opens a table.")
        waiting = await self.database.read(tables.open_in_channel, table.channel_id)
        if waiting is None or waiting.rematch_of != table.id:
            try:
                return await self._reopen(call, table)
            except Refused as refused:
                # Another player may have pressed at the same moment.
                waiting = await self.database.read(tables.open_in_channel, table.channel_id)
                if waiting is None or waiting.rematch_of != table.id:
                    raise refused from None
        return await self.join(call, waiting)

    async def _reopen(self, call: Call, table: Table) -> None:
        terms = table.terms
        if terms.invited or terms.role_id:
            players = [sitter.user_id for sitter in table.sitters if sitter.user_id]
            terms = replace(terms, invited=list(dict.fromkeys([*terms.invited, *players])))
        pack = await self.database.read(tables.pack, table.id)
        deck = await self.database.read(lobby.deck_played, table.id, call.user_id)
        opening = lobby.Opening(
            table.game,
            table.guild_id,
            table.channel_id,
            table.name,
            call.user_id,
            terms,
            pack,
            table.id,
        )

        def furnish(sitting: Sitting) -> None:
            lobby.join(sitting, call.user_id, call.name, deck=deck)
            for seat in table.seats:
                if seat.user_id is None and not seat.vacant:
                    lobby.add_computer(sitting, call.user_id, Level(seat.level))

        if (await open_table(call, opening, furnish)).phase is not Phase.LOBBY:
            await call.send("The rematch has begun.")
            return
        brought = (await self.referee.look(call.table_id, call.user_id)).deck is not None
        await call.send(
            "The rematch is open. The others can press **Rematch** or **Join**, and you press "
            f"**Start**.{SAME_DECK * brought}"
        )
