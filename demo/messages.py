"""A message as a person sees it."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass

import discord
from simcord.backend import Backend, models
from simcord.components import walk_components

from demo.simulator import Json

_SILENT = discord.MessageFlags.suppress_notifications.flag
_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str


@dataclass(frozen=True, slots=True)
class Control:
    """A button or a menu. A menu's label is its placeholder; a link has no `custom_id`."""

    raw: Json

    @property
    def label(self) -> str:
        return self.raw.get("label") or self.raw.get("placeholder") or ""

    @property
    def custom_id(self) -> str:
        return str(self.raw.get("custom_id", ""))

    @property
    def url(self) -> str:
        return str(self.raw.get("url", ""))

    @property
    def disabled(self) -> bool:
        return bool(self.raw.get("disabled"))

    @property
    def is_button(self) -> bool:
        return bool(self.raw["type"] == _BUTTON)

    @property
    def options(self) -> list[Option]:
        return [
            Option(option["label"], option["value"], option.get("description") or "")
            for option in self.raw.get("options", ())
        ]

    def __str__(self) -> str:
        if self.is_button:
            return f"({self.label})" if self.disabled else f"[{self.label}]"
        lines = (f"\n  - {o.label}{o.description and ': '}{o.description}" for o in self.options)
        return f"<{self.label}>{''.join(lines)}"


class Message:
    """A message as it was when it was looked at. `now` looks again."""

    def __init__(self, backend: Backend, stored: models.Message) -> None:
        self._backend = backend
        self.stored = copy.copy(stored)
        self.id = stored.id
        self.channel_id = stored.channel_id
        self.content = stored.content
        self.embeds = stored.embeds
        self.private = stored.is_ephemeral
        self.silent = bool(stored.flags & _SILENT)
        self.edited = stored.edited_timestamp is not None

    @property
    def now(self) -> "Message | None":
        """The same message after any edits, or None once it is deleted."""
        stored = self._backend.messages.get(self.channel_id, {}).get(self.id)
        return None if stored is None else Message(self._backend, stored)

    @property
    def pings(self) -> list[int]:
        """The ids of the people and roles that it notifies. Everyone is 0."""
        everyone = [0] if self.stored.mention_everyone else []
        return [*self.stored.ping_user_ids, *self.stored.ping_role_ids, *everyone]

    @property
    def text(self) -> str:
        """Its content and the words of its embeds. `str(message)` adds files and controls."""
        parts = [self.content, *(part for embed in self.embeds for part in _words(embed))]
        return "\n".join(filter(None, parts))

    @property
    def controls(self) -> list[Control]:
        return [Control(c) for c in walk_components(self.stored.components) if c["type"] != _ROW]

    @property
    def labels(self) -> list[str]:
        """The labels of its buttons."""
        return [control.label for control in self.controls if control.is_button]

    @property
    def options(self) -> list[Option]:
        """The options of all its menus."""
        return [option for control in self.controls for option in control.options]

    @property
    def files(self) -> dict[str, bytes]:
        blob = self._backend.cdn.get
        return {file["filename"]: blob(file["url"]) or b"" for file in self.stored.attachments}

    @property
    def picture(self) -> bytes | None:
        return next(iter(self.files.values()), None)

    def __contains__(self, words: str) -> bool:
        return words in str(self)

    def __str__(self) -> str:
        files = (f"{{{file['filename']}}}" for file in self.stored.attachments)
        return "\n".join(filter(None, [self.text, *files, " ".join(map(str, self.controls))]))

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def _words(embed: Json) -> Iterator[str | None]:
    yield embed.get("author", {}).get("name")
    yield embed.get("title")
    yield embed.get("description")
    for field in embed.get("fields", ()):
        yield field["name"]
        yield field["value"]
    yield embed.get("footer", {}).get("text")
