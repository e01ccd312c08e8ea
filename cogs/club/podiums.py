"""The end of any league or knockout, in words and as a picture."""

from dataclasses import dataclass
from sqlite3 import Connection

from cogs.club import competition_pictures as pictures
from cogs.club.competition_pictures import Row
from cogs.club.namesakes import Roster
from cogs.drawing.png import encode
from cogs.language.text import escape, listed, ordinal
from cogs.language.translation import _, ngettext
from cogs.registry import title_of
from cogs.table import words
from referee.competitions import standings
from storage import players
from storage.leagues import League

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@dataclass(frozen=True, slots=True)
class Podium:
    league: League
    rows: list[Row]

    @classmethod
    def read(cls, db: Connection, league: League) -> "Podium":
        placed = league.programme.podium if league.programme else standings.podium(db, league)
        people = {each: players.get(db, each) for _rank, each in placed}
        roster = Roster.read(db, league.guild_id, people.values())
        scored = (
            [] if league.programme and league.programme.knockout else standings.read(db, league)
        )
        points = {each.player_id: words.league_points(each.points) for each in scored}
        rows = [Row(rank, roster.plain(people[n]), points.get(n, "")) for rank, n in placed]
        return cls(league, rows)

    def verdict(self) -> str:
        winners = [f"**{escape(row.name)}**" for row in self.rows if row.rank == 1]
        if not winners:
            return _("It has ended with no winner.")
        return "🏆 " + ngettext(
            "{players} wins {competition}.", "{players} share {competition}.", len(winners)
        ).format(players=listed(winners), competition=escape(self.league.name))

    def lines(self) -> list[str]:
        return [f"{_MEDALS[e.rank]} {ordinal(e.rank)} · {escape(e.name)}" for e in self.rows]

    def picture(self) -> bytes | None:
        games = listed(map(title_of, self.league.games))
        return encode(pictures.podium(self.league.name, games, self.rows)) if self.rows else None
