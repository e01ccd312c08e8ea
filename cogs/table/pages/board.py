"""The public board, and the last post that takes its place."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.drawing.png import encode
from cogs.language.text import labelled, sentences
from cogs.language.translation import _
from cogs.messages.page import Button, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Section
from cogs.table import proposals, words
from cogs.table.pages import recap, stakes
from cogs.table.verdict import Verdict, concession
from engines.result import Result
from referee.tables import votes
from referee.tables.visibility import Look
from storage.models import Cause, Pace, Table

LATEST_LINES = 3


def board_page(look: Look) -> Page:
    table, presenter = look.table, words.presenter_at(look)
    sheet = Sheet(words.heading(table), colour=presenter.colour)
    page = Page(sheets=[sheet], rows=board_rows(table, look.now))
    if look.result:
        page.content = outcome(look, presenter)
        sheet.sections = ending(look, presenter, look.result, brief=True)
        sheet.footer = _("Secret: {secret}").format(secret=look.secret)
    elif table.closed is Cause.CONCEDED:
        page.content, sheet.sections = outcome(look, presenter), consequences(table)
        if look.view is None:
            return page
        sheet.text = f"**{presenter.headline(look.view)}**"
    elif look.view is None:
        sheet.text = status(look, presenter)
        return page
    else:
        latest = "\n".join(recap.short(look, presenter, LATEST_LINES))
        blocks = [f"**{presenter.headline(look.view)}**\n{latest}", status(look, presenter)]
        sheet.text = "\n\n".join(block.strip() for block in blocks)
        summary = [] if presenter.picture_tells_all else presenter.summary(look.view)
        sheet.sections = [*summary, *consequences(table)]
    illustrate(page, sheet, look, presenter)
    # Holding the page itself would make a cycle, and keep its picture until a collection.
    content = page.content
    page.in_words = lambda: Page(content, [_without_picture(sheet, look, presenter)])
    return page


def _without_picture(sheet: Sheet, look: Look, presenter: AnyPresenter) -> Sheet:
    if look.result:
        return replace(sheet, pictured=False, sections=ending(look, presenter, look.result))
    sections = [*presenter.board_text(look.view), *consequences(look.table)]
    return replace(sheet, pictured=False, sections=sections)


def illustrate(page: Page, sheet: Sheet, look: Look, presenter: AnyPresenter) -> None:
    step = look.step
    if look.result:
        presenter = Verdict(look.table, presenter, look.result).presenter_for_picture()
    presenter.other_way = step is not None and step.other_way
    if step and step.ordering and look.offer:
        picture = presenter.order_picture(look.view, step.parts, look.offer)
    elif step and not step.ordering:
        picture = presenter.picture(look.view, step.parts, look.offer)
    else:
        picture = presenter.picture(look.view, (), None)
    page.picture = encode(picture)
    page.caption = words.caption(presenter, look.view)
    sheet.pictured = True


def outcome(look: Look, presenter: AnyPresenter) -> str:
    """Who won, or nothing while the game has no result."""
    if look.table.closed is Cause.CONCEDED:
        return concession(look.table)
    return Verdict(look.table, presenter, look.result).in_full() if look.result else ""


def ending(
    look: Look, presenter: AnyPresenter, result: Result, *, brief: bool = False
) -> list[Section]:
    pictured = brief and presenter.picture_tells_all
    return [*(() if pictured else presenter.finale(look.view, result)), *consequences(look.table)]


def consequences(table: Table) -> list[Section]:
    return [_ratings(table), *stakes.meaning(table)]


def _ratings(table: Table) -> Section:
    """A game that was closed after someone left it is rated too."""
    lines = [
        labelled(
            words.stay_name(table, number),
            f"{rating[0]} → **{rating[1]}** ({rating[1] - rating[0]:+})",
        )
        for number, stay in enumerate(table.stays)
        if (rating := stay.rating)
    ]
    if table.voided:
        lines = [_("A moderator voided this result, so it counts for no rating or league.")]
    return Section(_("Ratings"), "\n".join(lines))


def status(look: Look, presenter: AnyPresenter) -> str:
    """Who is awaited and until when, and whatever else is out of the ordinary."""
    table = look.table
    if table.closed:
        return words.why_closed(table.closed)
    if look.view is None:
        return _("This game's saved state is damaged. It can be closed under **More**.")
    lines = [_pause(table, table.paused)] if table.paused else _awaited(look, presenter)
    return "\n".join([*lines, *irregularities(look, presenter)])


def irregularities(look: Look, presenter: AnyPresenter) -> list[str]:
    table, names, lines = look.table, presenter.names, []
    if table.time_limit and not table.paused:
        when = words.moment(table.time_limit.deadline)
        lines.append(_("The game's time is up {when}.").format(when=when))
    for number, seat in enumerate(table.seats):
        who = names[number]
        if seat.vacant:
            lines.append("🪑 " + _("{who} holds a seat that is free to take.").format(who=who))
        elif seat.forsaken:
            lines.append("💤 " + _("The computer is keeping the seat of {who}.").format(who=who))
        elif seat.rest.away_until > look.now:
            lines.append(words.absence(table, number))
    for proposal in votes.undecided(table, look.now):
        lines.append(f"🗳️ {proposals.standing(table, proposal, look.now)}")
    return lines


def _pause(table: Table, cause: Cause) -> str:
    paused = f"⏸️ {words.why_paused(cause)}"
    if table.expires_at is None:
        return paused
    when = words.moment(table.expires_at)
    if cause is Cause.DESERTED:
        # Translators: "it" is a paused game, and {when} reads like "in 3 days".
        return sentences(paused, _("It closes {when}.").format(when=when))
    # Translators: "it" is a paused game, and {when} reads like "in 3 days".
    return sentences(paused, _("It goes on by itself {when}.").format(when=when))


def _awaited(look: Look, presenter: AnyPresenter) -> list[str]:
    """One line for all the seats that share a deadline."""
    by_deadline: dict[int | None, list[int]] = {}
    for number, seat in enumerate(look.table.seats):
        if seat.waiting:
            due = int(seat.clock.deadline) if seat.clock else None
            by_deadline.setdefault(due, []).append(number)
    purpose, pace = presenter.awaited_for(look.view).rstrip(), look.table.terms.pace
    return [
        f"⏳ {_waiting(presenter.names.listed(seats), purpose, due, pace)}"
        for due, seats in by_deadline.items()
    ]


def _waiting(players: str, purpose: str, due: int | None, pace: Pace) -> str:
    if due is None and purpose:
        # Translators: {purpose} comes from the game, and reads like "to react".
        return _("Waiting for **{players}** {purpose}").format(players=players, purpose=purpose)
    if due is None:
        return _("Waiting for **{players}**").format(players=players)
    time, when = words.moment(due, "t" if pace is Pace.LIVE else "f"), words.moment(due)
    if purpose:
        # Translators: {purpose} comes from the game, and reads like "to react".
        return _("Waiting for **{players}** {purpose}, until {time} ({when})").format(
            players=players, purpose=purpose, time=time, when=when
        )
    return _("Waiting for **{players}**, until {time} ({when})").format(
        players=players, time=time, when=when
    )


def board_rows(table: Table, now: float = 0.0) -> list[Row]:
    if table.open:
        vacancy = [take_button(table)] if any(seat.vacant for seat in table.seats) else []
        asked = [*vacancy, *agree_buttons(table, now=now)]
        return [[hand_button(table), *reading(table)], asked[:5]]
    if table.closed:
        return [[*after_the_game(table), Button(_("Log"), control_id("log", table.id))]]
    return [after_the_game(table), reading(table)[:2]]


def after_the_game(table: Table) -> list[Button]:
    """A game that was not played out has no record: its secret would show hands never played."""
    rematch = Button(_("Rematch"), control_id("rematch", table.id), ButtonStyle.primary)
    if table.closed:
        return [rematch] if table.closed is Cause.CONCEDED else []
    return [rematch, *record_buttons(table)]


def record_buttons(table: Table) -> list[Button]:
    return [
        Button(_("Replay"), control_id("replay", table.id)),
        Button(_("Review"), control_id("review", table.id)),
        Button(_("Download"), control_id("download", table.id)),
    ]


def hand_button(table: Table) -> Button:
    return Button(_("My hand"), control_id("hand", table.id), ButtonStyle.primary)


def back_button(table: Table, number: int) -> Button:
    """For someone whose seat the computer has."""
    if table.seats[number].covered:
        return Button(_("I'm back"), control_id("away", 0, "back"), ButtonStyle.success)
    return Button(_("Take my seat back"), control_id("return", table.id), ButtonStyle.success)


def nudge_button(table: Table) -> Button:
    return Button(_("Nudge"), control_id("nudge", table.id))


def take_button(table: Table) -> Button:
    return Button(_("Take this seat"), control_id("take", table.id), ButtonStyle.success)


def reading(table: Table) -> list[Button]:
    return [
        Button(_("Details"), control_id("details", table.id)),
        Button(_("Log"), control_id("log", table.id)),
        Button(_("Rules"), control_id("rules", 0, table.game)),
        Button(_("More"), control_id("more", table.id)),
    ]


def further_reading(table: Table) -> list[Button]:
    """Behind Details, since a turn has no room for them."""
    return [*reading(table)[1:3], *way_to_table(table)]


def way_to_table(table: Table) -> list[Button]:
    return [] if table.private else [table_link(table)]


def table_link(table: Table) -> Button:
    return Button(_("Table"), words.address(table), ButtonStyle.link)


def agree_buttons(table: Table, seat: int | None = None, now: float = 0.0) -> list[Button]:
    """For a seat, only those of the proposals that it has yet to answer."""
    return [
        agree_button(table, proposal.motion)
        for proposal in votes.undecided(table, now)
        if seat is None or votes.may_answer(proposal, seat)
    ]


def agree_button(table: Table, motion: str) -> Button:
    if (seat := votes.stand_in_seat(motion)) is not None:
        return proposals.stand_in_button(table, motion, seat)
    target = control_id("agree", table.id, motion)
    return Button(proposals.button_label(motion), target, ButtonStyle.success)


def details_page(look: Look) -> Page:
    """The board as text alone."""
    presenter = words.presenter_at(look)
    state = outcome(look, presenter) or status(look, presenter)
    sheet = Sheet(words.heading(look.table), state, colour=presenter.colour)
    if look.view is not None:
        sheet.text = f"**{presenter.headline(look.view)}**\n{state}"
        sheet.sections = presenter.board_text(look.view)
    sheets = [sheet]
    if look.result:
        sheets.append(Sheet(sections=presenter.finale(look.view, look.result), colour=sheet.colour))
    return Page(sheets=sheets, rows=[further_reading(look.table)])
