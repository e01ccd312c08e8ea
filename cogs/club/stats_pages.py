"""Leaderboards, histories and head-to-head records. Each page is one read of the database."""

from datetime import UTC, datetime
from sqlite3 import Connection

from discord import ButtonStyle

from cogs.language.text import LONGEST_PLAYER_NAME, counted, escape, listed, ordinal, tidy
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.messages.paging import Pager
from cogs.presenter import Choice, Section
from cogs.registry import colour_of, title_of
from cogs.table import words
from cogs.table.pages.board import record_buttons
from engines.registry import game_names
from referee.admin.privacy import ANONYMOUS
from referee.competitions.ratings import shown, shown_change
from storage import players, ratings, results
from storage.models import Phase, Table
from storage.ratings import SETTLED_AFTER, Ladder, LadderRow
from storage.results import GameKind, Part, Placing, Played, Rivalry

PLAYERS_LISTED, GAMES_LISTED = 15, 8
PROVISIONAL = f"? marks a rating from fewer than {SETTLED_AFTER} games"
REWORKING = "⏳ A result was voided, and these ratings are still being worked out again."
_UNRATED = {
    GameKind.HINTED: "hints were on",
    GameKind.COOPERATIVE: "it was cooperative",
    GameKind.AGAINST_COMPUTERS: "only computers were opposed",
}


def plain_name(name: str, user_id: int | None) -> str:
    return ANONYMOUS if user_id is None else tidy(name, LONGEST_PLAYER_NAME) or "A player"


def name_of(person: Placing | LadderRow | players.Player) -> str:
    return escape(plain_name(person.name, person.user_id))


def _rating(row: LadderRow) -> str:
    return f"**{shown(row.mu)}**{'?' * (row.games < SETTLED_AFTER)}"


def _row_line(row: LadderRow) -> str:
    games = counted(row.games, "game")
    return f"{ordinal(row.rank)} · {name_of(row)} · {_rating(row)} · {games}"


def _game_menu(verb: str, placeholder: str, *details: object, every: str = "") -> Menu:
    choices = [Choice("all", every)] if every else []
    choices += [Choice(game, title_of(game)) for game in game_names()]
    return Menu(placeholder, control_id(verb, 0, *details), choices)


def leaders_page(db: Connection, guild_id: int) -> Page:
    """The top of every ladder."""
    tops = {game: ratings.ladder_rows(db, Ladder(guild_id, game), 0, 3) for game in game_names()}
    sections = [Section(title_of(g), "\n".join(map(_row_line, top))) for g, top in tops.items()]
    if not any(tops.values()):
        return Page("Nobody here has a rating yet. It takes one game between two or more people.")
    sheet = Sheet("Leaderboards", sections=sections, footer=PROVISIONAL)
    return Page(sheets=[sheet], rows=[_game_menu("ladder", "See a whole leaderboard…")])


def ladder_page(db: Connection, ladder: Ladder, user_id: int, number: int) -> Page:
    total = ratings.count(db, ladder)
    pager = Pager.nearest(number, total, PLAYERS_LISTED)
    ranked = ratings.ladder_rows(db, ladder, pager.skip, PLAYERS_LISTED)
    sheet = Sheet(f"{title_of(ladder.game)} · leaderboard", colour=colour_of(ladder.game))
    sheet.text = "\n".join(map(_row_line, ranked)) or (
        f"Nobody here has a rating yet. `/{ladder.game} new` opens a table."
    )
    player = players.find(db, ladder.guild_id, user_id)
    own = ratings.row_of(db, ladder, player.id) if player else None
    if own and own not in ranked:
        sheet.sections = [Section("You", _row_line(own))]
    sheet.footer = pager.footer(counted(total, "player"), PROVISIONAL) if total else ""
    rows: list[Row] = [pager.buttons("ladder", ladder.game), _game_menu("ladder", "Another game…")]
    return Page(REWORKING * (ratings.rework_from(db, ladder) is not None), [sheet], rows)


def outcome(played: Played, placing: Placing) -> str:
    """How a game went for one person, in a few plain words."""
    if placing.part is not Part.STAYED:
        return "left" if placing.part is Part.LEFT else "substitute"
    if played.kind is GameKind.COOPERATIVE:
        return "won together" if placing.won else "played together"
    if played.kind is GameKind.FORFEIT:
        return "won by forfeit" if placing.won else "closed unfinished"
    return f"{'joint ' * (placing.sharing > 1)}{ordinal(placing.place)} of {placing.out_of}"


def _change(played: Played, placing: Placing) -> str:
    if change := shown_change(placing):
        return f"{change[1] - change[0]:+} → {change[1]}"
    return "void" if played.void else "unrated"


def _games(games: list[Played], player_id: int, title: str) -> tuple[Section, Row]:
    """A list of games from one player's side, and the menu that opens any of them."""
    lines, choices = [], []
    for played in games:
        own = played.placing_of(player_id)
        others = [plain_name(p.name, p.user_id) for p in played.placings if p is not own]
        company = f"with {listed(others[:5])}" if others else "with computers"
        what = f"{title_of(played.game)} · {outcome(played, own)}"
        lines.append(
            f"{'🏆 ' * (own.won and not played.void)}**{what}** · {_change(played, own)}\n"
            f"{words.moment(played.ended_at, 'd')} {escape(company)}"
        )
        day = datetime.fromtimestamp(played.ended_at, UTC)
        choices.append(Choice(str(played.table_id), what, f"{day.day} {day:%b %Y}, {company}"))
    menu = Menu("Open a game, to replay or download it…", control_id("result"), choices)
    return Section(title, "\n".join(lines)), menu if choices else []


def career_page(db: Connection, guild_id: int, user_id: int, game: str | None, number: int) -> Page:
    player = players.find(db, guild_id, user_id)
    if player is None or not (played := results.count_of(db, player.id, None)):
        return Page(f"<@{user_id}> has not finished a game on this server yet.")
    total = results.count_of(db, player.id, game) if game else played
    pager = Pager.nearest(number, total, GAMES_LISTED)
    lines = []
    for career in results.careers(db, player.id):
        row = ratings.row_of(db, Ladder(guild_id, career.game), player.id)
        facts = [
            f"{_rating(row)} ({ordinal(row.rank)})" if row else "no rating",
            f"won {career.wins} of {career.games}",
            f"left {career.left}" if career.left else "",
        ]
        lines.append(" · ".join(filter(None, [title_of(career.game), *facts])))
    games = results.history(db, player.id, game, pager.skip, GAMES_LISTED)
    heading = f"Games of {title_of(game)}" if game else "Games"
    section, menu = _games(games, player.id, heading)
    sheet = Sheet(name_of(player), "\n".join(lines), [section])
    sheet.footer = pager.footer(counted(total, "game"), PROVISIONAL * ("**?" in sheet.text))
    sift = _game_menu("career", "Show one game only…", user_id, every="Every game")
    return Page(sheets=[sheet], rows=[pager.buttons("career", user_id, game or "all"), menu, sift])


def versus_page(db: Connection, guild_id: int, one_id: int, other_id: int) -> Page:
    one, other = (players.find(db, guild_id, user_id) for user_id in (one_id, other_id))
    found = results.head_to_head(db, one.id, other.id, GAMES_LISTED) if one and other else None
    if not (one and other and found and found[0]):
        return Page(f"<@{one_id}> and <@{other_id}> have not met in a rated game on this server.")
    rivalries, games = found

    def score(rivalry: Rivalry) -> str:
        level = f" · {rivalry.level} level" if rivalry.level else ""
        team = f" · {rivalry.together} as teammates" if rivalry.together else ""
        return f"**{rivalry.ahead}–{rivalry.behind}**{level}{team}"

    total = Rivalry("", *map(sum, list(zip(*rivalries, strict=True))[1:]))
    lines = [f"{title_of(each.game)} · {score(each)}" for each in rivalries]
    if len(rivalries) > 1:
        lines.append(f"In all · {score(total)}")
    section, menu = _games(games, one.id, f"Their latest games, from {name_of(one)}'s side")
    sheet = Sheet(f"{name_of(one)} against {name_of(other)}", "\n".join(lines), [section])
    sheet.footer = "How often each finished ahead of the other, in rated games"
    return Page(sheets=[sheet], rows=[menu])


def result_page(table: Table, played: Played, *, moderator: bool) -> Page:
    lines = []
    for placing in played.placings:
        score = "" if placing.score is None else f"score {placing.score}"
        change = _change(played, placing) if shown_change(placing) else ""
        facts = [f"**{name_of(placing)}**", outcome(played, placing), score, change]
        lines.append(" · ".join(filter(None, facts)))
    if played.void:
        lines.append("\nA moderator voided this result, so it counts for nothing.")
    elif played.kind in _UNRATED:
        lines.append(f"\nIt was not rated, because {_UNRATED[played.kind]}.")
    elif played.kind is GameKind.FORFEIT:
        lines.append("\nIt was closed before its end, so it has no record.")
    text = "\n".join([f"Ended {words.moment(played.ended_at, 'f')}", *lines])
    sheet = Sheet(title_of(played.game), text, colour=colour_of(played.game))
    sheet.footer = f"Game {table.id}"
    buttons = record_buttons(table) if table.phase is Phase.FINISHED else []
    if moderator and not played.void:
        buttons.append(Button("Void", control_id("modvoid", table.id), ButtonStyle.danger))
    return Page(sheets=[sheet], rows=[buttons])
