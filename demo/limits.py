"""Discord's limits on a request's body that SimCord does not enforce."""

from collections.abc import Iterator
from typing import Any

import regex
from simcord.components import walk_components

from demo.simulator import Json

MAX_FILE_BYTES = 10 * 2**20
MAX_REQUEST_BYTES = 25 * 2**20
MAX_FILES = 10
MAX_CHOICES = 25

_BUTTON = 2
_GLYPH = (
    r"[\p{Emoji}--[0-9#*]](?:\p{Emoji_Modifier}|\uFE0F|[\U000E0020-\U000E007F]+)?"  # with its tags
)
_EMOJI = regex.compile(
    rf"(?V1)\p{{Regional_Indicator}}{{2}}|[0-9#*]\uFE0F?\u20E3|{_GLYPH}(?:\u200D{_GLYPH})*"
)


def breaches(body: Json) -> Iterator[str]:
    """What Discord would refuse in a message, a form or a list of suggestions."""
    if len(str(body.get("nonce", ""))) > 25:
        yield "a nonce has at most 25 characters"
    if len(body.get("attachments") or ()) > MAX_FILES:
        yield f"a message has at most {MAX_FILES} files"
    if any(len(file.get("description") or "") > 1024 for file in body.get("attachments") or ()):
        yield "a file's description has at most 1024 characters"
    yield from _choice_breaches(body.get("choices") or [])
    for component in walk_components(body.get("components") or ()):
        yield from _control_breaches(component)
    for embed in body.get("embeds") or ():
        yield from _embed_breaches(embed, body.get("attachments"))


def _choice_breaches(choices: list[Json]) -> Iterator[str]:
    if len(choices) > MAX_CHOICES:
        yield f"{len(choices)} choices are more than {MAX_CHOICES}"
    for choice in choices:
        if not 1 <= len(choice["name"]) <= 100 or len(str(choice["value"])) > 100:
            yield f"a choice's name has 1 to 100 characters, and its value at most 100: {choice}"


def _control_breaches(control: Json) -> Iterator[str]:
    options = control.get("options") or []
    if options and control.get("max_values", 1) > len(options):
        yield "max_values is above the number of options"
    if control["type"] == _BUTTON and not (control.get("label") or control.get("emoji")):
        yield "a button needs a label or an emoji"
    for holder in (control, *options):
        emoji = holder.get("emoji")
        if emoji and not emoji.get("id") and not _EMOJI.fullmatch(emoji["name"]):
            yield f"{emoji['name']!r} is not an emoji"


def _embed_breaches(embed: Json, attachments: Any) -> Iterator[str]:
    if not embed.keys() - {"type", "flags"}:
        yield "an embed is empty"
    url = embed.get("image", {}).get("url", "")
    # Files that an edit keeps are named by id alone, so only a whole new list can be judged.
    if url.startswith("attachment://") and attachments is not None:
        names = {file.get("filename") for file in attachments}
        if None not in names and url.removeprefix("attachment://") not in names:
            yield f"{url} is not attached"
