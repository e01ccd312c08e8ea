"""A seat's own page, in a DM or behind My hand: the recap, the board, the hand and the controls."""

from collections.abc import Callable

from discord import ButtonStyle

from cogs.language.text import clip, escape, size_of
from cogs.language.translation import _, ngettext, pgettext
from cogs.messages.page import EMBED_ROOM, Button, Menu, Page, Row, Sheet, control_id, rows_of
from cogs.presenter import AnyPresenter, Prompt, Section
from cogs.table import words
from cogs.table.pages import board
from engines.contract import Parts
from engines.events import Event
from referee.tables.visibility import Look, Step
from storage.models import Table

MOST_BUTTONS = 15
RECAP_ROOM = 1400
CONFIRMED, TYPED = "ok", "say"


def panel_page(look: Look, next_table: Table | None = None) -> Page:
    assert look.seat is not None
    table, presenter = look.table, words.presenter_at(look)
    if look.view is None:
        return board.board_page(look)
    text_only = look.profile is not None and look.profile.text_only
    public = Sheet(presenter.headline(look.view), colour=presenter.colour)
    own = Sheet(sections=presenter.hand(look.view), colour=presenter.colour)
    page = Page(f"{words.heading(table)} · {_state(look, look.seat, presenter)}", [public, own])
    if look.result:
        public.text = f"🏆 {presenter.verdict(look.result)}"
        public.sections = board.ending(look, presenter, look.result)
    else:
        public.text = board.status(look, presenter)
        public.sections = (presenter.board_text if text_only else presenter.summary)(look.view)
    if not text_only:
        board.illustrate(page, public, look, presenter)

    questions, choices = _questions(look, presenter)
    own.sections = [*own.sections, *questions]
    if not any(section.text for section in own.sections):
        page.sheets = [public]
    room = min(RECAP_ROOM, EMBED_ROOM - public.size - own.size - 100)
    if recap := _recap(look, look.seat, presenter, room):
        page.sheets = [Sheet(sections=recap, colour=presenter.colour), *page.sheets]
    link = Button(_("Table"), words.address(table), ButtonStyle.link)
    reading = board.reading(table)[: None if table.open else 2]
    page.rows = [*choices, _actions(look, look.seat, presenter, next_table), [*reading, link]]
    return page


def _state(look: Look, number: int, presenter: AnyPresenter) -> str:
    table, seat = look.table, look.table.seats[number]
    if look.result:
        won = number in look.result.winners
        return pgettext("status", "you won") if won else pgettext("status", "game over")
    if table.closed or table.paused:
        return pgettext("status", "closed") if table.closed else pgettext("status", "paused")
    if seat.kept:
        return pgettext("status", "the computer is keeping your seat")
    return presenter.task(look.view) if seat.waiting else pgettext("status", "your hand")


def _recap(look: Look, seat: int, presenter: AnyPresenter, room: int) -> list[Section]:
    """What concerns the seat first, then the rest in order, with the oldest left to the log."""
    mine: list[str] = []
    rest: list[str] = []
    sequel = False
    for happened in look.recent:
        if line := words.told(look.table, presenter, happened):
            if isinstance(happened, Event):
                concerns = sequel or presenter.concerns(happened, seat)
                sequel = concerns and presenter.keeps_sequels
            else:
                stay = happened.stay
                concerns = stay is not None and look.table.stays[stay].seat == seat
            (mine if concerns else rest).append(clip(line, 500))
        if isinstance(happened, Event) and happened.ends_story:
            sequel = False
    acted = look.table.seats[seat].acted_at > 0
    since = _("Since you last acted") if acted else _("So far")
    sections = []
    for title, lines in ((_("For you"), mine), (since, rest)):
        kept: list[str] = []
        while lines and size_of(lines[-1]) < room:
            kept.insert(0, lines.pop())
            room -= size_of(kept[0]) + 1
        if lines:
            earlier = ngettext(
                "The Log has {count} earlier line.",
                "The Log has {count} earlier lines.",
                len(lines),
            ).format(count=len(lines))
            kept.insert(0, f"*{earlier}*")
        if kept:
            sections.append(Section(title, "\n".join(kept)))
    return sections


def step_id(table: Table, step: Step, parts: Parts, name: object = None) -> str:
    verb = "order" if step.ordering else "move"
    return control_id(verb, table.id, step.ticket, name or len(step.parts) + 1, " ".join(parts))


def _questions(look: Look, presenter: AnyPresenter) -> tuple[list[Section], list[Row]]:
    table, step, offer = look.table, look.step, look.offer
    sections: list[Section] = []
    rows: list[Row] = []
    if look.order is not None and not (step and step.ordering):
        order = presenter.describe_order(look.view, look.order)
        sections.append(Section(_("Your standing order"), order))
    if step and offer is None:
        preview = presenter.confirmation(look.view, step.parts) or ""
        confirm = Button(
            _("Confirm"), step_id(table, step, step.parts, CONFIRMED), ButtonStyle.success
        )
        return [*sections, Section(_("Confirm your move"), preview)], [[confirm]]
    if step and offer:
        ask = presenter.order_prompt if step.ordering else presenter.prompt
        revising = look.seat is not None and table.seats[look.seat].revising
        title = _("You may still change it") if revising else _("Your move")
        text, rows = _asked(ask(look.view, step.parts, offer), _target(table, step))
        sections.append(Section(presenter.order_label if step.ordering else title, text))
    if look.first_order_offer and look.order_ticket is not None:
        prompt = presenter.order_prompt(look.view, (), look.first_order_offer)
        first = Step(look.order_ticket, ordering=True)
        text, more = _asked(prompt, _target(table, first), roomy=False)
        if len(rows) + len(more) <= 3:
            return [*sections, Section(presenter.order_label, text)], rows + more
    return sections, rows


def _target(table: Table, step: Step) -> Callable[[Parts], str]:
    return lambda more: step_id(table, step, (*step.parts, *more))


def _asked(
    prompt: Prompt, target: Callable[[Parts], str], *, roomy: bool = True
) -> tuple[str, list[Row]]:
    if prompt.menu or len(prompt.choices) > (MOST_BUTTONS if roomy else 5):
        return prompt.question, [Menu(_("Choose…"), target(()), prompt.choices)]
    buttons = [
        Button(choice.label, target((choice.part,)), ButtonStyle.primary, choice.emoji)
        for choice in prompt.choices
    ]
    details = [
        f"{choice.emoji or '•'} **{escape(choice.label)}**: {escape(choice.detail)}"
        for choice in prompt.choices
        if choice.detail
    ]
    return "\n".join([prompt.question, *details]), rows_of(buttons)


def _actions(
    look: Look, number: int, presenter: AnyPresenter, next_table: Table | None
) -> list[Button]:
    table, step, seat = look.table, look.step, look.table.seats[number]
    refresh = control_id("hand", table.id, "here")
    if step and (step.parts or step.ordering):
        kind = "order" if step.ordering else "move"
        back = control_id("back", table.id, step.ticket, kind, " ".join(step.parts[:-1]))
        return [Button(_("Back"), back if step.parts else refresh, emoji="⬅️")]
    buttons = []
    if seat.kept and table.open:
        buttons.append(
            Button(_("Take my seat back"), control_id("return", table.id), ButtonStyle.success)
        )
    if look.may_undo:
        buttons.append(Button(_("Undo"), control_id("undo", table.id, seat.decision), emoji="↩️"))
    if look.order is not None:
        buttons.append(Button(_("Withdraw order"), control_id("withdraw", table.id)))
    elif look.order_ticket is not None:
        begin = control_id("order", table.id, look.order_ticket, 0, "")
        buttons.append(Button(presenter.order_label, begin))
    if step and seat.waiting and table.terms.hints:
        buttons.append(Button(_("Hint"), control_id("hint", table.id, seat.decision), emoji="💡"))
    if next_table and not seat.waiting:
        label = _("Next: {table}").format(table=words.plain_heading(next_table))
        buttons.append(Button(label, control_id("hand", next_table.id), ButtonStyle.success))
    if table.open and not seat.waiting:
        buttons.append(Button(_("Refresh"), refresh))
    return [*buttons, *board.agree_buttons(table)][:5]
