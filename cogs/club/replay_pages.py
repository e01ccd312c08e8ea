"""One move of a replay: what it did, the board after it, and the way to the next."""

from discord import ButtonStyle

from cogs.club import replay_jumps
from cogs.drawing import lettering
from cogs.drawing.png import encode
from cogs.language.stored_names import nobodys_name
from cogs.language.text import Names, clip, escape, size_of
from cogs.language.translation import _, ngettext, pgettext
from cogs.messages.page import EMBED_ROOM, Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Choice, Section
from cogs.registry import presenter_for
from cogs.table import words
from cogs.table.pages.recap import MOST_LINES
from cogs.table.verdict import Verdict
from engines.events import Event
from engines.registry import engine_for
from referee.records.game_record import Record
from referee.records.replays import Frame
from storage.models import Table

STRIDE = 10
STORY_ROOM = 1000
EVERYONE, DETAILS, JUMP = "all", "text", "jump"


def replay_page(
    table: Table, record: Record, frame: Frame, seat: int | None, text_only: bool
) -> Page:
    """With a `seat`, the board as that seat saw it. As text, it has every hand that fits."""
    options = engine_for(table.game).options_type.model_validate(record.options)
    names = _dealt_in(table)
    presenter = presenter_for(table.game)(options, names)
    presenter.recent = [event for event in frame.events if event.seen_by(seat)]
    view = frame.board if seat is None else frame.views[seat]
    told = _in_full(presenter, frame.events) if text_only else _in_brief(presenter)
    # A move's first event is the move itself, so a line for that has named it already.
    tell = presenter.tell if text_only else presenter.brief
    named = any(tell(event) for event in frame.events[:1] if text_only or event.seen_by(seat))
    position = _position(record, frame.number, presenter, named)
    lines = [f"**{presenter.headline(view)}**", position, *told]
    jumps = replay_jumps.rounds(record, presenter)
    if frame.number == len(record.moves):
        verdict = Verdict(table, presenter, record.result)
        lines.append(verdict.in_full())
        if not text_only:
            presenter = verdict.presenter_for_picture()
    title = _("{table} · replay").format(table=words.heading(table))
    board = Sheet(title, "\n".join(lines), colour=presenter.colour)
    page = Page(
        sheets=[board], rows=_controls(table, record, frame.number, seat, names, jumps, text_only)
    )
    if text_only:
        board.sections = presenter.board_text(view)
        first = seat if seat is not None else frame.number and record.movers[frame.number - 1]
        # The board comes last, beside the buttons.
        page.sheets = [_hands(presenter, frame, first or 0, EMBED_ROOM - board.size - 400), board]
    else:
        page.picture, board.pictured = encode(presenter.picture(view)), True
        page.caption = words.caption(presenter, view)
        page.in_words = lambda: replay_page(table, record, frame, seat, text_only=True)
    return page


def _dealt_in(table: Table) -> Names:
    """A seat that changed hands goes by its first holder's name."""
    first = {stay.seat: stay for stay in reversed(table.stays)}
    holders = (first.get(number) or seat for number, seat in enumerate(table.seats))
    return lettering.labelled([e.name if e.user_id else nobodys_name(e.name) for e in holders])


def _in_brief(presenter: AnyPresenter) -> list[str]:
    return [*filter(None, map(presenter.brief, presenter.recent))][:MOST_LINES]


def _in_full(presenter: AnyPresenter, events: list[Event]) -> list[str]:
    """What a move set off. A private line says `you`, so it is marked with whose it is."""
    lines = []
    for event in events:
        if line := presenter.tell(event):
            seats = [seat for seat in range(len(presenter.names)) if event.seen_by(seat)]
            whose = _("To {players}:").format(players=presenter.names.listed(seats))
            lines.append(line if event.seen_by(None) else f"🔒 *{whose}* {line}")
    return [clip("\n".join(lines), STORY_ROOM)] if lines else []


def _position(record: Record, number: int, presenter: AnyPresenter, named: bool) -> str:
    last = len(record.moves)
    if number == 0:
        return ngettext(
            "The deal · {count} move follows", "The deal · {count} moves follow", last
        ).format(count=last)
    place = _("Move {number} of {count}").format(number=number, count=last)
    if (mover := record.movers[number - 1]) is None:
        return f"{place} · " + pgettext("in place of a move", "time is up")
    if named:
        return place
    move = escape(presenter.name_move(record.moves[number - 1]))
    return f"{place} · " + _("{player}: {move}").format(player=presenter.names[mover], move=move)


def _hands(presenter: AnyPresenter, frame: Frame, first: int, room: int) -> Sheet:
    """The hands that fit, in seat order."""
    shown: dict[int, Section] = {}
    left_out = []
    for seat in sorted(range(len(frame.views)), key=lambda seat: seat != first):
        parts = (f"__{s.title}__\n{s.text}" for s in presenter.hand(frame.views[seat]) if s.text)
        hand = Section(_as_seen_by(presenter.names[seat]), "\n".join(parts))
        if size_of(hand.title + hand.text) <= room or not shown:
            shown[seat] = hand
            room -= size_of(hand.title + hand.text)
        else:
            left_out.append(seat)
    sheet = Sheet(sections=[shown[seat] for seat in sorted(shown)], colour=presenter.colour)
    if left_out:
        sheet.text = _("There is no room here for {players}: use the menu.").format(
            players=presenter.names.listed(left_out)
        )
    return sheet


def _as_seen_by(name: str) -> str:
    return _("As {player} sees it").format(player=name)


def _controls(
    table: Table,
    record: Record,
    at: int,
    seat: int | None,
    names: Names,
    jumps: list[Choice],
    text_only: bool,
) -> list[Row]:
    last, eyes = len(record.moves), EVERYONE if seat is None else seat

    def step(label: str, tag: str, to: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        to = max(0, min(to, last))
        return Button(
            label, control_id("replay", table.id, to, eyes, tag), style, disabled=to == at
        )

    viewers = [Choice(str(number), _as_seen_by(name)) for number, name in enumerate(names.plain)]
    details = Button(_("Details"), control_id("replay", table.id, at, eyes, DETAILS))
    return [
        [
            step(_("Previous move"), "previous", at - 1),
            step(_("Next move"), "next", at + 1, ButtonStyle.primary),
            *([] if text_only else [details]),
        ],
        [
            step(pgettext("the start of a replay", "Deal"), "deal", 0),
            step(_("Back {count}").format(count=STRIDE), "back", at - STRIDE),
            step(_("On {count}").format(count=STRIDE), "on", at + STRIDE),
            step(pgettext("of a replay", "End"), "end", last),
        ],
        Menu(_("Jump to…"), control_id("replay", table.id, at, eyes, JUMP), jumps),
        Menu(
            _("See a player's hand…"),
            control_id("replay", table.id, at),
            [Choice(EVERYONE, _("As the channel sees it")), *viewers],
        ),
    ]
