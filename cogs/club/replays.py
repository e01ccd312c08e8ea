"""A finished game's record: to download, or to step through with every hand open."""

import asyncio

from cogs.club.replay_pages import DETAILS, EVERYONE, JUMP, replay_page
from cogs.club.table_list import need_sight
from cogs.language.errors import WordedRefusal
from cogs.language.translation import _, gettext
from cogs.messages.page import Page
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from referee.records import replays
from referee.records.game_record import OtherRules, Record
from referee.tables import automatic_moves
from storage.models import Table


class ReplayCog(BaseCog):
    @control("download")
    async def download(self, call: Call, table: Table) -> None:
        need_sight(call, table)
        record = await self.reader.read(automatic_moves.full_record, table.id)
        name = f"{table.game}-{table.id}.json"
        page = Page(
            _(
                "The record of **{table}**. Anyone with Croupier can check that the game was "
                "dealt and played by the rules, against the hash in its lobby:"
            ).format(table=words.heading(table))
            + f"\n```\ncroupier verify {name} --hash {table.secret_hash}\n```",
            files={name: record.to_json().encode()},
        )
        await call.send(page)

    @control("replay")
    async def replay(
        self, call: Call, table: Table, move: str = "", eyes: str = EVERYONE, _: str = ""
    ) -> None:
        """The last detail keeps the buttons' ids apart, and can ask for the move as text."""
        record = await self._record(call, table)
        if _ == JUMP:
            move = next(iter(call.values), move)
        else:
            eyes = next(iter(call.values), eyes)
        seat = next((n for n in range(len(record.seats)) if str(n) == eyes), None)
        profile = self.reader.profile(call.user_id)
        try:
            frame = await asyncio.to_thread(replays.frame, record, int(move or 0))
        except OtherRules:
            raise WordedRefusal(
                gettext(
                    "This game was played under another version of the rules, so I cannot replay "
                    "it. **Download** still gives its record."
                )
            ) from None
        as_text = profile.text_only or _ == DETAILS
        page = await asyncio.to_thread(replay_page, table, record, frame, seat, as_text)
        await (call.show if move else call.send)(page)

    async def _record(self, call: Call, table: Table) -> Record:
        need_sight(call, table)
        return await self.reader.read(replays.record_of, table.id)
