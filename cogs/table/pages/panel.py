"""A seat's own page, in a DM or behind My hand.

A phone shows the foot of a message, so what is needed to choose comes last: the question, the
picture, and the controls. The long text is behind Details, which is also what text mode shows.
"""

from discord import ButtonStyle

from cogs.language.text import clip, size_of
from cogs.language.translation import _, pgettext
from cogs.messages.page import EMBED_ROOM, Button, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Section
from cogs.table import words
from cogs.table.pages import board, company, recap
from cogs.table.pages.questions import Question, details_id, questions_at
from cogs.table.verdict import Verdict, concession_for_seat
from referee.tables import waits
from referee.tables.after_change import computer_to_move
from referee.tables.sides import allows_hints
from referee.tables.visibility import Look
from storage.models import Cause, Table

RECAP_ROOM = 1400
# What a phone shows of a button with an emoji.
_LONGEST_LABEL = 34


def panel_page(look: Look, next_table: Table | None = None) -> Page:
    assert look.seat is not None
    table, presenter = look.table, words.presenter_at(look)
    if look.view is None:
        return board.board_page(look)
    questions = questions_at(look, presenter)
    page = Page(f"{words.heading(table)} · {_state(look, look.seat, presenter)}")
    text_only = look.profile is not None and look.profile.text_only
    if text_only:
        page.sheets = _in_words(look, presenter, questions)
    else:
        news = board.outcome(look, presenter) or _status(look, presenter)
        page.sheets = [sheet := at_a_glance(look, presenter, questions, news)]
        board.illustrate(page, sheet, look, presenter)
        page.in_words = lambda: own_details_page(look)
    choices = [row for question in questions for row in question.rows]
    foot = _foot(look, look.seat, presenter, next_table, text_only)
    # Discord allows five rows, and the last has Details and More.
    page.rows = [*choices, *foot[len(choices) + len(foot) > 5 :]]
    return page


def own_details_page(look: Look) -> Page:
    """All that a seat's picture shows, as text."""
    presenter = words.presenter_at(look)
    sheets = _in_words(look, presenter, questions_at(look, presenter))
    return Page(words.heading(look.table), sheets, [board.further_reading(look.table)])


def _state(look: Look, number: int, presenter: AnyPresenter) -> str:
    table, seat = look.table, look.table.seats[number]
    if look.result:
        return Verdict(table, presenter, look.result).for_seat(number)
    if table.closed is Cause.CONCEDED:
        return concession_for_seat(table, number)
    if table.closed or table.paused:
        return pgettext("status", "closed") if table.closed else pgettext("status", "paused")
    if seat.kept:
        return pgettext("status", "the computer is keeping your seat")
    return presenter.task(look.view) if seat.waiting else pgettext("status", "your hand")


def at_a_glance(
    look: Look,
    presenter: AnyPresenter,
    questions: list[Question],
    news: str,
    most_lines: int = recap.MOST_LINES,
) -> Sheet:
    """One embed, since Discord puts its picture under all of its words."""
    beside = [] if look.step and look.step.parts else company.at_a_glance(look)
    # They take the place of some of the news, so that the turn still fits a phone.
    told = [*recap.short(look, presenter, max(2, most_lines - len(beside))), *beside]
    blocks = ["\n".join(told), news]
    sheet = Sheet(presenter.headline(look.view), colour=presenter.colour)
    if look.result:
        sheet.sections = board.ending(look, presenter, look.result, brief=True)
    elif look.table.closed is Cause.CONCEDED:
        sheet.sections = board.consequences(look.table)
    elif presenter.picture_tells_all:
        blocks += [f"**{q.title}**\n{q.text}" if q.titled else q.text for q in questions]
    else:
        own = [*presenter.hand(look.view), *(question.in_full() for question in questions)]
        sheet.sections = [*presenter.summary(look.view), *own]
    sheet.text = "\n\n".join(filter(None, blocks))
    return sheet


def _status(look: Look, presenter: AnyPresenter) -> str:
    """Someone who is awaited needs their own deadline, and not a list of who else is."""
    assert look.seat is not None
    table, seat = look.table, look.table.seats[look.seat]
    if not (seat.waiting and seat.attended) or table.paused:
        return board.status(look, presenter)
    due = []
    if seat.clock and not (look.step and look.step.parts):
        when = words.moment(seat.clock.deadline)
        due = ["⏳ " + _("Your move is due {when}.").format(when=when)]
    return "\n".join([*board.irregularities(look, presenter), *due])


def _in_words(look: Look, presenter: AnyPresenter, questions: list[Question]) -> list[Sheet]:
    news = board.outcome(look, presenter) or board.status(look, presenter)
    return in_words(look, presenter, questions, news)


def in_words(
    look: Look, presenter: AnyPresenter, questions: list[Question], news: str, spare: int = 0
) -> list[Sheet]:
    """`spare` is the room to leave for other sheets."""
    public = Sheet(presenter.headline(look.view), news, colour=presenter.colour)
    asked = (each.in_full() for each in questions)
    own: list[Section] = [*company.in_full(look), *presenter.hand(look.view), *asked]
    if look.result:
        public.sections = board.ending(look, presenter, look.result)
    else:
        public.sections = [*presenter.board_text(look.view), *board.consequences(look.table)]
    sheets = [public]
    if any(section.text for section in own):
        sheets.append(Sheet(sections=own, colour=presenter.colour))
    room = min(RECAP_ROOM, EMBED_ROOM - sum(sheet.size for sheet in sheets) - spare - 100)
    if told := recap.in_full(look, presenter, room):
        sheets.insert(0, Sheet(sections=told, colour=presenter.colour))
    return sheets


def _foot(
    look: Look, number: int, presenter: AnyPresenter, next_table: Table | None, text_only: bool
) -> list[Row]:
    """One row, as a rule, so that the picture stays in sight."""
    table, step = look.table, look.step
    details = Button(_("Details"), details_id(table, step))
    reading = Button(_("Log"), control_id("log", table.id)) if text_only else details
    actions = _actions(look, number, presenter, next_table)
    if not table.open:
        return [board.after_the_game(table), [reading, *board.way_to_table(table), *actions]]
    more = Button(_("More"), control_id("more", table.id))
    buttons = [*actions, reading, more]
    return [buttons] if len(buttons) <= 5 else [actions[:5], [reading, more]]


def _in_whole_words(label: str) -> str:
    """A move's name puts what matters first, so its last words can go."""
    cut = clip(label, _LONGEST_LABEL + 1)
    if size_of(label) <= _LONGEST_LABEL or " " not in cut:
        return label
    return cut.rpartition(" ")[0] + "…"


def _actions(
    look: Look, number: int, presenter: AnyPresenter, next_table: Table | None
) -> list[Button]:
    """The most pressing first."""
    table, step, seat = look.table, look.step, look.table.seats[number]
    refresh = control_id("hand", table.id, "here")
    if step and (step.parts or step.ordering or step.other_way):
        kind = "order" if step.ordering else "move"
        before = step.parts if step.other_way else step.parts[:-1]
        back = control_id("back", table.id, step.ticket, kind, " ".join(before))
        return [Button(_("Back"), back if step.parts else refresh, emoji="⬅️")]
    # While computers move, the chance to undo or to queue may go at any moment.
    settled = computer_to_move(table) is None
    buttons = []
    if seat.kept and table.open:
        buttons.append(board.back_button(table, number))
    if look.may_undo and settled:
        label = _("Undo")
        if look.undoable:
            label = _("Undo: {move}").format(move=presenter.name_move(look.undoable))
        undo = control_id("undo", table.id, seat.decision)
        buttons.append(Button(_in_whole_words(label), undo, emoji="↩️"))
    if step and seat.waiting and allows_hints(table):
        buttons.append(Button(_("Hint"), control_id("hint", table.id, seat.decision), emoji="💡"))
    if next_table and not seat.waiting:
        label = _("Next: {table}").format(table=words.plain_heading(next_table))
        buttons.append(Button(label, control_id("hand", next_table.id), ButtonStyle.success))
    if look.order is not None:
        buttons.append(Button(_("Withdraw order"), control_id("withdraw", table.id)))
    elif look.order_ticket is not None and (settled or seat.waiting):
        begin = control_id("order", table.id, look.order_ticket, 0, "")
        buttons.append(Button(_(presenter.order_label), begin))
    buttons += board.agree_buttons(table, number, look.now)
    if table.open and not seat.waiting:
        if waits.ripe_for_nudge(table, look.now):
            buttons.append(board.nudge_button(table))
        if look.said and len(buttons) < 2:
            buttons.append(company.say_button(table))
        buttons.append(Button(_("Refresh"), refresh))
    return buttons
