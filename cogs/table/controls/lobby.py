"""The lobby's controls, and Rematch."""

from cogs.language.text import LONGEST_PLAYER_NAME, sentences, tidy
from cogs.language.translation import N_, _
from cogs.messages.sender import Sender
from cogs.table import private, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.opening import member_at, open_here_or_beside
from cogs.table.pages.lobby import manage_page
from engines.levels import Level
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby, rematch
from referee.tables.session import Session
from storage.models import Phase, Table

SAME_DECK = N_("You bring the same deck as last time, unless you pick another.")


async def join_table(call: Call, table: Table, name: str = "") -> None:
    deck = await call.referee.reader.read(rematch.deck_played, table.rematch_of, call.user_id)
    profile = call.referee.reader.profile(call.user_id)

    def sit(session: Session) -> tuple[bool, bool]:
        lobby.join(session, call.user_id, name or call.name, call.role_ids, deck=deck)
        return session.table.phase is not Phase.LOBBY, call.user_id in session.vault.decks

    begun, brought = await call.referee.change(table.id, sit)
    seated = _("You have a seat at **{table}** in {channel}.").format(
        table=words.heading(table), channel=f"<#{table.channel_id}>"
    )
    hand = _where_the_hand_is(by_dm=not profile.mention_instead, begun=begun)
    await call.send(sentences(seated, hand, _(SAME_DECK) if brought and not begun else ""))


def _where_the_hand_is(*, by_dm: bool, begun: bool) -> str:
    if by_dm and begun:
        return _("Your hand comes by DM: the game has begun.")
    if by_dm:
        return _("Your hand comes by DM when the game starts.")
    if begun:
        return _("Your hand is behind **My hand**: the game has begun.")
    return _("Your hand is behind **My hand** when the game starts.")


async def _confirm(call: Call, outcome: str) -> None:
    """Someone who presses in a DM cannot see the lobby change."""
    await (call.show if call.on_private_message else call.nod)(outcome)


class LobbyCog(BaseCog):
    def __init__(self, referee: Referee, sender: Sender) -> None:
        super().__init__(referee)
        self._sender = sender

    @control("join")
    async def join(self, call: Call, table: Table) -> None:
        await join_table(call, table)

    @control("leave")
    async def leave(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.leave, call.user_id)
        await _confirm(call, _("You have left the table."))

    @control("computer")
    async def add_computer(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.add_computer, call.user_id)
        await (private.show_lobby(call, table) if table.private else call.nod())

    @control("side")
    async def pick_side(self, call: Call, table: Table, side: str) -> None:
        """Picking a side joins the table too."""
        deck = await self.reader.read(rematch.deck_played, table.rematch_of, call.user_id)

        def pick(session: Session) -> None:
            if session.table.seat_of(call.user_id) is None:
                lobby.join(session, call.user_id, call.name, call.role_ids, int(side), deck)
            else:
                lobby.pick_side(session, call.user_id, int(side))

        await self.referee.change(table.id, pick)
        await (private.show_lobby(call, table) if table.private else call.nod())

    @control("start")
    async def start(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, lobby.start, call.user_id)
        if table.private:
            await call.show(private.dealt(table))
        else:
            await _confirm(call, _("The game has started."))

    @control("fill")
    async def start_with_computers(self, call: Call, table: Table, players: str) -> None:
        await self.referee.change(table.id, lobby.start_with_computers, call.user_id, int(players))
        await _confirm(call, _("The game has started."))

    @control("manage")
    async def manage(self, call: Call, table: Table) -> None:
        owner = call.user_id == table.owner_id
        if table.phase is not Phase.LOBBY:
            raise RefereeRefusal(Why.STARTED if table.open else Why.OVER)
        if not owner and not await call.moderates(table.guild_id):
            raise RefereeRefusal(Why.NOT_OWNER)
        await call.show(manage_page(table, owner=owner))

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
        await call.show(_("The table is cancelled."))

    @control("rematch")
    async def rematch(self, call: Call, table: Table, offered: str = "") -> None:
        """`offered` is the rematch that a notice told of. Its button opens no other."""
        if table.private:
            await private.deal_again(call, table)
            return None
        waiting = await self.reader.read(rematch.already_open, table, call.user_id)
        if offered and waiting is None:
            raise RefereeRefusal(Why.OVER)
        name = call.name
        if call.interaction.channel_id != table.channel_id:
            member = await member_at(call, waiting or table, self._sender)
            name = tidy(member.display_name, LONGEST_PLAYER_NAME)
        if waiting is None:
            try:
                return await self._reopen(call, table, name)
            except RefereeRefusal:
                # Another player may have pressed at the same moment.
                waiting = await self.reader.read(rematch.already_open, table, call.user_id)
                if waiting is None:
                    raise
        return await join_table(call, waiting, name)

    async def _reopen(self, call: Call, table: Table, name: str) -> None:
        opening, furnish = await self.reader.read(rematch.plan, table, call.user_id, name)
        again = await open_here_or_beside(call, opening, furnish, self._sender)
        if again.phase is not Phase.LOBBY:
            await call.send(_("The rematch has begun."))
            return
        brought = (await self.referee.look(call.table_id, call.user_id)).deck is not None
        opened = _(
            "The rematch is open in {channel}. Press **Start** there once the others have joined."
        ).format(channel=f"<#{again.channel_id}>")
        await call.send(sentences(opened, _(SAME_DECK) if brought else ""))
