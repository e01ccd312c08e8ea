"""The step that a seat is on: what it is asked, and the controls that answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from discord import ButtonStyle

from cogs.language.text import escape, labelled
from cogs.language.translation import _
from cogs.messages.page import Button, Menu, Row, control_id, rows_of
from cogs.presenter import AnyPresenter, Choice, Prompt, Section
from engines.contract import Parts
from referee.tables.visibility import Look, Step
from storage.models import Table

MOST_BUTTONS = 15
# What a move's control can say in place of its step's number.
CONFIRMED, TYPED, OTHER_WAY = "ok", "say", "alt"
# Begins the name of one that shows its move for adjusting. A letter tells two arrows apart.
ADJUSTING = "@"
# A letter each, since a step's parts leave little room in the id of its Details.
_ORDERING, _ANOTHER = "o", "a"
# Those that Discord allows, less two for the panel's other buttons.
_ROWS = 3


@dataclass(frozen=True, slots=True)
class Question:
    title: str
    text: str
    # What each choice would do, a line each.
    details: Sequence[str] = ()
    rows: Sequence[Row] = field(default_factory=list)
    # Whether its title tells something that the text does not.
    titled: bool = True
    # A menu shows each choice's detail itself.
    in_menu: bool = False

    def in_full(self) -> Section:
        return Section(self.title, "\n".join([self.text, *(() if self.in_menu else self.details)]))


def step_id(table: Table, step: Step, parts: Parts, name: object = None) -> str:
    verb = "order" if step.ordering else "move"
    return control_id(verb, table.id, step.ticket, name or len(step.parts) + 1, " ".join(parts))


def needs_asking(look: Look, presenter: AnyPresenter, name: str) -> bool:
    """Whether a press of the move control with this name leads to a question, or makes the move."""
    assert look.step
    if look.offer or name == CONFIRMED:
        return bool(look.offer)
    if name.startswith(ADJUSTING) and presenter.adjustment(look.view, look.step.parts):
        return True
    return bool(presenter.confirmation(look.view, look.step.parts))


def details_id(table: Table, step: Step | None) -> str:
    """Details describes the step that the seat is on."""
    if step is None or not (step.parts or step.ordering or step.other_way):
        return control_id("details", table.id)
    way = _ORDERING * step.ordering + _ANOTHER * step.other_way
    return control_id("details", table.id, step.ticket, " ".join(step.parts), way)


def step_in_details(look: Look, ticket: str, chosen: str, way: str) -> Step | None:
    """The step that a Details button names, unless the game has gone on since."""
    ordering = _ORDERING in way
    current = look.order_ticket if ordering else look.step.ticket if look.step else None
    if current is None or str(current) != ticket:
        return None
    return Step(current, tuple(chosen.split()), ordering, _ANOTHER in way)


def questions_at(look: Look, presenter: AnyPresenter) -> list[Question]:
    table, step, offer = look.table, look.step, look.offer
    asked = []
    if look.order is not None and not (step and step.ordering):
        order = presenter.describe_order(look.view, look.order)
        asked.append(Question(_("Your standing order"), order))
    if step and offer is None:
        return [*asked, _whole_move(look, presenter, step)]
    if step and offer and step.ordering:
        prompt = presenter.order_prompt(look.view, step.parts, offer)
        asked.append(_asked(_(presenter.order_label), prompt, table, step))
    elif step and offer:
        prompt = presenter.prompt(look.view, step.parts, offer)
        if look.seat is not None and table.seats[look.seat].revising:
            asked.append(_asked(_("You may still change it"), prompt, table, step))
        else:
            asked.append(_asked(_("Your move"), prompt, table, step, titled=False))
    if look.first_order_offer and look.order_ticket is not None:
        prompt = presenter.order_prompt(look.view, (), look.first_order_offer)
        first = Step(look.order_ticket, ordering=True)
        order_too = _asked(_(presenter.order_label), prompt, table, first, most_buttons=5)
        if sum(len(each.rows) for each in (*asked, order_too)) <= _ROWS:
            asked.append(order_too)
    return asked


def _whole_move(look: Look, presenter: AnyPresenter, step: Step) -> Question:
    title, target = _("Confirm your move"), step_id(look.table, step, step.parts, CONFIRMED)
    adjustment = presenter.adjustment(look.view, step.parts)
    if adjustment is None:
        preview = presenter.confirmation(look.view, step.parts) or ""
        return Question(title, preview, rows=[[Button(_("Confirm"), target, ButtonStyle.success)]])
    names = (ADJUSTING + letter for letter in ascii_lowercase)
    rows = [
        [
            Button(
                nudge.label,
                step_id(look.table, step, nudge.parts or step.parts, next(names)),
                ButtonStyle.primary,
                disabled=nudge.parts is None,
            )
            for nudge in row
        ]
        for row in adjustment.nudges
    ]
    rows.append([Button(adjustment.confirm, target, ButtonStyle.success)])
    return Question(title, adjustment.question, adjustment.details, rows, titled=False)


def _asked(
    title: str,
    prompt: Prompt,
    table: Table,
    step: Step,
    *,
    titled: bool = True,
    most_buttons: int = MOST_BUTTONS,
) -> Question:
    if step.other_way and prompt.other_way:
        prompt = prompt.other_way[1]
    other = []
    if prompt.other_way:
        target = step_id(table, step, step.parts, OTHER_WAY)
        other = [Button(prompt.other_way[0], target, ButtonStyle.primary)]
    details = [
        labelled(f"{choice.emoji or '•'} **{escape(choice.label)}**", escape(choice.detail))
        for choice in (*prompt.shortcuts, *prompt.choices)
        if choice.detail
    ]
    name = ADJUSTING if prompt.adjusts else None
    if prompt.menu or len(prompt.choices) > most_buttons:
        menu = Menu(_("Choose…"), step_id(table, step, step.parts, name), prompt.choices)
        return Question(title, prompt.question, details, [menu, *rows_of(other)], titled, True)

    def button(choice: Choice, name: str | None, style: ButtonStyle) -> Button:
        target = step_id(table, step, (*step.parts, choice.part), name)
        return Button(choice.label, target, style, choice.emoji)

    rows: list[Row] = []
    if prompt.top_menu:
        placeholder, listed = prompt.top_menu
        rows.append(Menu(placeholder, step_id(table, step, step.parts, name), listed))
    if prompt.shortcuts:
        rows.append([button(each, CONFIRMED, ButtonStyle.success) for each in prompt.shortcuts])
    buttons = [button(choice, name, ButtonStyle.primary) for choice in prompt.choices]
    return Question(title, prompt.question, details, [*rows, *rows_of([*buttons, *other])], titled)
