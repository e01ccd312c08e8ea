"""A league's standings, in its channel and in private. Each page is one read of the database."""

from functools import partial
from sqlite3 import Connection

from discord import ButtonStyle

import storage.standings
from cogs.club import competition_pages
from cogs.club.namesakes import Roster
from cogs.language.text import escape, listed, ordinal, sentences, size_of
from cogs.language.translation import N_, _, ngettext
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.messages.paging import Pager
from cogs.presenter import Choice, Section
from cogs.registry import title_of
from cogs.table import words
from referee.competitions import entrants, standings
from storage import leagues, listings, players, results
from storage.leagues import Fixture, League
from storage.models import Cause
from storage.standings import Standing

LINES = 20
ROUND_ROOM = 2400
PEOPLE_LISTED = 25
RECOUNTING = N_("⏳ The terms have changed, and the standings are still being counted again.")


def _line(standing: Standing, roster: Roster) -> str:
    points = words.league_points(standing.points)
    whole, part = divmod(standing.points, standings.WHOLE)
    earned = ngettext("**{points}** point", "**{points}** points", 2 if part else whole).format(
        points=points
    )
    won = ngettext("won {count} of {games}", "won {count} of {games}", standing.wins).format(
        count=standing.wins, games=standing.games
    )
    return " · ".join([ordinal(standing.rank), roster.identified(standing), earned, won])


def terms_of(league: League, now: float) -> str:
    points = ", ".join(f"{ordinal(n)} {each}" for n, each in enumerate(league.points, 1))
    starts, ends = (words.moment(time, "f") for time in (league.starts_at, league.ends_at))
    season = _("From {starts} until {ends}.").format(starts=starts, ends=ends)
    if now >= league.ends_at:
        season = _("The season ended {time}. Games begun before then still count.").format(
            time=ends
        )
    scale = _("Points: {points}.").format(points=points)
    return f"{season}\n{_what_counts(league)}{_limits(league)}\n{scale}"


def _what_counts(league: League) -> str:
    games = listed(map(title_of, league.games))
    if league.rounds_only and games:
        return _("Only its rounds count: {games}.").format(games=games)
    if league.rounds_only:
        return _("Only its rounds count.")
    if games:
        return _("Every table of {games} counts.").format(games=games)
    return _("Every table of any game counts.")


def _limits(league: League) -> str:
    if league.same_opponents is None or league.rounds_only:
        return ""
    limit = ngettext(
        "Outside its rounds, only your first game against the same opponents counts.",
        "Outside its rounds, only your first {count} games against the same opponents count.",
        league.same_opponents,
    ).format(count=league.same_opponents)
    return "\n" + sentences(limit, _("A game given up at its start earns nothing."))


def _state(db: Connection, fixture: Fixture) -> str:
    table = listings.salvage(db, fixture.table_id) if fixture.table_id else None
    if fixture.undealt:
        return _("Table {number} · cancelled, as it could not be dealt").format(
            number=fixture.number
        )
    numbered = _("Table {number}").format(number=fixture.number)
    if table is None:
        state = _("being opened") if fixture.pending else _("cancelled")
        return f"{numbered} · {state}"
    if table.open:
        state = _("under way")
    elif table.closed and table.closed is not Cause.CONCEDED:
        state = _("closed")
    else:
        played = results.of_table(db, table.id)
        state = _("void") if played and played.void else _("finished")
    where = numbered if table.channel_gone else f"<#{table.channel_id}>"
    return f"{where} · {state}"


def _round(db: Connection, league: League) -> list[Section]:
    """The latest round's tables, with their players if there is room."""
    latest = leagues.fixtures(db, league.id, leagues.last_round(db, league.id))
    if not latest:
        return []
    states = [_state(db, fixture) for fixture in latest]
    drawn = {n: players.get(db, n) for each in latest for n in each.player_ids + each.byes}
    roster = Roster.read(db, league.guild_id, drawn.values())
    people = [", ".join(roster[drawn[n]] for n in each.player_ids) for each in latest]
    text = "\n".join(f"{state}\n{names}" for state, names in zip(states, people, strict=True))
    title = _("Round {number} · {game}").format(
        number=latest[0].round, game=title_of(latest[0].game)
    )
    if size_of(text) > ROUND_ROOM:
        text = "\n".join(states)
    if byes := [roster[drawn[n]] for n in latest[0].byes]:
        text += "\n" + ngettext("Bye: {players}", "Byes: {players}", len(byes)).format(
            players=listed(byes)
        )
    return [Section(title, text)]


def standings_page(
    db: Connection, league: League, now: float, user_id: int | None = None, number: int = 0
) -> Page:
    """Without a `user_id` it is the channel's post, which shows only the first page."""
    if league.programme:
        return competition_pages.post_page(db, league, user_id)
    table = standings.read(db, league)
    pager = Pager.nearest(number, len(table), LINES)
    shown = table[pager.skip :][:LINES]
    own = [each for each in table if each.user_id == user_id and each not in shown]
    sheet = Sheet(f"🏆 {escape(league.name)}", terms_of(league, now))
    line = partial(_line, roster=Roster.read(db, league.guild_id, shown + own))
    sheet.sections = [
        Section(_("Standings"), "\n".join(map(line, shown)) or _("No game has counted yet.")),
        Section(_("You"), "\n".join(map(line, own))),
        *_round(db, league),
    ]
    count = len(leagues.signed_up(db, league.id))
    signed_up = ngettext(
        "{count} signed up for rounds", "{count} signed up for rounds", count
    ).format(count=count)
    ranked = ngettext("{count} player", "{count} players", len(table)).format(count=len(table))
    buttons = []
    if now < league.ends_at:
        sheet.text += "\n" + _("Sign up to be seated in each round. Your turns then come by DM.")
        buttons = [
            Button(_("Sign up"), control_id("signup", 0, league.id), ButtonStyle.success),
            Button(_("Withdraw"), control_id("signoff", 0, league.id)),
            Button(_("Who is in"), control_id("entrants", 0, league.id)),
        ]
    if user_id is None:
        sheet.footer = f"{ranked} · {signed_up}"
        turns = [Button(_("All standings"), control_id("standings", 0, league.id))] * bool(
            pager.last
        )
    else:
        sheet.footer = pager.footer(ranked, signed_up)
        turns = pager.buttons("standings", league.id)
    recounting = storage.standings.recount_from(db, league.id) is not None
    return Page(_(RECOUNTING) * recounting, [sheet], [buttons, turns])


def entrants_page(db: Connection, league: League, number: int, *, organiser: bool) -> Page:
    everyone = sorted(leagues.signed_up(db, league.id), key=lambda each: each.name.casefold())
    if league.programme:
        current = entrants.still_in(db, league) + entrants.reserves(db, league)
        everyone = [each for each in everyone if each.id in current]
    pager = Pager.nearest(number, len(everyone), PEOPLE_LISTED)
    shown = everyone[pager.skip :][:PEOPLE_LISTED]
    sheet = Sheet(_("{league} · signed up").format(league=escape(league.name)))
    roster = Roster.read(db, league.guild_id, shown)
    sheet.text = "\n".join(map(roster.identified, shown)) or _("Nobody yet.")
    sheet.footer = pager.footer(
        ngettext("{count} person", "{count} people", len(everyone)).format(count=len(everyone))
    )
    rows: list[Row] = [pager.buttons("entrants", league.id)]
    if organiser and shown:
        choices = [Choice(str(each.id), roster.plain(each)) for each in shown]
        target = control_id("unlist", 0, league.id, pager.at)
        rows.append(Menu(_("Take someone off the list…"), target, choices))
    return Page(sheets=[sheet], rows=rows)
