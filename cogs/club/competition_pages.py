"""The pages of a competition that runs itself: its post, its news, and its organisers' panel."""

from dataclasses import replace
from sqlite3 import Connection

from discord import ButtonStyle

from cogs.club.competition_facts import Competition
from cogs.club.podiums import Podium
from cogs.language.text import escape, listed
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, Menu, Page, Picker, Row, Sheet, control_id
from cogs.messages.paging import Pager
from cogs.presenter import Choice, Section
from referee.competitions import entrants, interventions, rulings
from storage import players, preferences
from storage.leagues import Fixture, League

# Short of an embed's room even when every name is as long as it can be.
LINES = 12
MENU_ROOM = 25


def post_page(db: Connection, league: League, user_id: int | None = None) -> Page:
    """Without a `user_id` it is the channel's post."""
    shown = Competition.read(db, league)
    programme = shown.programme
    sheet = Sheet(f"🏆 {shown.title}", f"{shown.terms()}\n\n{shown.status()}")
    latest = shown.round_lines(programme.round)
    sheet.sections = [
        Section(_("Standings"), _first(shown.standings_lines())),
        Section(shown.round_name(programme.round), _first(latest)),
    ]
    if not programme.ending:
        count = len(shown.still_in)
        sheet.footer = ngettext("{count} person is in", "{count} people are in", count).format(
            count=count
        )
    page = Page(sheets=[sheet], rows=[_entry_buttons(shown), _reading_buttons(shown)])
    text_only = user_id is not None and preferences.profile_of(db, user_id).text_only
    return page if text_only else _pictured(page, shown.picture())


def _first(lines: list[str]) -> str:
    more = [_("**Details** has the rest.")] if lines[LINES:] else []
    return "\n".join(lines[:LINES] + more)


def _pictured(page: Page, picture: bytes | None) -> Page:
    page.picture, page.sheets[-1].pictured = picture, bool(picture)
    page.caption = _("The competition as it stands. Details has it all as text.")
    return page


def _entry_buttons(shown: Competition) -> list[Button]:
    league_id = shown.league.id
    if shown.programme.ending:
        return []
    label = _("Be a reserve") if shown.programme.seeds else _("Sign up")
    return [
        Button(label, control_id("signup", 0, league_id), ButtonStyle.success),
        Button(_("Withdraw"), control_id("signoff", 0, league_id)),
        Button(_("Who is in"), control_id("entrants", 0, league_id)),
    ]


def _reading_buttons(shown: Competition) -> list[Button]:
    details = [details_button(shown.league)] if shown.fixtures else []
    return [*details, organise_button(shown.league)]


def details_button(league: League) -> Button:
    return Button(_("Details"), control_id("competition", 0, league.id))


def organise_button(league: League) -> Button:
    return Button(_("Organise"), control_id("organise", 0, league.id))


def welcome(db: Connection, league: League, user_id: int) -> str:
    player, name = players.find(db, league.guild_id, user_id), f"**{escape(league.name)}**"
    if player and player.id in entrants.reserves(db, league):
        return _(
            "Sign-up has closed, so you are a reserve for {competition}. An organiser may give "
            "you someone's place."
        ).format(competition=name)
    return _(
        "You are signed up for {competition}. I mention you at your table in each round, and "
        "send you your turns by DM."
    ).format(competition=name)


def details_page(db: Connection, league: League, number: int) -> Page:
    """The standings and every round as text, the latest first."""
    shown = Competition.read(db, league)
    lines = [(_("Standings"), line) for line in shown.standings_lines()]
    for each in range(shown.programme.round, 0, -1):
        lines += [(shown.round_name(each), line) for line in shown.round_lines(each)]
    pager = Pager.nearest(number, len(lines), LINES)
    sections: dict[str, list[str]] = {}
    for title, line in lines[pager.skip :][:LINES]:
        sections.setdefault(title, []).append(line)
    sheet = Sheet(shown.title, shown.status(), footer=pager.footer())
    sheet.sections = [Section(title, "\n".join(each)) for title, each in sections.items()]
    return Page(sheets=[sheet], rows=[pager.buttons("competition", league.id)])


def results_page(db: Connection, league: League, number: int) -> Page:
    shown = Competition.read(db, league)
    title = _("{competition} · results · {round}").format(
        competition=shown.title, round=shown.round_name(number)
    )
    lines = shown.round_lines(number)
    sheet = Sheet(title, _first(lines))
    return Page(sheets=[sheet], rows=[[details_button(league)]])


def podium_page(db: Connection, league: League) -> Page:
    podium = Podium.read(db, league)
    sheet = Sheet(escape(league.name), _first(podium.lines()))
    everything = details_button(league)
    if league.programme is None:
        everything = replace(everything, target=control_id("standings", 0, league.id))
    return _pictured(Page(podium.verdict(), [sheet], [[everything]]), podium.picture())


# For organisers


def panel_page(db: Connection, league: League, news: str = "") -> Page:
    shown, league_id = Competition.read(db, league), league.id
    programme = shown.programme
    groups = ([each for each in group if each in shown.still_in] for group in programme.chosen)
    chosen = "\n".join(listed(map(shown.name, group)) for group in groups if len(group) > 1)
    sheet = Sheet(shown.title, shown.status(), [Section(_("Together next round"), chosen)])
    rows: list[Row] = []
    if doubts := interventions.open_to_ruling(db, league)[:MENU_ROOM]:
        choices = [Choice(f"{each.round}-{each.number}", _table_name(each)) for each in doubts]
        rows.append(
            Menu(_("Decide or replay a table…"), control_id("doubt", 0, league_id), choices)
        )
    if not programme.ending:
        if shown.reserves:
            choices = [Choice(str(each), shown.names[each]) for each in shown.reserves[:MENU_ROOM]]
            rows.append(
                Menu(_("Bring in a reserve…"), control_id("reserve", 0, league_id), choices)
            )
        if not 0 < programme.rounds <= programme.round:
            target, question = control_id("together", 0, league_id), _("Seat together next round…")
            rows.append(Picker(question, target, "user", least=2, most=programme.size))
        label = _("Resume") if programme.paused else _("Pause")
        pause = Button(label, control_id("hold", 0, league_id, int(not programme.paused)))
        rows.append([pause, Button(_("Withdraw someone"), control_id("entrants", 0, league_id))])
    return Page(news, [sheet], rows)


def _table_name(fixture: Fixture) -> str:
    return _("Round {round}, table {number}").format(round=fixture.round, number=fixture.number)


def doubt_page(db: Connection, league: League, which: tuple[int, int]) -> Page:
    shown, fixture = Competition.read(db, league), interventions.table_to_rule_on(db, league, which)
    left = rulings.contenders(db, league, fixture)
    decide = control_id("decide", 0, league.id, *which)
    buttons = [replace(organise_button(league), label=_("Back"))]
    if rulings.worth_playing(fixture, left):
        again = control_id("play-again", 0, league.id, *which)
        buttons.insert(0, Button(_("Replay it"), again, ButtonStyle.primary))
    rows: list[Row] = [buttons]
    if places := min(fixture.places or 1, len(left)):
        question = _("Decide who goes on…") if fixture.places else _("Decide who won…")
        choices = [Choice(str(each), shown.names[each]) for each in left]
        rows.insert(0, Menu(question, decide, choices, least=places, most=places))
    if not (fixture.places and left):
        buttons.insert(0, Button(_("Strike it out"), f"{decide}:nobody"))
    people = listed(map(shown.name, fixture.player_ids))
    return Page(f"**{_table_name(fixture)}**\n{people}", rows=rows)


def replacing_page(db: Connection, league: League, reserve: int, number: int) -> Page:
    shown = Competition.read(db, league)
    everyone = sorted(entrants.unbeaten(db, league), key=lambda each: shown.names[each].casefold())
    pager = Pager.nearest(number, len(everyone), MENU_ROOM)
    choices = [Choice(str(each), shown.names[each]) for each in everyone[pager.skip :][:MENU_ROOM]]
    menu = Menu(_("Whose place?"), control_id("relieve", 0, league.id, reserve), choices)
    text = _("The reserve takes the seed of whoever you choose, and their seat in any game.")
    return Page(text, rows=[menu if choices else [], pager.buttons("places", league.id, reserve)])
