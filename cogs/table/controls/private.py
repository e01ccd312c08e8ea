"""The lobby of a private game, for someone who wants other computers, options or cards."""

from collections.abc import Mapping

from cogs.language.translation import _
from cogs.messages.page import Page
from cogs.table import private, turns
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from cogs.table.opening import open_checked
from referee.referee import Referee
from referee.tables import private_games
from storage.models import Phase, Table


class PrivateLobbyCog(BaseCog):
    def __init__(self, referee: Referee, games: Mapping[str, GameCog]) -> None:
        super().__init__(referee)
        self._games = games

    @control("redeal")
    async def redeal(self, call: Call, table: Table) -> None:
        await self.referee.change(table.id, private_games.take_back_deal, call.user_id)
        # The lobby is the answer, so no notice need say that the game has closed.
        closed = await self.referee.look(table.id, call.user_id)
        await self.referee.panels.shown(closed, turns.press_of(call))
        plan = await self.reader.read(private_games.plan_lobby, table, call.user_id)
        await self.set_up(call, await open_checked(call, *plan))

    @control("setup")
    async def set_up(self, call: Call, table: Table, back: str = "") -> None:
        await private.show_lobby(call, table)
        if table.phase is not Phase.LOBBY or back:
            return
        # In a message of their own, since their pages take the place of what was pressed.
        if extras := self._games[table.game].lobby_buttons(table):
            await call.send(Page(_("You can also choose this before you start:"), rows=[extras]))
