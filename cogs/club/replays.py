"""A finished game's record: to download, or to step through with every hand open."""

import asyncio

from discord import ButtonStyle

from cogs.club.table_list import need_sight
from cogs.drawing import lettering
from cogs.drawing.png import encode
from cogs.language.errors import WordedRefusal
from cogs.language.text import Names, clip, escape, size_of
from cogs.messages.page import EMBED_ROOM, Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Choice, Section
from cogs.registry import presenter_for
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.verdict import Verdict
from engines.events import Event
from engines.registry import engine_for
from referee.records import replays
from referee.records.game_record import OtherRules, Record
from referee.records.replays import Frame
from storage.models import Table

STRIDE = 10
STORY_ROOM = 1000
EVERYONE = "all"


class ReplayCog(BaseCog):
    @control("download")
    async def download(self, call: Call, table: Table) -> None:
        record = await self._record(call, table)
        name = f"{table.game}-{table.id}.json"
        page = Page(
            f"The record of **{words.heading(table)}**. Anyone with Croupier can check that the "
            f"game was dealt and played by the rules, against the hash in its lobby:\n"
            f"```\ncroupier verify {name} --hash {table.secret_hash}\n```",
            files={name: record.to_json().encode()},
        )
        await call.send(page)

    @control("replay")
    async def replay(
        self, call: Call, table: Table, move: str = "", eyes: str = EVERYONE, _: str = ""
    ) -> None:
        record = await self._record(call, table)
        eyes = next(iter(call.values), eyes)
        seat = next((n for n in range(len(record.seats)) if str(n) == eyes), None)
        profile = self.reader.profile(call.user_id)
        try:
            frame = await asyncio.to_thread(replays.frame, record, int(move or 0))
        except OtherRules:
            raise WordedRefusal(
                "This game was played under another version of the rules, so I cannot replay it. "
                "**Download** still gives its record."
            ) from None
        page = await asyncio.to_thread(replay_page, table, record, frame, seat, profile.text_only)
        await (call.show if move else call.send)(page)

    async def _record(self, call: Call, table: Table) -> Record:
        need_sight(call, table)
        return await self.reader.read(replays.record_of, table.id)


def replay_page(
    table: Table, record: Record, frame: Frame, seat: int | None, text_only: bool
) -> Page:
    """With a `seat`, the board as that seat saw it, and its hand first."""
    options = engine_for(table.game).options_type.model_validate(record.options)
    names = lettering.labelled([each.name.partition(", then ")[0] for each in record.seats])
    presenter = presenter_for(table.game)(options, names)
    view = frame.board if seat is None else frame.views[seat]
    board = Sheet(f"{words.heading(table)} · replay", colour=presenter.colour)
    board.text = f"**{presenter.headline(view)}**\n{_story(presenter, frame.events)}"
    if frame.number == len(record.moves):
        board.text += f"\n{Verdict(table, presenter, record.result).in_full()}"
    hands = Sheet(colour=presenter.colour, footer=_position(record, frame.number, names))
    page = Page(sheets=[board, hands], rows=_controls(table, record, frame.number, seat, names))
    if text_only:
        board.sections = presenter.board_text(view)
    else:
        page.picture, board.pictured = encode(presenter.picture(view)), True
        page.caption = f"The {presenter.title} board. {presenter.headline(view)}."
    first = seat if seat is not None else frame.number and record.movers[frame.number - 1]
    room = EMBED_ROOM - board.size - hands.size - 400
    hands.sections, left_out = _hands(presenter, frame, first or 0, room)
    if left_out:
        hands.text = f"There is no room here for {names.listed(left_out)}: use the menu."
    return page


def _story(presenter: AnyPresenter, events: list[Event]) -> str:
    """What a move set off. A private line says `you`, so it is marked with whose it is."""
    lines = []
    for event in events:
        if line := presenter.tell(event):
            seats = [seat for seat in range(len(presenter.names)) if event.seen_by(seat)]
            private = not event.seen_by(None)
            lines.append(f"🔒 *To {presenter.names.listed(seats)}:* {line}" if private else line)
    return clip("\n".join(lines), STORY_ROOM)


def _position(record: Record, number: int, names: Names) -> str:
    if number == 0:
        return f"The deal · {len(record.moves)} moves follow"
    mover = record.movers[number - 1]
    what = "time is up" if mover is None else f"{names.plain[mover]}: {record.moves[number - 1]}"
    return f"Move {number} of {len(record.moves)} · {what}"


def _hands(
    presenter: AnyPresenter, frame: Frame, first: int, room: int
) -> tuple[list[Section], list[int]]:
    """The hands that fit, in seat order, and the seats whose hands do not."""
    shown: dict[int, Section] = {}
    left_out = []
    for seat in sorted(range(len(frame.views)), key=lambda seat: seat != first):
        parts = (f"__{s.title}__\n{s.text}" for s in presenter.hand(frame.views[seat]) if s.text)
        hand = Section(f"As {escape(presenter.names.plain[seat])} sees it", "\n".join(parts))
        if size_of(hand.title + hand.text) <= room or not shown:
            shown[seat] = hand
            room -= size_of(hand.title + hand.text)
        else:
            left_out.append(seat)
    return [shown[seat] for seat in sorted(shown)], left_out


def _controls(table: Table, record: Record, at: int, seat: int | None, names: Names) -> list[Row]:
    last, eyes = len(record.moves), EVERYONE if seat is None else seat

    def step(label: str, to: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        to = max(0, min(to, last))
        target = control_id("replay", table.id, to, eyes, label)
        return Button(label, target, style, disabled=to == at)

    viewers = [Choice(str(number), f"As {name} sees it") for number, name in enumerate(names.plain)]
    return [
        [step("Previous move", at - 1), step("Next move", at + 1, ButtonStyle.primary)],
        [
            step("Deal", 0),
            step(f"Back {STRIDE}", at - STRIDE),
            step(f"On {STRIDE}", at + STRIDE),
            step("End", last),
        ],
        Menu(
            "See the board from a seat…",
            control_id("replay", table.id, at),
            [Choice(EVERYONE, "As the channel sees it"), *viewers],
        ),
    ]
