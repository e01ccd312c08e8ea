"""The controls of a competition that runs itself: its details, and its organisers' panel."""

from cogs.club import competition_pages
from cogs.language.translation import _
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from referee.admin import director
from referee.competitions.entrants import programme_of
from referee.competitions.interventions import Intervention
from referee.refusals import RefereeRefusal, Why
from storage.leagues import League


def _numbers(*digits: str) -> list[int]:
    if not digits or not all(each.isdecimal() and len(each) < 21 for each in digits):
        raise RefereeRefusal(Why.NOT_OFFERED)
    return list(map(int, digits))


def _which(*digits: str) -> tuple[int, int]:
    """A round, and a table's number in it."""
    numbers = _numbers(*digits)
    return numbers[0], numbers[-1]


class CompetitionCog(BaseCog):
    async def _league(self, call: Call, league_id: str) -> League:
        league = await self.referee.leagues.get(call.guild_id, *_numbers(league_id))
        if league.programme is None:
            raise RefereeRefusal(Why.NOT_OFFERED)
        return league

    async def _organised(self, call: Call, league_id: str) -> League:
        await call.need_moderator(call.guild_id)
        return await self._league(call, league_id)

    async def _by(self, call: Call, league_id: str) -> Intervention:
        league = await self._organised(call, league_id)
        return Intervention(league.guild_id, league.id, call.user_id, self.referee.now())

    async def _done(self, call: Call, league_id: str, news: str) -> None:
        call.stored = True
        league = await self._league(call, league_id)
        await call.show(await self.reader.read(competition_pages.panel_page, league, news))

    @control("competition")
    async def details(self, call: Call, league_id: str, number: str = "", way: str = "") -> None:
        asked = await self._league(call, league_id), _numbers(number or "0")[0]
        page = await self.reader.read(competition_pages.details_page, *asked)
        await (call.show if number else call.send)(page)

    @control("organise")
    async def organise(self, call: Call, league_id: str) -> None:
        league = await self._organised(call, league_id)
        await call.show(await self.reader.read(competition_pages.panel_page, league))

    @control("hold")
    async def pause(self, call: Call, league_id: str, paused: str) -> None:
        by = await self._by(call, league_id)
        game = programme_of(await self._league(call, league_id)).game
        outages = self.referee.outages(game, by.now)
        await director.intervene(self.referee, by.pause, paused == "1", outages)
        await self._done(call, league_id, "")

    @control("together")
    async def choose_table(self, call: Call, league_id: str) -> None:
        by = await self._by(call, league_id)
        await director.intervene(self.referee, by.choose_table, _numbers(*call.values))
        news = _("They will sit together in the next round, if it has a table that holds them.")
        await self._done(call, league_id, news)

    @control("reserve")
    async def pick_reserve(self, call: Call, league_id: str) -> None:
        await self.list_places(call, league_id, next(iter(call.values), ""))

    @control("places")
    async def list_places(
        self, call: Call, league_id: str, reserve: str, number: str = "0", way: str = ""
    ) -> None:
        league, (player_id, page) = (
            await self._organised(call, league_id),
            _numbers(reserve, number),
        )
        await call.show(
            await self.reader.read(competition_pages.replacing_page, league, player_id, page)
        )

    @control("relieve")
    async def replace(self, call: Call, league_id: str, reserve: str) -> None:
        by, old = await self._by(call, league_id), _numbers(*call.values)[0]
        await director.replace_entrant(self.referee, by, old, _numbers(reserve)[0])
        await self._done(call, league_id, _("The reserve has taken that place."))

    @control("doubt")
    async def pick_table(self, call: Call, league_id: str) -> None:
        league, which = await self._organised(call, league_id), "".join(call.values).split("-")
        await call.show(
            await self.reader.read(competition_pages.doubt_page, league, _which(*which))
        )

    @control("decide")
    async def decide(
        self, call: Call, league_id: str, round_number: str, number: str, nobody: str = ""
    ) -> None:
        by = await self._by(call, league_id)
        going_on = [] if nobody else _numbers(*call.values)
        await director.intervene(self.referee, by.decide, _which(round_number, number), going_on)
        await self._done(call, league_id, _("That table is decided."))

    @control("play-again")
    async def replay(self, call: Call, league_id: str, round_number: str, number: str) -> None:
        by = await self._by(call, league_id)
        await director.intervene(self.referee, by.replay, _which(round_number, number))
        await self._done(call, league_id, _("I am opening a new table for them."))
