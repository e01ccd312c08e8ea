"""Results and standings as CSV that a spreadsheet opens correctly, and never runs."""

import asyncio
import codecs
import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from io import BytesIO, StringIO
from sqlite3 import Connection
from zipfile import ZIP_DEFLATED, ZipFile

from cogs.club.stats_pages import plain_name, title_of
from cogs.table.refusals import Sorry
from referee import standings
from referee.ratings import shown
from storage.database import Database
from storage.leagues import League
from storage.results import Placing, Played

# Discord takes 10 MiB from a bot on any server.
LARGEST_FILE = 9 * 2**20
READ_AT_ONCE = 500
RESULT_COLUMNS = (
    *("game_id", "game", "ended_utc", "kind", "void", "player_id", "player", "seat", "part"),
    *("place", "score", "rating_before", "rating_after"),
)
# Where the separator is a semicolon, quotes do not stop a name from being split into cells.
_FORMULA = re.compile(r"""(^|[;,\t])(?=[\s"]*[=+\-@＝＋－＠])""")
_NUMBER_OR_DATE = re.compile(r"(?=.*\d)[\d\s.,:/%$€£()-]+(e[+-]?\d+)?|true|false", re.IGNORECASE)
# Servers with an export in hand. A large one keeps a reader busy for many seconds.
_exporting: set[int] = set()


def as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) else _FORMULA.sub(r"\1'", name)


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
            *(each.rank, each.player_id, as_text(plain_name(each.name, each.user_id))),
            *(standings.figure(each.points), each.games, each.wins),
        )
        for each in standings.read(db, league)
    )


def _row(played: Played, placing: Placing) -> list[object]:
    ended = f"{datetime.fromtimestamp(played.ended_at, UTC):%Y-%m-%d %H:%M}"
    # A deleted person's games are not tied to one another.
    player_id = placing.player_id if placing.user_id else None
    name = as_text(plain_name(placing.name, placing.user_id))
    return [
        *(played.table_id, title_of(played.game), ended, played.kind),
        *("yes" if played.void else "no", player_id, name, placing.seat + 1, placing.part),
        *(placing.place or None, placing.score),
        *(None if mu is None else shown(mu) for mu in (placing.mu_before, placing.mu)),
    ]


async def results_csv(
    database: Database,
    guild_id: int,
    onward: Callable[[Connection, int, int], list[Played]],
    league: League | None = None,
    rounds: Mapping[int | None, int] | None = None,
) -> bytes:
    """A row for each person in each game. It is read in pieces, so that other readers get turns."""

    def extras(played: Played, placing: Placing) -> list[object]:
        if league is None or rounds is None:
            return []
        points = standings.figure(standings.earned(league, played, placing))
        return [rounds.get(played.table_id), points]

    def piece(db: Connection, first: int) -> tuple[bytes, int | None]:
        games = onward(db, first, READ_AT_ONCE)
        rows = ([*_row(g, each), *extras(g, each)] for g in games for each in g.placings)
        return _lines(rows), games[-1].id + 1 if games else None

    pieces = [_heading([*RESULT_COLUMNS, *(("round", "points") if league else ())])]
    first: int | None = 0
    if guild_id in _exporting:
        raise Sorry("I am still making an export for this server. Ask again when it has come.")
    _exporting.add(guild_id)
    try:
        while first is not None:
            lines, first = await database.read(piece, first)
            pieces.append(lines)
    finally:
        _exporting.discard(guild_id)
    return b"".join(pieces)


async def packed(files: dict[str, bytes], zip_name: str = "results.zip") -> dict[str, bytes] | None:
    """The files, or a zip of them if they are large. None if even that is too large to send."""

    def zipped() -> bytes:
        archive = BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED) as folder:
            for name, data in files.items():
                folder.writestr(name, data)
        return archive.getvalue()

    if sum(map(len, files.values())) <= LARGEST_FILE:
        return files
    archive = await asyncio.to_thread(zipped)
    return {zip_name: archive} if len(archive) <= LARGEST_FILE else None
