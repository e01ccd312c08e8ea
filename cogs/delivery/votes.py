"""What keeps a table moving: proposals for those who must vote, absences and stand-ins."""

from cogs.delivery.messenger import Messenger
from cogs.delivery.outbox_worker import OutboxWorker, RetryLater
from cogs.language.text import sentences
from cogs.language.translation import _
from cogs.messages.page import Button, Page
from cogs.table import proposals, words
from cogs.table.base_cog import BaseCog
from cogs.table.pages import board
from referee.referee import Referee
from referee.tables import votes
from referee.tables.notes import Note, NoteKind
from storage.models import Table
from storage.outbox import Job, JobKind


class VoteDelivery(BaseCog):
    """Each job may have waited out quiet hours, so it goes by the table as it stands."""

    def __init__(self, referee: Referee, worker: OutboxWorker, messenger: Messenger) -> None:
        super().__init__(referee)
        self._sender, self._messenger = worker.sender, messenger
        worker.runners |= {
            JobKind.CANVASS: self._canvass,
            JobKind.STAND_IN_OFFER: self._offer,
            JobKind.VOTED_IN: self._voted_in,
            JobKind.ABSENCE: self._absence,
        }

    async def _canvass(self, job: Job) -> None:
        table, profile = self._messenger.table_and_profile(job)
        if table is None or (seat := table.seat_of(profile.user_id)) is None:
            return
        # A job that 0.1.0 queued has no facts.
        motion, by = job.facts.get("motion", votes.RESUME), job.facts.get("by")
        pending = votes.undecided(table, self.referee.now())
        if any(each.motion == motion and votes.may_answer(each, seat) for each in pending):
            news = _("a player proposes to resume.")
            if by is not None:
                news = words.note(table, Note(NoteKind.PROPOSED, by, motion))
            await self._messenger.tell(job, table, profile, news, _answers(table, motion))

    async def _offer(self, job: Job) -> None:
        table, profile = self._messenger.table_and_profile(job)
        number, motion = job.facts["seat"], f"{votes.STAND_IN}{job.facts['seat']}"
        if not (table and table.open and votes.makes_sense(table, motion)):
            return
        own = table.seat_of(profile.user_id)
        if own is None or any(
            each.motion == motion and not votes.may_answer(each, own) for each in table.proposals
        ):
            return
        if profile.rest.away_until > self.referee.now():
            raise RetryLater(profile.rest.away_until + 1)
        seat = table.seats[number]
        news = sentences(
            _("the table has been waiting for {player} since {time}.").format(
                player=words.names_at(table)[number],
                time=words.moment(seat.waiting_since or 0, "f"),
            ),
            words.absence(table, number) if seat.rest.away_until > self.referee.now() else "",
            _("Shall a stand-in play until they return?"),
        )
        await self._messenger.tell(job, table, profile, news, _answers(table, motion))

    async def _voted_in(self, job: Job) -> None:
        table, profile = self._messenger.table_and_profile(job)
        if table is None or (number := table.seat_of(profile.user_id)) is None:
            return
        if table.open and table.seats[number].kept:
            news = _("after a long wait, a stand-in was voted in to play until you return.")
            await self._messenger.tell(
                job, table, profile, news, [board.back_button(table, number)]
            )

    async def _absence(self, job: Job) -> None:
        table, number = self.reader.table(job.table_id), job.facts["seat"]
        if not (table and table.open and table.seats[number].rest.away_until > self.referee.now()):
            return
        text = words.absence(table, number)
        if job.user_id is None and not table.channel_gone:
            page = Page(f"**{words.heading(table)}**\n{text}")
            await self._sender.send(table.channel_id, page, job.nonce, silent=True)
        elif job.user_id is not None and table.seat_of(job.user_id) is not None:
            await self._messenger.whisper(job, table, self.reader.profile(job.user_id), text)


def _answers(table: Table, motion: str) -> list[Button]:
    return [board.agree_button(table, motion), proposals.decline_button(table, motion)]
