"""What a lobby tells its people, so that none is forgotten."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.delivery.messenger import Messenger
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.language.text import sentences
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, control_id
from cogs.table import words
from cogs.table.base_cog import BaseCog
from cogs.table.pages.board import way_to_table
from cogs.table.pages.lobby import starts_by_itself, terms_of
from referee.referee import Referee
from referee.tables import countdown
from referee.tables.visibility import Look
from referee.timing import DAY
from storage.models import Pace, Phase, Table
from storage.outbox import Job, JobKind
from storage.posts import Post


class LobbyNotices(BaseCog):
    """Each is drawn from the lobby as it stands, and goes unsent if it is no longer true."""

    def __init__(self, referee: Referee, worker: OutboxWorker, messenger: Messenger) -> None:
        super().__init__(referee)
        self._messenger = messenger
        worker.runners |= {
            JobKind.CAN_START: self._can_start,
            JobKind.LAST_CALL: self._last_call,
            JobKind.TERMS_CHANGED: self._terms_changed,
            JobKind.DECK_DROPPED: self._deck_dropped,
            JobKind.REMATCH: self._rematch,
        }

    async def _can_start(self, job: Job) -> None:
        look = await self._lobby_to_start(job)
        if look is None or look.table.countdown.ready_at is None:
            return
        table, starts_at = look.table, look.table.countdown.starts_at
        news = _("the game has been ready for a day, so anyone seated can start it.")
        if job.user_id == table.owner_id:
            news = ngettext(
                "{count} player is seated, so you can start the game.",
                "{count} players are seated, so you can start the game.",
                len(table.seats),
            ).format(count=len(table.seats))
        news = sentences(news, starts_by_itself(starts_at) if starts_at else "")
        await self._tell(job, table, news, [_start_button(table)])

    async def _last_call(self, job: Job) -> None:
        look = await self._lobby_to_start(job)
        if look is None or not (look.table.countdown.warned and look.table.expires_at):
            return
        table, seated = look.table, len(look.table.seats)
        counts = look.engine.player_counts(look.options)
        news = _("this lobby expires {when}, unless its game starts.").format(
            when=words.moment(look.table.expires_at)
        )
        buttons = []
        if any(seat.user_id for seat in table.seats):
            larger = [count for count in counts if count > seated]
            buttons = [_start_button(table)] if seated in counts else []
            if larger:
                buttons.append(_fill_button(table, larger[-1] if buttons else larger[0]))
        await self._tell(job, table, news, buttons)

    async def _terms_changed(self, job: Job) -> None:
        """Also if the game has just begun, since they joined it on other terms."""
        look = await self.referee.look(job.table_id, job.user_id)
        table = look.table
        if look.seat is not None and table.open:
            news = _("the owner has changed this table.")
            terms = terms_of(table, words.presenter_at(look))
            leave = [Button(_("Leave"), control_id("leave", table.id))]
            await self._tell(job, table, f"{news}\n{terms}", leave * (table.phase is Phase.LOBBY))

    async def _deck_dropped(self, job: Job) -> None:
        look = await self.referee.look(job.table_id, job.user_id)
        if look.seat is not None and look.table.phase is Phase.LOBBY and look.deck is None:
            news = _("your deck does not fit the new options. Pick another in the lobby.")
            await self._tell(job, look.table, news, [])

    async def _rematch(self, job: Job) -> None:
        table, outbox, now = (
            self.reader.table(job.table_id),
            self.referee.outbox,
            self.referee.now(),
        )
        if not (table and table.rematch_of and table.phase is Phase.LOBBY):
            return
        # Or someone who opens and cancels it could ring the others' phones without end.
        key = f"rematch:{job.user_id}"
        told = outbox.post(table.rematch_of, key)
        if table.seat_of(job.user_id or 0) is None and not (told and now < told.posted_at + DAY):
            # Through the last game, which they can reach from a DM.
            target = control_id("rematch", table.rematch_of, table.id)
            join = Button(_("Join the rematch"), target, ButtonStyle.success)
            await self._tell(job, table, _("a rematch is open."), [join])
            await outbox.note_post(job, Post(table.rematch_of, key, 0, 0, now))

    async def _lobby_to_start(self, job: Job) -> Look | None:
        table = self.reader.table(job.table_id)
        if table and table.phase is Phase.LOBBY and countdown.may_start(table, job.user_id or 0):
            return await self.referee.look(job.table_id, job.user_id)
        return None

    async def _tell(self, job: Job, table: Table, news: str, buttons: list[Button]) -> None:
        # Nobody is watching a live table before it starts, so it too goes by DM and keeps quiet.
        unhurried = replace(table, terms=replace(table.terms, pace=Pace.DAILY))
        profile = self.reader.profile(job.user_id or 0)
        await self._messenger.tell(job, unhurried, profile, news, [*buttons, *way_to_table(table)])


def _start_button(table: Table) -> Button:
    return Button(_("Start"), control_id("start", table.id), ButtonStyle.primary)


def _fill_button(table: Table, players: int) -> Button:
    added = players - len(table.seats)
    label = ngettext("Start with {count} computer", "Start with {count} computers", added).format(
        count=added
    )
    return Button(label, control_id("fill", table.id, players))
