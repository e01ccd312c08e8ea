"""The public board, and the last post that takes its place."""

from itertools import islice

from discord import ButtonStyle

from cogs.drawing.png import encode
from cogs.language.text import clip
from cogs.messages.page import Button, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Section
from cogs.table import words
from engines.result import Result
from referee.tables import votes
from referee.tables.visibility import Look
from storage.models import Cause, Pace, Table

LATEST_LINES = 4
_AGREE = {votes.CLOSE: "close", votes.PAUSE: "pause", votes.RESUME: "resume"}


def board_page(look: Look) -> Page:
    table, presenter = look.table, words.presenter_at(look)
    sheet = Sheet(words.heading(table), colour=presenter.colour)
    page = Page(sheets=[sheet], rows=board_rows(table))
    if look.result:
        page.content = f"🏆 {presenter.verdict(look.result)}"
        sheet.sections = ending(look, presenter, look.result)
        sheet.footer = f"The table's secret, whose SHA-256 the lobby shows: {look.secret}"
    elif look.view is None:
        sheet.text = status(look, presenter)
        return page
    else:
        sheet.text = f"**{presenter.headline(look.view)}**\n{status(look, presenter)}"
        lines = filter(None, (words.told(table, presenter, each) for each in look.recent[::-1]))
        latest = "\n".join([clip(line, 400) for line in islice(lines, LATEST_LINES)][::-1])
        sheet.sections = [*presenter.summary(look.view), Section("Latest", latest), _ratings(table)]
    illustrate(page, sheet, look, presenter)
    return page


def illustrate(page: Page, sheet: Sheet, look: Look, presenter: AnyPresenter) -> None:
    moving = look.step is not None and not look.step.ordering
    chosen, offer = (look.step.parts, look.offer) if look.step and moving else ((), None)
    page.picture = encode(presenter.picture(look.view, chosen, offer), passing=bool(chosen))
    page.caption = (
        f"The {presenter.title} board. {presenter.headline(look.view)}. "
        "The Details button gives all of it as text."
    )
    sheet.pictured = True


def ending(look: Look, presenter: AnyPresenter, result: Result) -> list[Section]:
    return [*presenter.finale(look.view, result), _ratings(look.table)]


def _ratings(table: Table) -> Section:
    """A game that was closed after someone left it is rated too."""
    ratings = [
        f"{words.stay_name(table, number)}: {rating[0]} → **{rating[1]}** "
        f"({rating[1] - rating[0]:+})"
        for number, stay in enumerate(table.stays)
        if (rating := stay.rating)
    ]
    if table.voided:
        ratings = ["A moderator voided this result, so it counts for no rating or league."]
    return Section("Ratings", "\n".join(ratings))


def status(look: Look, presenter: AnyPresenter) -> str:
    """Who is awaited and until when, and whatever else is out of the ordinary."""
    table, names = look.table, presenter.names
    if table.closed:
        return words.CLOSED[table.closed]
    if look.view is None:
        return "This game's saved state is damaged. It can be closed under **More**."
    lines = [_pause(table, table.paused)] if table.paused else _awaited(look, presenter)
    if table.time_limit and not table.paused:
        lines.append(f"The game's time is up {words.moment(table.time_limit.deadline)}.")
    for number, seat in enumerate(table.seats):
        if seat.vacant:
            lines.append(f"🪑 {names[number]} holds a seat that is free to take.")
        elif seat.kept:
            lines.append(f"💤 The computer is keeping the seat of {names[number]}.")
        elif seat.rest.away_until > look.now:
            back = words.moment(seat.rest.away_until, "f")
            lines.append(f"🧳 {names[number]} is away until {back}.")
    for proposal in table.proposals:
        count = f"{len(proposal.seats)} of the {votes.votes_needed(table, proposal, look.now)}"
        lines.append(f"🗳️ Proposed: {words.motion(proposal.motion)} ({count} votes needed).")
    return "\n".join(lines)


def _pause(table: Table, cause: Cause) -> str:
    if table.expires_at is None:
        return f"⏸️ {words.PAUSED[cause]}"
    then = "closes" if cause is Cause.DESERTED else "goes on by itself"
    return f"⏸️ {words.PAUSED[cause]} It {then} {words.moment(table.expires_at)}."


def _awaited(look: Look, presenter: AnyPresenter) -> list[str]:
    """One line for all the seats that share a deadline."""
    by_deadline: dict[str, list[int]] = {}
    for number, seat in enumerate(look.table.seats):
        if seat.waiting:
            until = ""
            if seat.clock:
                style = "t" if look.table.terms.pace is Pace.LIVE else "f"
                due = seat.clock.deadline
                until = f", until {words.moment(due, style)} ({words.moment(due)})"
            by_deadline.setdefault(until, []).append(number)
    purpose = f" {presenter.awaited_for(look.view)}".rstrip()
    return [
        f"⏳ Waiting for **{presenter.names.listed(seats)}**{purpose}{until}"
        for until, seats in by_deadline.items()
    ]


def board_rows(table: Table) -> list[Row]:
    if table.open:
        vacancy = [take_button(table)] if any(seat.vacant for seat in table.seats) else []
        return [[hand_button(table), *reading(table)], [*vacancy, *agree_buttons(table)][:5]]
    if table.closed:
        return [[Button("Log", control_id("log", table.id))]]
    rematch = Button("Rematch", control_id("rematch", table.id), ButtonStyle.primary)
    return [[rematch, *reading(table)[:2]], record_buttons(table)]


def record_buttons(table: Table) -> list[Button]:
    return [
        Button("Replay", control_id("replay", table.id)),
        Button("Download", control_id("download", table.id)),
    ]


def hand_button(table: Table) -> Button:
    return Button("My hand", control_id("hand", table.id), ButtonStyle.primary)


def take_button(table: Table) -> Button:
    return Button("Take this seat", control_id("take", table.id), ButtonStyle.success)


def reading(table: Table) -> list[Button]:
    return [
        Button("Details", control_id("details", table.id)),
        Button("Log", control_id("log", table.id)),
        Button("Rules", control_id("rules", 0, table.game)),
        Button("More", control_id("more", table.id)),
    ]


def agree_buttons(table: Table) -> list[Button]:
    return [agree_button(table, proposal.motion) for proposal in table.proposals]


def agree_button(table: Table, motion: str) -> Button:
    what = _AGREE.get(motion) or ("no clock" if motion == Pace.NONE else f"{motion} pace")
    return Button(f"Agree to {what}", control_id("agree", table.id, motion), ButtonStyle.success)


def details_page(look: Look) -> Page:
    """The board as text alone."""
    presenter = words.presenter_at(look)
    state = presenter.verdict(look.result) if look.result else status(look, presenter)
    sheet = Sheet(words.heading(look.table), state, colour=presenter.colour)
    if look.view is not None:
        sheet.text = f"**{presenter.headline(look.view)}**\n{state}"
        sheet.sections = presenter.board_text(look.view)
    return Page(sheets=[sheet])
