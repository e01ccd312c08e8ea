"""A seat's turn on a position that belongs to no table, such as a lesson's or a review's."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cogs.language.translation import _
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter
from cogs.table import words
from cogs.table.pages import board, recap
from cogs.table.pages.panel import at_a_glance, in_words
from cogs.table.pages.questions import questions_at
from engines.contract import AnyEngine, Options
from engines.events import Event
from referee.tables.moves import step_after
from referee.tables.visibility import Look, Step
from storage.models import NO_SERVER, Pace, Phase, Seat, Table, Terms

# What a practice's other controls do, and the mark of a step's rarer way.
BACK, DETAILS, ANOTHER = "b", "d", "a"
FIRST_STEP = Step(0)
# How the controls of a turn begin when its table and its decision are both 0.
_UNADDRESSED = control_id("move", 0, 0, "")


@dataclass(frozen=True, slots=True)
class Position:
    """A game as it stands. Pages show only what `seat` may know of it."""

    engine: AnyEngine
    options: Options
    state: Any
    seat: int
    names: Sequence[str]
    # What led here, for the recap and the picture's marks.
    recent: Sequence[Event] = ()

    def look(self, step: Step | None = None) -> Look:
        """Raises a `Refusal` if the step's parts are not on offer."""
        engine, state, seat = self.engine, self.state, self.seat
        terms = Terms(self.options.model_dump(mode="json"), Pace.NONE)
        table = Table(0, engine.name, NO_SERVER, 0, "", None, terms, "", 0.0, Phase.PLAYING)
        table.seats = [Seat(name) for name in self.names]
        look = Look(table, engine, self.options, 0.0, seat, view=engine.view(state, seat))
        look.recent = [event for event in self.recent if event.seen_by(seat)]
        if not engine.waiting(state):
            look.result = engine.result(state)
        if step:
            look.step = step
            look.offer = step_after(engine, state, seat, step.parts)
        return look

    def presenter(self) -> AnyPresenter:
        return words.presenter_at(self.look())


@dataclass(frozen=True, slots=True)
class Practice:
    """A position, and what is said about it."""

    position: Position
    # `kind:key`, from which a press finds it again. A move's id leaves it 28 characters.
    address: str
    heading: str
    # Markdown that goes under the picture, beside the controls.
    text: str = ""
    # Up to four, beside Details.
    buttons: Sequence[Button] = field(default_factory=list)
    # False shows the position and asks for no move.
    asks: bool = True
    most_recap_lines: int = recap.MOST_LINES


def practice_page(practice: Practice, step: Step = FIRST_STEP, *, text_only: bool = False) -> Page:
    look = practice.position.look(step if practice.asks else None)
    presenter = words.presenter_at(look)
    questions, news = questions_at(look, presenter), board.outcome(look, presenter)
    page = Page(practice.heading)
    said = [Sheet(text=practice.text, colour=presenter.colour)] if practice.text else []
    if text_only:
        page.sheets = [*in_words(look, presenter, questions, news, len(practice.text)), *said]
    else:
        sheet = at_a_glance(look, presenter, questions, news, practice.most_recap_lines)
        board.illustrate(page, sheet, look, presenter)
        page.sheets = [sheet, *said]
        page.in_words = lambda: practice_page(practice, step, text_only=True)
    choices = [_addressed(row, practice) for question in questions for row in question.rows]
    page.rows = [*choices, _foot(practice, step, text_only)]
    return page


def practice_details_page(practice: Practice, step: Step) -> Page:
    """All that the picture shows, as text."""
    look = practice.position.look(step if practice.asks else None)
    presenter = words.presenter_at(look)
    rules = Button(_("Rules"), control_id("rules", 0, presenter.game))
    sheets = in_words(
        look, presenter, questions_at(look, presenter), board.outcome(look, presenter)
    )
    return Page(practice.heading, sheets, [[rules]])


def _addressed(row: Row, practice: Practice) -> Row:
    def target(unaddressed: str) -> str:
        return control_id("move", 0, practice.address, unaddressed.removeprefix(_UNADDRESSED))

    if isinstance(row, Sequence):
        return [replace(button, target=target(button.target)) for button in row]
    assert isinstance(row, Menu)
    return replace(row, target=target(row.target))


def _foot(practice: Practice, step: Step, text_only: bool) -> list[Button]:
    def target(what: str, parts: Sequence[str]) -> str:
        return control_id("try", 0, practice.address, what, " ".join(parts))

    buttons = list(practice.buttons)
    if step.parts or step.other_way:
        before = step.parts if step.other_way else step.parts[:-1]
        buttons = [Button(_("Back"), target(BACK, before), emoji="⬅️")]
    details = Button(_("Details"), target(DETAILS + ANOTHER * step.other_way, step.parts))
    return buttons if text_only else [*buttons, details]
