"""A line said at a table goes to its channel, and its result to those who follow it."""

from cogs.delivery.messenger import Messenger
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.messages.page import Page
from cogs.table import words
from cogs.table.base_cog import BaseCog
from cogs.table.pages import board, company
from referee.referee import Referee
from referee.tables.company import Said
from storage import writings
from storage.outbox import Job, JobKind


class CompanyDelivery(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker, messenger: Messenger) -> None:
        super().__init__(referee)
        self._sender, self._messenger = worker.sender, messenger
        worker.runners |= {JobKind.SAID: self._said, JobKind.RESULT: self._result}

    async def _said(self, job: Job) -> None:
        table, stay = self.reader.table(job.table_id), job.facts["stay"]
        if table is None or table.channel_gone or not (user_id := table.stays[stay].user_id):
            return
        for line in await self.reader.read(writings.lines_of, table.id, user_id):
            if line.at == job.facts["at"]:
                page = Page(company.spoken(table, Said(stay, line.text)))
                await self._sender.send(table.channel_id, page, job.nonce, silent=True)
                return

    async def _result(self, job: Job) -> None:
        look = await self.referee.look(job.table_id, None)
        table, profile = look.table, self.reader.profile(job.user_id or 0)
        if table.open:
            return
        presenter = words.presenter_at(look)
        news = board.outcome(look, presenter) or board.status(look, presenter)
        await self._messenger.tell(job, table, profile, news, board.way_to_table(table))
