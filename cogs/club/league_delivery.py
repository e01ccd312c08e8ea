"""What a league still owes Discord: its round's threads and tables, and its standings post.

A league belongs to no table, so its debts are rows of its own, worked off like the outbox's.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial

import discord

from cogs import discord_patches
from cogs.club import attendance
from cogs.club.league_pages import standings_page
from cogs.delivery.outbox_worker import LONGEST_RETRY, OutboxWorker, backing_off
from cogs.language import audience, stored_names
from cogs.language.text import sentences
from cogs.language.translation import _
from cogs.messages import sender
from cogs.messages.page import Page
from cogs.request_errors import UNREACHABLE, describe
from cogs.table import refusals, words
from cogs.table.base_cog import BaseCog
from cogs.table.opening import thread_type
from cogs.table.pages import stakes
from engines.registry import is_available
from referee.admin import director
from referee.clocks.timeouts import SLACK
from referee.competitions import programmes, rounds
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.runtime.dispatcher import Dispatcher
from referee.timing import HOUR, MINUTE, quiet_until
from storage import leagues
from storage.errors import StorageError
from storage.leagues import Fixture, League, LeaguePost, Upkeep
from storage.models import Phase
from storage.outbox import Job, JobKind

log = logging.getLogger(__name__)

LEAGUES_AT_ONCE = 4
# They take about four hours.
TRIES_AT_A_THREAD = 8
_GONE = (sender.UNKNOWN_CHANNEL, sender.UNKNOWN_SERVER)
_PASSING = (Why.SHUTTING_DOWN, Why.CHANNEL_TAKEN)


class LeagueDelivery(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker) -> None:
        super().__init__(referee)
        self.sender, self._leagues = worker.sender, referee.leagues
        self._dispatcher = Dispatcher(self._due, self._attend, self.referee.now, LEAGUES_AT_ONCE)
        self.referee.rebuilder.on_leagues = self._dispatcher.poke
        worker.runners[JobKind.ROLL_CALL] = self._roll_call

    async def cog_unload(self) -> None:
        await self._dispatcher.stop(patience=2)

    async def _due(self, limit: int) -> tuple[list[int], float | None]:
        if self.referee.uptime.down:
            return [], None
        return await self._leagues.due(limit)

    async def _attend(self, league_id: int) -> None:
        kept = await self._leagues.upkeep(league_id)
        if kept is None:
            return
        next_step = await director.end_season(self.referee, kept.league)
        if kept.league.programme:
            check = partial(attendance.withdraw_departed, self.referee, self.sender, kept.league)
            next_step = await director.advance(self.referee, kept.league, check)
            if (latest := await self._leagues.upkeep(league_id)) is None:
                return
            # The first stamp, so that a change made during the step brings another.
            kept = latest._replace(stamp=kept.stamp)
        league, post = kept.league, kept.post
        if post.retry_at > self.referee.now() + SLACK and not await self._leagues.pending(league):
            await self._leagues.attended(kept, min(post.retry_at, next_step or post.retry_at))
            return
        waits = []
        # The standings are kept up even while threads are refused, and the other way round.
        for job in (self._open_round, self._keep_post):
            try:
                with audience.in_channel(self.reader, league.guild_id, league.language):
                    await job(kept)
            except UNREACHABLE as error:
                level = logging.DEBUG if post.attempts else logging.WARNING
                log.log(level, "League %d is behind (%s)", league_id, describe(error))
                waits.append(_wait_after(error, post.attempts))
            except RefereeRefusal as refusal:
                if refusal.why is not Why.SHUTTING_DOWN:
                    raise
                return
        post.attempts = post.attempts + 1 if waits else 0
        now = self.referee.now()
        post.retry_at = now + min(waits) if waits and league.programme else 0.0
        # The post reads differently once the season is over.
        ending = league.ends_at if league.ends_at > now and not league.programme else None
        times = [now + min(waits) if waits else ending, next_step]
        await self._leagues.attended(kept, min(filter(None, times), default=None))

    async def _open_round(self, kept: Upkeep) -> None:
        league = kept.league
        if await self.reader.read(programmes.is_stranded, league):
            return
        for fixture in await self._leagues.pending(league):
            # It waits, as the game's other tables do.
            if not is_available(fixture.game):
                continue
            try:
                opened = await self._open_somehow(kept, fixture)
            except discord.HTTPException as error:
                if error.code not in _GONE:
                    raise
                opened = False
            except (StorageError, *UNREACHABLE):
                raise
            except Exception as error:
                if isinstance(error, RefereeRefusal) and error.why in _PASSING:
                    raise
                await self._give_up(fixture, error)
                continue
            if not opened:
                await self._leagues.cancel(fixture)

    async def _open_somehow(self, kept: Upkeep, fixture: Fixture) -> bool:
        """Nobody is watching over a programme, so with no thread to be had it goes on by DM."""
        try:
            return await self._open(kept.league, fixture)
        except discord.HTTPException as error:
            refused = error.status in (400, 403) and kept.post.attempts >= TRIES_AT_A_THREAD
            if not (kept.league.programme and (refused or error.code == sender.UNKNOWN_CHANNEL)):
                raise
        await self._leagues.note_thread(fixture, programmes.nowhere(fixture))
        return await self._open(kept.league, fixture)

    async def _give_up(self, fixture: Fixture, error: Exception) -> None:
        """It would fail again at every try, and hold up the tables and rounds that follow."""
        await self._leagues.cancel(fixture, undealt=True)
        what, why = f"League {fixture.league_id}: a table could not be dealt", ""
        if isinstance(error, RefereeRefusal):
            log.warning("%s (%s)", what, error.why.name)
            why = refusals.by_referee(error)
        else:
            log.error("%s", what, exc_info=error)
        if fixture.thread_id:
            page = Page(sentences(_("This table could not be dealt, so it is cancelled."), why))
            with suppress(*UNREACHABLE):
                await self.sender.send(fixture.thread_id, page, secrets.token_hex(10), silent=True)

    async def _open(self, league: League, fixture: Fixture) -> bool:
        await asyncio.to_thread(rounds.check_deal, fixture)
        people = await self._leagues.turnout(fixture)
        if len(people) < rounds.FEWEST_PEOPLE:
            return False
        # Someone may have opened a table in the thread while the bot was stopped.
        rival = self.reader.open_table_in(fixture.thread_id or 0)
        if rival or not fixture.thread_id:
            name = _("{league} · round {round} · table {number}").format(
                league=league.name, round=fixture.round, number=fixture.number
            )
            client = self.sender.client
            kind = thread_type(client.get_channel(fixture.channel_id))
            thread_id = await self.sender.new_thread(
                fixture.channel_id,
                lambda: discord_patches.create_thread(client, fixture.channel_id, name, kind),
            )
            await self._leagues.note_thread(fixture, thread_id)
            # That took a while, in which one of them may have had their data deleted.
            return await self._open(league, fixture)
        name = stored_names.of_round(league.name, fixture.round)
        opening = rounds.opening_for(league, fixture, name, people[0][0].user_id)
        furnish = partial(rounds.seat, fixture=fixture, people=people)
        if league.programme:
            decks = await self.reader.read(programmes.decks_for, league, fixture)
            furnish = partial(
                programmes.seat, league=league, fixture=fixture, people=people, brought=decks
            )
        try:
            await self.referee.open_table(opening, furnish)
        except RefereeRefusal as refusal:
            if refusal.why is not Why.BEING_ERASED:
                raise
            return await self._open(league, fixture)
        return True

    async def _keep_post(self, kept: Upkeep) -> None:
        league, post = kept.league, kept.post
        page = await self.reader.read(standings_page, league, self.referee.now())
        try:
            if not (post.edition == league.edition and await self._edited(post, page)):
                await self._post(league, post, page)
        except discord.HTTPException as error:
            if error.code == sender.UNKNOWN_MESSAGE:
                # The nonce belongs to a message that has since been deleted.
                post.nonce = secrets.token_hex(10)
            if error.code not in _GONE:
                raise
            log.info("League %d: the channel of its standings is gone", league.id)

    async def _edited(self, post: LeaguePost, page: Page) -> bool:
        if post.channel_id is None or post.message_id is None:
            return False
        if post.showing != page.fingerprint:
            if not await self.sender.edit_if_there(post.channel_id, post.message_id, page):
                return False
            post.showing = page.fingerprint
        return True

    async def _post(self, league: League, post: LeaguePost, page: Page) -> None:
        message = await self.sender.send_lasting(league.channel_id, page, post.nonce)
        if post.channel_id and post.message_id:
            await self.sender.delete(post.channel_id, post.message_id)
        post.channel_id, post.message_id = league.channel_id, message.id
        post.edition = league.edition
        post.showing, post.nonce = page.fingerprint, secrets.token_hex(10)

    async def _roll_call(self, job: Job) -> None:
        """A mention also brings each player into the thread."""
        table = self.reader.table(job.table_id)
        if table is None or table.channel_gone or not table.open:
            return
        people = [seat.user_id for seat in table.seats if seat.user_id]
        what = _("Your turns come by DM, and **My hand** shows them here.")
        if table.phase is Phase.LOBBY:
            what = _("{owner} presses **Start** when you are all ready.").format(
                owner=f"<@{table.owner_id}>"
            )
        if table.stake:
            what = sentences(stakes.before(table.stake), await self._deadline(table.id), what)
        mentions = " ".join(f"<@{user_id}>" for user_id in people)
        yours = _("This is your table for **{table}**.").format(table=words.heading(table))
        page = Page(f"{mentions}\n{sentences(yours, what)}")
        rests = [self.reader.profile(each).rest for each in people]
        # One message serves them all, so it is silent if any of them is in quiet hours.
        silent = any(quiet_until(rest, table.terms.pace, self.referee.now()) for rest in rests)
        await self.sender.send(table.channel_id, page, job.nonce, mentions=people, silent=silent)

    async def _deadline(self, table_id: int) -> str:
        league_id = await self.reader.read(leagues.league_of_table, table_id)
        kept = await self._leagues.upkeep(league_id or 0)
        if not (kept and kept.league.programme and (clock := kept.league.programme.clock)):
            return ""
        time = words.moment(clock.deadline, "f")
        return _("Stand-ins finish the game if it is not over by {time}.").format(time=time)


def _wait_after(error: Exception, attempts: int) -> float:
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    # Refused requests count toward a ban, so those are tried rarely.
    refused = isinstance(error, discord.HTTPException) and error.status in (400, 401, 403)
    first, longest = (MINUTE, 6 * HOUR) if refused else (2.0, LONGEST_RETRY)
    return backing_off(attempts, first, longest)
