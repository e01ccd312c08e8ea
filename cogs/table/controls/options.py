"""**Options**: a lobby's owner chooses what they could have given to `new`."""

from collections.abc import Mapping
from typing import Any

import discord
from pydantic import ValidationError

from cogs.language.errors import WordedRefusal
from cogs.language.text import LONGEST_TABLE_NAME, tidy
from cogs.language.translation import _
from cogs.messages.sender import Sender
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from cogs.table.new_command import bad_options
from cogs.table.opening import check_here, start_thread, thread_name
from cogs.table.pages.options import Option, options_at, options_page, value_form, value_page
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby, lobby_terms
from referee.tables.visibility import Look
from storage.models import Table

_PICKED = ("invite", "role")


class OptionsCog(BaseCog):
    def __init__(self, referee: Referee, sender: Sender, games: Mapping[str, GameCog]) -> None:
        super().__init__(referee)
        self._sender, self._games = sender, games

    @control("options")
    async def options(self, call: Call, table: Table, back: str = "") -> None:
        await call.show(options_page(*await self._options(call, table)))

    @control("option")
    async def ask(self, call: Call, table: Table) -> None:
        option = await self._option(call, table, call.values[0])
        if option.values or option.name in _PICKED:
            await call.show(value_page(table, option))
        else:
            await call.ask(value_form(table, option))

    @control("choose")
    async def choose(self, call: Call, table: Table, name: str) -> None:
        option = await self._option(call, table, name)
        try:
            await self._set(call, table, option, _answer(call, option))
        except ValidationError as error:
            raise bad_options(error, self._games[table.game].engine) from None
        call.stored = True
        await self.options(call, table)

    async def _options(self, call: Call, table: Table) -> tuple[Look, dict[str, Option]]:
        await self.reader.read(lobby_terms.check_say, table.id, call.user_id, self.referee.now())
        look = await self.referee.look(table.id, call.user_id)
        return look, options_at(look, await self._games[table.game].choices_at(table))

    async def _option(self, call: Call, table: Table, name: str) -> Option:
        option = (await self._options(call, table))[1].get(name)
        if option is None:
            raise RefereeRefusal(Why.NOT_OFFERED)
        return option

    async def _set(self, call: Call, table: Table, option: Option, value: Any) -> None:
        change, at, user_id = self.referee.change, table.id, call.user_id
        match option.name:
            case "invite":
                await change(at, lobby_terms.set_terms, user_id, invited=value)
            case "role":
                await change(at, lobby_terms.set_terms, user_id, role_id=next(iter(value), None))
            case _ if value == option.value:
                pass
            case "pace" | "hints" | "start_at":
                await change(at, lobby_terms.set_terms, user_id, **{option.name: value})
            case "name":
                if not (name := tidy(value, LONGEST_TABLE_NAME)):
                    raise WordedRefusal(_("A table needs a name, so it keeps the one it has."))
                await change(at, lobby_terms.rename, user_id, name)
            case "sit" if value:
                await change(at, lobby.join, user_id, call.name)
            case "sit":
                await change(at, lobby.stand_aside, user_id)
            case "thread":
                await self._move_to_thread(call, table)
            case _:
                await change(at, lobby_terms.set_options, user_id, {option.name: value})

    async def _move_to_thread(self, call: Call, table: Table) -> None:
        channel = call.interaction.channel
        if not isinstance(channel, discord.TextChannel) or channel.id != table.channel_id:
            raise WordedRefusal(_("I can start a thread only in a text channel."))
        check_here(call, new_thread=True)
        thread = await start_thread(self._sender, channel, thread_name(self.reader, table))
        await self.referee.change(
            table.id, lobby_terms.move_to_thread, call.user_id, thread.id, channel.id
        )


def _answer(call: Call, option: Option) -> Any:
    if option.name in _PICKED:
        return [int(picked) for picked in call.values]
    if not option.values:
        return call.typed.get("value", "").strip()
    for value in option.values:
        if [str(value)] == call.values:
            return value
    raise RefereeRefusal(Why.NOT_OFFERED)
