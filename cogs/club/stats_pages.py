"""Leaderboards, histories and head-to-head records. Each page is one read of the database."""

from copy import deepcopy
from datetime import UTC, datetime
from sqlite3 import Connection

from babel.dates import format_date
from discord import ButtonStyle

from cogs.club.namesakes import Roster, plain_name
from cogs.language.text import escape, listed, ordinal
from cogs.language.translation import N_, _, current_language, ngettext, pgettext
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.messages.paging import Pager
from cogs.presenter import Choice, Section
from cogs.registry import colour_of, presenter_for, title_of
from cogs.table import words
from cogs.table.pages.board import record_buttons
from cogs.table.verdict import Verdict
from engines.registry import engine_for, game_names, is_available
from engines.result import Result
from referee.competitions.ratings import shown, shown_change
from storage import players, ratings, results
from storage.models import Cause, Phase, Seat, Stay, Table
from storage.ratings import SETTLED_AFTER, Ladder, LadderRow
from storage.results import GameKind, Part, Placing, Played, Rivalry

PLAYERS_LISTED, GAMES_LISTED = 15, 8
REWORKING = N_("⏳ These ratings are still being worked out again.")
_UNRATED = {
    GameKind.HINTED: N_("It was not rated, because hints were on."),
    GameKind.COOPERATIVE: N_("It was not rated, because it was cooperative."),
    GameKind.AGAINST_COMPUTERS: N_("It was not rated, because only computers were opposed."),
}


def _provisional() -> str:
    return ngettext(
        "? marks a rating from fewer than {count} game",
        "? marks a rating from fewer than {count} games",
        SETTLED_AFTER,
    ).format(count=SETTLED_AFTER)


def _games_counted(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def name_of(person: Placing | LadderRow | players.Player) -> str:
    return escape(plain_name(person.name, person.user_id))


def _rating(row: LadderRow) -> str:
    return f"**{shown(row.mu)}**{'?' * (row.games < SETTLED_AFTER)}"


def _row_line(row: LadderRow, roster: Roster) -> str:
    games = _games_counted(row.games)
    return f"{ordinal(row.rank)} · {roster.identified(row)} · {_rating(row)} · {games}"


def _game_menu(verb: str, placeholder: str, *details: object, every: str = "") -> Menu:
    choices = [Choice("all", every)] if every else []
    choices += [Choice(game, title_of(game)) for game in game_names()]
    return Menu(placeholder, control_id(verb, 0, *details), choices)


def leaders_page(db: Connection, guild_id: int) -> Page:
    """The top of every ladder."""
    tops = {game: ratings.ladder_rows(db, Ladder(guild_id, game), 0, 3) for game in game_names()}
    roster = Roster.read(db, guild_id, (row for top in tops.values() for row in top))
    sections = [
        Section(title_of(game), "\n".join(_row_line(row, roster) for row in top))
        for game, top in tops.items()
    ]
    if not any(tops.values()):
        return Page(
            _("Nobody here has a rating yet. It takes one game between two or more people.")
        )
    sheet = Sheet(_("Leaderboards"), sections=sections, footer=_provisional())
    return Page(sheets=[sheet], rows=[_game_menu("ladder", _("See a whole leaderboard…"))])


def ladder_page(db: Connection, ladder: Ladder, user_id: int, number: int) -> Page:
    total = ratings.count(db, ladder)
    pager = Pager.nearest(number, total, PLAYERS_LISTED)
    ranked = ratings.ladder_rows(db, ladder, pager.skip, PLAYERS_LISTED)
    sheet = Sheet(
        _("{game} · leaderboard").format(game=title_of(ladder.game)), colour=colour_of(ladder.game)
    )
    player = players.find(db, ladder.guild_id, user_id)
    own = ratings.row_of(db, ladder, player.id) if player else None
    roster = Roster.read(db, ladder.guild_id, [*ranked, own] if own else ranked)
    sheet.text = "\n".join(_row_line(row, roster) for row in ranked) or (
        _("Nobody here has a rating yet. `/{command} new` opens a table.").format(
            command=ladder.game
        )
    )
    if own and own not in ranked:
        sheet.sections = [Section(_("You"), _row_line(own, roster))]
    sheet.footer = (
        pager.footer(
            ngettext("{count} player", "{count} players", total).format(count=total), _provisional()
        )
        if total
        else ""
    )
    rows: list[Row] = [
        pager.buttons("ladder", ladder.game),
        _game_menu("ladder", _("Another game…")),
    ]
    return Page(_(REWORKING) * (ratings.rework_from(db, ladder) is not None), [sheet], rows)


def outcome(played: Played, placing: Placing) -> str:
    """How a game went for one person, in a few plain words."""
    if placing.part is not Part.STAYED:
        return pgettext("outcome", "left") if placing.part is Part.LEFT else _("substitute")
    if played.kind is GameKind.COOPERATIVE and len(played.placings) > 1:
        return _("won together") if placing.won else _("lost together")
    if played.kind is GameKind.COOPERATIVE:
        return pgettext("outcome", "won") if placing.won else pgettext("outcome", "lost")
    if played.kind is GameKind.FORFEIT:
        return _("won by forfeit") if placing.won else _("closed unfinished")
    if placing.won and placing.score is None:
        return _("won by resignation")
    place, count = ordinal(placing.place), placing.out_of
    if placing.sharing > 1:
        return _("joint {place} of {count}").format(place=place, count=count)
    return _("{place} of {count}").format(place=place, count=count)


def _change(played: Played, placing: Placing) -> str:
    if change := shown_change(placing):
        return f"{change[1] - change[0]:+} → {change[1]}"
    return _("void") if played.void else _("unrated")


def _roster(db: Connection, guild_id: int, games: list[Played], *others: players.Player) -> Roster:
    return Roster.read(db, guild_id, [*others, *(p for played in games for p in played.placings)])


def _games(games: list[Played], player_id: int, title: str, roster: Roster) -> tuple[Section, Row]:
    """A list of games from one player's side, and the menu that opens any of them."""
    lines, choices = [], []
    for number, played in enumerate(games, 1):
        own = played.placing_of(player_id)
        others = [roster.plain(p) for p in played.placings if p is not own]
        company = (
            _("with {players}").format(players=listed(others[:5]))
            if others
            else _("with computers")
        )
        what = f"{title_of(played.game)} · {outcome(played, own)}"
        lines.append(
            f"{number}\\. {'🏆 ' * (own.won and not played.void)}**{what}** · "
            f"{_change(played, own)}\n"
            f"{words.moment(played.ended_at, 'd')} {escape(company)}"
        )
        day = datetime.fromtimestamp(played.ended_at, UTC)
        when = f"{format_date(day, locale=current_language().locale)}, {company}"
        choices.append(Choice(str(played.table_id), f"{number}. {what}", when))
    menu = Menu(_("Open a game, to replay or download it…"), control_id("result"), choices)
    return Section(title, "\n".join(lines)), menu if choices else []


def career_page(db: Connection, guild_id: int, user_id: int, game: str | None, number: int) -> Page:
    player = players.find(db, guild_id, user_id)
    if player is None or not (played := results.count_of(db, player.id, None)):
        return Page(
            _("{player} has not finished a game on this server yet.").format(player=f"<@{user_id}>")
        )
    total = results.count_of(db, player.id, game) if game else played
    pager = Pager.nearest(number, total, GAMES_LISTED)
    lines = []
    for career in results.careers(db, player.id):
        row = ratings.row_of(db, Ladder(guild_id, career.game), player.id)
        facts = [
            f"{_rating(row)} ({ordinal(row.rank)})" if row else _("no rating"),
            ngettext("won {count} of {games}", "won {count} of {games}", career.wins).format(
                count=career.wins, games=career.games
            ),
            ngettext("left {count}", "left {count}", career.left).format(count=career.left)
            if career.left
            else "",
        ]
        lines.append(" · ".join(filter(None, [title_of(career.game), *facts])))
    games = results.history(db, player.id, game, pager.skip, GAMES_LISTED)
    heading = _("Games of {game}").format(game=title_of(game)) if game else _("Games")
    roster = _roster(db, guild_id, games, player)
    section, menu = _games(games, player.id, heading, roster)
    sheet = Sheet(roster[player], "\n".join(lines), [section])
    sheet.footer = pager.footer(_games_counted(total), _provisional() * ("**?" in sheet.text))
    sift = _game_menu("career", _("Show one game only…"), user_id, every=_("Every game"))
    return Page(sheets=[sheet], rows=[pager.buttons("career", user_id, game or "all"), menu, sift])


def versus_page(db: Connection, guild_id: int, one_id: int, other_id: int) -> Page:
    one, other = (players.find(db, guild_id, user_id) for user_id in (one_id, other_id))
    found = results.head_to_head(db, one.id, other.id, GAMES_LISTED) if one and other else None
    if not (one and other and found and found[0]):
        return Page(
            _("{one} and {other} have not met in a rated game on this server.").format(
                one=f"<@{one_id}>", other=f"<@{other_id}>"
            )
        )
    rivalries, games = found

    def score(rivalry: Rivalry) -> str:
        facts = [f"**{rivalry.ahead}–{rivalry.behind}**"]
        if count := rivalry.level:
            facts.append(ngettext("{count} level", "{count} level", count).format(count=count))
        if count := rivalry.together:
            facts.append(_("{count} as teammates").format(count=count))
        return " · ".join(facts)

    total = Rivalry("", *map(sum, list(zip(*rivalries, strict=True))[1:]))
    lines = [f"{title_of(each.game)} · {score(each)}" for each in rivalries]
    if len(rivalries) > 1:
        lines.append(_("In all · {score}").format(score=score(total)))
    roster = _roster(db, guild_id, games)
    section, menu = _games(
        games,
        one.id,
        _("Their latest games, from {player}'s side").format(player=roster[one]),
        roster,
    )
    sheet = Sheet(
        _("{one} against {other}").format(one=roster[one], other=roster[other]),
        "\n".join(lines),
        [section],
    )
    sheet.footer = _("How often each finished ahead of the other, in rated games")
    return Page(sheets=[sheet], rows=[menu])


def _verdict(table: Table, played: Played, result: Result, roster: Roster) -> str:
    """Under the names that its people have now, as the rest of the page is."""
    table = deepcopy(table)
    names = {each.user_id: roster.plain(each) for each in played.placings if each.user_id}
    holders: list[Seat | Stay] = [*table.seats, *table.stays]
    for holder in holders:
        holder.name = names.get(holder.user_id or 0, holder.name)
    options = engine_for(table.game).options_type.model_validate(table.terms.options)
    presenter = presenter_for(table.game)(options, words.names_at(table))
    return Verdict(table, presenter, result).in_full()


def _computers(table: Table, result: Result) -> list[str]:
    """Those that were dealt in. They have a score, and no place among the people."""
    names, held = words.names_at(table), {stay.seat for stay in table.stays}
    lines = []
    for seat, score in enumerate(result.scores):
        if seat not in held:
            won = pgettext("outcome", "won") if seat in result.winners else ""
            facts = [f"**{names[seat]}**", won, _("score {score}").format(score=score)]
            lines.append(" · ".join(filter(None, facts)))
    return lines


def result_page(
    table: Table,
    played: Played,
    *,
    moderator: bool,
    roster: Roster | None = None,
    result: Result | None = None,
) -> Page:
    roster, lines = roster or Roster(), []
    if result and is_available(table.game):
        lines.append(_verdict(table, played, result, roster))
    elif table.closed is Cause.CONCEDED:
        lines.append(_("It ended by resignation, so it has no scores and no record."))
    for placing in played.placings:
        score = "" if placing.score is None else _("score {score}").format(score=placing.score)
        change = _change(played, placing) if shown_change(placing) else ""
        facts = [f"**{roster.identified(placing)}**", outcome(played, placing), score, change]
        lines.append(" · ".join(filter(None, facts)))
    lines += _computers(table, result) if result else []
    if played.void:
        lines.append("\n" + _("A moderator voided this result, so it counts for nothing."))
    elif played.kind in _UNRATED:
        lines.append("\n" + _(_UNRATED[played.kind]))
    elif played.kind is GameKind.FORFEIT:
        lines.append("\n" + _("It was closed before its end, so it has no record."))
    text = "\n".join([_("Ended {time}").format(time=words.moment(played.ended_at, "f")), *lines])
    sheet = Sheet(title_of(played.game), text, colour=colour_of(played.game))
    sheet.footer = _("Game {number}").format(number=table.id)
    buttons = record_buttons(table) if table.phase is Phase.FINISHED else []
    if moderator and not played.void:
        buttons.append(Button(_("Void"), control_id("modvoid", table.id), ButtonStyle.danger))
    return Page(sheets=[sheet], rows=[buttons])
