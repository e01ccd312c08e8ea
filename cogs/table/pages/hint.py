"""A seat's turn with a move advised: its name, why, its mark on the picture, and Play it."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.drawing.png import encode
from cogs.language.text import escape, sentences
from cogs.language.translation import _
from cogs.messages.page import Button, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Section
from cogs.table import words
from cogs.table.explanations import Explanation
from cogs.table.pages.panel import own_details_page, panel_page
from cogs.table.pages.questions import CONFIRMED, TYPED, step_id
from engines.search.race import Finish
from referee.tables.visibility import Look

_LONGEST_ID = 100
_READING = ("details", "log", "more")


def hint_page(look: Look, advice: Finish[str]) -> Page:
    """The hint takes the place of the news and the question, so the turn still fits a phone."""
    assert look.seat is not None
    page, presenter = panel_page(look), words.presenter_at(look)
    presenter.recent = ()
    move = Explanation(look.engine, presenter, look.view, look.seat, advice.best)
    text = _in_words(move, advice.close, presenter)
    if page.picture is None:
        page.sheets = [*page.sheets, Sheet(text=text, colour=presenter.colour)]
    else:
        page.picture = encode(move.picture())
        content, said = page.content, Sheet(text=text, colour=presenter.colour)
        page.in_words = lambda: Page(content, [*own_details_page(look).sheets, said])
        (sheet,) = page.sheets
        if presenter.picture_tells_all:
            sheet.text = text
        else:
            sheet.sections = [*sheet.sections, Section("", text)]
    page.rows = [_with_play_it(row, look, move) for row in page.rows]
    return page


def _in_words(move: Explanation, close: str | None, presenter: AnyPresenter) -> str:
    named = _("Hint: **{move}**.").format(move=escape(move.name))
    why = move.why or _("It is the best that I found by looking ahead.")
    if close is not None:
        other = escape(presenter.name_move(close))
        why = sentences(why, _("It is close: **{move}** is about as good.").format(move=other))
    return f"💡 {named}\n{why}"


def _with_play_it(row: Row, look: Look, move: Explanation) -> Row:
    """In place of Hint, and of the other actions, which would push the hint out of sight."""
    table, step = look.table, look.step
    assert step
    if not isinstance(row, Sequence):
        return row
    target = control_id("move", table.id, step.ticket, TYPED, move.notation)
    if len(target) > _LONGEST_ID:
        target = step_id(table, step, move.parts, CONFIRMED) if move.parts else ""
    if not target or all(each.target != control_id("hint", table.id, step.ticket) for each in row):
        return row
    others = [each for each in row if each.target.partition(":")[0] in _READING]
    return [Button(_("Play it"), target, ButtonStyle.success, "💡"), *others]
