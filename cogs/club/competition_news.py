"""The outbox's jobs for a league or knockout: news for its channel or a person."""

from dataclasses import replace

import discord

from cogs.club import competition_pages
from cogs.club.podiums import Podium
from cogs.delivery.messenger import Messenger
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.language import audience
from cogs.language.text import escape, sentences
from cogs.language.translation import N_, _
from cogs.messages import sender
from cogs.messages.page import Page
from cogs.table import words
from cogs.table.base_cog import BaseCog
from referee.competitions.bulletins import News
from referee.referee import Referee
from storage import leagues
from storage.leagues import League
from storage.models import Pace
from storage.outbox import Job, JobKind

_PERSONAL = {
    News.BYE: N_("you have a bye in round {round} of {competition}, and go straight on."),
    News.SITS_OUT: N_("you sit out round {round} of {competition}, as the numbers are odd."),
    News.GOES_ON: N_("you go on to round {round}, which starts when the last table has ended."),
    News.OUT: N_("you are out of {competition}. Thank you for playing."),
    News.DROPPED: N_(
        "you stopped playing, so I have withdrawn you from {competition}. To come back, press "
        "the green button under `/league standings`."
    ),
    News.WITHDRAWN: N_("an organiser has withdrawn you from {competition}."),
    News.CALLED_UP: N_("an organiser has given you a place in {competition}."),
}
_PUBLIC = {
    News.PAUSED: N_(
        "An organiser has paused {competition}. Games under way go on, but no round starts and "
        "the deadline stands still."
    ),
    News.RESUMED: N_("An organiser has resumed {competition}."),
}


class CompetitionNews(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker, messenger: Messenger) -> None:
        super().__init__(referee)
        self._sender, self._messenger = worker.sender, messenger
        worker.runners |= {JobKind.BULLETIN: self._bulletin, JobKind.PROGRESS: self._progress}

    async def _league(self, job: Job) -> League | None:
        """None if the news no longer holds: it has been deleted, or its end was taken back."""
        kept = await self.referee.leagues.upkeep(job.facts["league"])
        if kept is None or (job.facts["news"] == News.END and not kept.league.decided):
            return None
        return kept.league

    async def _bulletin(self, job: Job) -> None:
        league = await self._league(job)
        if league is None:
            return
        with audience.in_channel(self.reader, league.guild_id, league.language):
            page = await self._page(league, job)
        if page is None:
            return
        try:
            await self._sender.send(league.channel_id, page, job.nonce)
        except discord.HTTPException as error:
            # The worker would take it for the loss of the table's own thread.
            if error.code not in (sender.UNKNOWN_CHANNEL, sender.UNKNOWN_SERVER):
                raise

    async def _page(self, league: League, job: Job) -> Page | None:
        news, name = News(job.facts["news"]), f"**{escape(league.name)}**"
        if news is News.END:
            return await self.reader.read(competition_pages.podium_page, league)
        if news is News.RESULTS:
            number = job.facts["round"]
            return await self.reader.read(competition_pages.results_page, league, number)
        if news in _PUBLIC:
            return Page(_(_PUBLIC[news]).format(competition=name))
        which = job.facts["round"], job.facts["table"]
        fixtures = await self.reader.read(leagues.fixtures, league.id)
        fixture = next(each for each in fixtures if (each.round, each.number) == which)
        if fixture.in_doubt_until is None:
            return None
        trouble = _("In {competition}, table {number} of round {round} has no result.").format(
            competition=name, number=fixture.number, round=fixture.round
        )
        when = words.moment(fixture.in_doubt_until)
        then = _("Unless an organiser decides it, it is played again {when}.").format(when=when)
        if fixture.replay_of and fixture.places:
            then = _("Unless an organiser steps in, it goes to the higher seeds {when}.").format(
                when=when
            )
        elif fixture.replay_of:
            then = _("Unless an organiser steps in, it is struck out {when}.").format(when=when)
        text = sentences(trouble, then)
        return Page(text, rows=[[competition_pages.organise_button(league)]])

    async def _progress(self, job: Job) -> None:
        league, table = await self._league(job), self.reader.table(job.table_id)
        if league is None or table is None:
            return
        if (news := News(job.facts["news"])) is News.END:
            text = (await self.reader.read(Podium.read, league)).verdict()
        else:
            name = f"**{escape(league.name)}**"
            text = _(_PERSONAL[news]).format(competition=name, round=job.facts.get("round"))
        # The table that the job hangs on need not be theirs, or of this round. Nobody watches a
        # live table between games, so this goes by DM at any pace.
        heading = replace(table, name=league.name, terms=replace(table.terms, pace=Pace.DAILY))
        await self._messenger.tell(job, heading, self.reader.profile(job.user_id or 0), text, [])
