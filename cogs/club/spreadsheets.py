"""Results and standings as CSV that a spreadsheet opens correctly, and never runs."""

import codecs
import csv
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from io import StringIO
from sqlite3 import Connection

from cogs.club.namesakes import plain_name
from cogs.registry import title_of
from referee.competitions import standings
from referee.competitions.limits import Limits
from referee.competitions.ratings import shown_change
from referee.referee import Referee
from storage import leagues, players
from storage.leagues import League
from storage.results import Played

READ_AT_ONCE = 100
RESULT_COLUMNS = (
    *("game_id", "game", "ended_utc", "kind", "void", "player_id", "player", "seat", "part"),
    *("place", "score", "rating_before", "rating_after"),
)
# Where the separator is a semicolon, quotes do not stop a name from being split into cells.
_FORMULA = re.compile(r"""(^|[;,\t])(?=[\s"]*[=+\-@＝＋－＠])""")
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|(nov|dec)(ember)?"
)
_FIGURES = r"[\d\s.,:/%$€£()-]"
_NOT_TEXT = re.compile(
    rf"(?=.*\d){_FIGURES}*({_MONTH}|[ap]m|(?<=\d)e[+-]?\d)?{_FIGURES}*|true|false|#n/a|#[\w/]+[!?]",
    re.IGNORECASE,
)


def as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else _FORMULA.sub(r"\1'", name)


def _name(name: str, user_id: int | None) -> str:
    return as_text(plain_name(name, user_id))


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _heading(columns: Sequence[str]) -> bytes:
    # Without the mark, Excel reads the file in the machine's own code page.
    return codecs.BOM_UTF8 + _lines([columns])


def standings_csv(db: Connection, league: League) -> bytes:
    return _heading(("rank", "player_id", "player", "points", "games", "wins")) + _lines(
        (
            *(each.rank, each.player_id, _name(each.name, each.user_id)),
            *(standings.figure(each.points), each.games, each.wins),
        )
        for each in standings.read(db, league)
    )


def _rows(played: Played, name_for: Callable[[str, int | None], str]) -> Iterator[list[object]]:
    ended = time.strftime("%Y-%m-%d %H:%M", time.gmtime(played.ended_at))
    void = "yes" if played.void else "no"
    game = played.table_id, title_of(played.game), ended, played.kind.value, void
    for each in played.placings:
        # A deleted person's games are not tied to one another.
        player_id = each.player_id if each.user_id else None
        yield [
            *(*game, player_id, name_for(each.name, each.user_id), each.seat + 1, each.part.value),
            *(each.place or None, each.score, *(shown_change(each) or (None, None))),
        ]


def _awards(db: Connection, league: League) -> Iterator[list[object]]:
    """Places that an organiser gave at a table with no result."""
    for fixture in leagues.fixtures(db, league.id):
        for player_id, (place, sharing) in fixture.awarded.items():
            player = players.get(db, player_id)
            known = {
                "game_id": fixture.table_id,
                "game": title_of(fixture.game),
                "kind": "awarded",
                "void": "no",
                "player_id": player_id if player.user_id else None,
                "player": _name(player.name, player.user_id),
                "place": place,
            }
            points = standings.figure(standings.worth(league, place, sharing))
            yield [*map(known.get, RESULT_COLUMNS), fixture.round, points, "yes"]


async def results_csv(
    referee: Referee,
    onward: Callable[[Connection, int, int], list[Played]],
    league: League | None = None,
    rounds: Mapping[int | None, int] | None = None,
) -> bytes:
    """A row for each person in each game, made in short pieces that give way to presses."""
    name_for = cache(_name)

    def rows(played: Played, limits: Limits | None) -> Iterator[list[object]]:
        counted = limits.counted(played) if limits else ()
        for placing, row in zip(played.placings, _rows(played, name_for), strict=True):
            if league:
                counts = placing.player_id in counted
                points = standings.figure(counts * standings.earned(league, played, placing))
                row += [(rounds or {}).get(played.table_id), points, "yes" if counts else "no"]
            yield row

    def piece(db: Connection, first: int) -> tuple[bytes, int | None]:
        games = onward(db, first, READ_AT_ONCE)
        limits = Limits(db, league) if league else None
        lines = _lines(row for played in games for row in rows(played, limits))
        return lines, games[-1].id + 1 if games else None

    pieces = [_heading([*RESULT_COLUMNS, *(("round", "points", "counted") if league else ())])]
    first: int | None = 0
    while first is not None:
        await referee.priority.lull()
        lines, first = await referee.reader.read_at_length(piece, first)
        pieces.append(lines)
    if league:
        pieces.append(await referee.reader.read_at_length(lambda db: _lines(_awards(db, league))))
    return b"".join(pieces)
