"""A message before it is sent: plain data, cut to Discord's limits in this one place."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import BytesIO
from typing import Any, Literal, TypeAlias

import discord
from discord import ButtonStyle
from isal.isal_zlib import crc32

from cogs.language.text import clip, size_of
from cogs.language.translation import _
from cogs.presenter import Choice, Section

EMBED_ROOM = 6000
FIELD_ROOM = 1024
# The last detail of a control that has been confirmed.
SURE = "sure"
_BLANK = "\u200b"


def control_id(verb: str, table_id: int = 0, *details: object) -> str:
    """`verb:table:details`. A control that belongs to no table has 0 there."""
    return ":".join(map(str, (verb, table_id, *details)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    # A `custom_id`, or for a link its address.
    target: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    target: str
    choices: Sequence[Choice]
    # The parts that are shown as already picked, and how many may be.
    chosen: Sequence[str] = ()
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class Picker:
    """A menu that Discord fills: with the server's people, its roles, or channels of some types."""

    placeholder: str
    target: str
    of: Literal["user", "role"] | tuple[discord.ChannelType, ...]
    chosen: Sequence[int] = ()
    least: int = 1
    most: int = 1


Row: TypeAlias = Sequence[Button] | Menu | Picker


def rows_of(buttons: Sequence[Button]) -> list[Row]:
    """Buttons in as few rows as hold them, evenly filled."""
    count = -(-len(buttons) // 5)
    width = -(-len(buttons) // (count or 1)) or 1
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


@dataclass(slots=True)
class Sheet:
    """An embed. The title and the text are Markdown, and the footer is plain."""

    title: str = ""
    text: str = ""
    sections: Sequence[Section] = ()
    colour: int | None = None
    footer: str = ""
    pictured: bool = False

    @property
    def size(self) -> int:
        parts = (self.title, self.text, self.footer, *(s.title + s.text for s in self.sections))
        return sum(map(size_of, parts))


@dataclass(slots=True)
class Page:
    content: str = ""
    sheets: Sequence[Sheet] = ()
    rows: Sequence[Row] = ()
    picture: bytes | None = None
    # What a screen reader says for the picture.
    caption: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    # Makes the same page with text in place of its picture.
    in_words: "Callable[[], Page] | None" = field(default=None, compare=False, repr=False)

    @property
    def weight(self) -> int:
        """The bytes to upload."""
        return len(self.picture or b"") + sum(map(len, self.files.values()))

    @property
    def picture_name(self) -> str:
        """By its bytes, so that a message says which picture it has."""
        picture = self.picture or b""
        return f"board-{len(picture):x}{crc32(picture):08x}.png"

    def without_uploads(self) -> "Page":
        page = self.in_words() if self.in_words else self
        sheets = [
            replace(sheet, pictured=False, text=f"{sheet.text}\n{self.caption}".strip())
            if sheet.pictured
            else sheet
            for sheet in page.sheets
        ]
        why = _("Discord does not let me upload pictures or files in this server for now.")
        return Page(f"{self.content}\n-# {why}".strip(), sheets, self.rows)

    @property
    def fingerprint(self) -> str:
        words = repr((self.content, self.sheets, self.rows)).encode(errors="replace")
        picture = self.picture_name.encode() if self.picture else b""
        return sha256(words + picture).hexdigest()[:16]

    def to_send(self) -> dict[str, Any]:
        """Arguments for a new message. A file serves one request, so ask again for a retry."""
        arguments = self.to_edit()
        arguments["files"] = arguments.pop("attachments")
        return {name: value for name, value in arguments.items() if value}

    def to_edit(self, *, keep_picture: bool = False) -> dict[str, Any]:
        """Arguments that replace everything in a message."""
        files = [discord.File(_Upload(data), name) for name, data in self.files.items()]
        if self.picture:
            caption = clip(self.caption, 1024)
            files.append(
                discord.File(_Upload(self.picture), self.picture_name, description=caption)
            )
        words = {
            "content": clip(self.content, 2000) or None,
            "embeds": self.embeds(),
            "view": _view([row for row in self.rows if row]),
        }
        return words if keep_picture else words | {"attachments": files}

    def embeds(self) -> list[discord.Embed]:
        # The last sheet holds the question, so it is the first to be given room.
        room, picture = _Room(), self.picture_name
        return [_embed(sheet, room, picture) for sheet in reversed(self.sheets)][::-1]


def confirmation(question: str, label: str, target: str, *others: Button) -> Page:
    """Asks before something that cannot be undone."""
    return Page(question, rows=[[Button(label, target, ButtonStyle.danger), *others]])


def ready_to_send(form: discord.ui.Modal) -> discord.ui.Modal:
    """Cut to Discord's limits, and stopped so that discord.py does not store it."""
    form.title = clip(form.title, 45)
    for item in form.walk_children():
        if isinstance(item, discord.ui.Label):
            item.text = clip(item.text, 45)
            item.description = item.description and clip(item.description, 100)
        elif isinstance(item, discord.ui.TextInput):
            item.placeholder = item.placeholder and clip(item.placeholder, 100)
    form.stop()
    return form


def in_pieces(lines: Iterable[str], limit: int) -> Iterator[str]:
    """Lines joined into as few texts as keep within a limit."""
    piece = ""
    for line in lines:
        if piece and size_of(piece) + size_of(line) + 1 > limit:
            yield piece
            piece = ""
        piece = f"{piece}\n{line}" if piece else clip(line, limit)
    if piece:
        yield piece


class _Upload(BytesIO):
    """discord.py leaves a file holding its own `close`. A bound one would keep it in memory."""

    @staticmethod
    def close() -> None:
        pass


class _Room:
    """What is left of the characters that all of a message's embeds share."""

    def __init__(self) -> None:
        self.left = EMBED_ROOM

    def take(self, text: str, limit: int) -> str:
        text = clip(text, min(limit, self.left)) if self.left > 1 else ""
        self.left -= size_of(text)
        return text


def _embed(sheet: Sheet, room: _Room, picture: str) -> discord.Embed:
    embed = discord.Embed(title=room.take(sheet.title, 256) or None, colour=sheet.colour)
    if footer := room.take(sheet.footer, 2048):
        embed.set_footer(text=footer)
    embed.description = room.take(sheet.text, 4096) or None
    for section in sheet.sections:
        for number, piece in enumerate(in_pieces(section.text.splitlines(), FIELD_ROOM)):
            if len(embed.fields) < 25 and room.left > size_of(section.title) + 20:
                name = room.take(_BLANK if number else section.title or _BLANK, 256)
                embed.add_field(name=name, value=room.take(piece, FIELD_ROOM), inline=False)
    if sheet.pictured:
        embed.set_image(url=f"attachment://{picture}")
    return embed


def _view(rows: Sequence[Row]) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row):
            item.row = number
            view.add_item(item)
    # A stopped view is drawn but never stored: presses are routed by `custom_id` alone.
    view.stop()
    return view


def _items(row: Row) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Menu):
        return [_select(row)]
    if isinstance(row, Picker):
        return [_picker(row)]
    return [_button(each) for each in row]


def _button(button: Button) -> discord.ui.Item[Any]:
    link = button.style is ButtonStyle.link
    return discord.ui.Button(
        style=button.style,
        label=clip(button.label, 80),
        emoji=button.emoji or None,
        disabled=button.disabled,
        custom_id=None if link else button.target,
        url=button.target if link else None,
    )


def _select(menu: Menu) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=clip(choice.label, 100),
            value=choice.part,
            description=clip(choice.detail, 100) or None,
            emoji=choice.emoji,
            default=choice.part in menu.chosen,
        )
        for choice in menu.choices
    ]
    return discord.ui.Select(options=options, **_frame(menu))


def _picker(picker: Picker) -> discord.ui.Item[Any]:
    frame = _frame(picker)
    frame["default_values"] = [discord.Object(each) for each in picker.chosen]
    if isinstance(picker.of, tuple):
        return discord.ui.ChannelSelect(channel_types=list(picker.of), **frame)
    return discord.ui.RoleSelect(**frame) if picker.of == "role" else discord.ui.UserSelect(**frame)


def _frame(menu: Menu | Picker) -> dict[str, Any]:
    return {
        "custom_id": menu.target,
        "placeholder": clip(menu.placeholder, 150),
        "min_values": menu.least,
        "max_values": menu.most,
    }
