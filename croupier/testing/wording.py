"""Checks that a text fits its room, and that the names in it are escaped as its place needs."""

import re
from collections.abc import Sequence

from cogs import presenter as rooms
from cogs.language.text import Names
from cogs.presenter import Prompt, Section
from engines.contract import Offer

# As long as names get, and nearly all markup, so that escaping doubles them.
MARKUP_NAMES = Names([f"~|*_`<>[]()#~|*_`<>{letter}" for letter in "ABCDEF"])
LIVE_NAMES = Names(
    [
        "@everyone @here ~|*_",
        "<@12345678901234567>",
        "https://a.gg/b ~|*_`",
        "🂡🂢🂣🂤🂥🂦🂧🂨~|*_",
        "{0} {name} %s ~|*_{}",
        "山田太郎 مرحبا ~|*_",
    ]
)
UNESCAPED = re.compile(r"~\|\*|@everyone|@here|<@\d|https://a")
ESCAPED = re.compile(r"\\~|\\\||\\<|\u200b")
ESCAPED_TWICE = re.compile(r"\\\\")
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
UNWORDED = re.compile(r"[a-z,] None\b|object at 0x|<\w+\.\w+: |\{[a-z_]+\.\w+\}")


def size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def markdown(text: str, room: int) -> None:
    """Text that Discord formats: a name in it is escaped once, and never inside code."""
    assert text.strip()
    assert size(text) <= room, f"too long for its room: {text}"
    assert not UNESCAPED.search(text), f"Markdown takes `names[seat]`: {text}"
    assert not ESCAPED_TWICE.search(text), f"a name is escaped twice: {text}"
    assert not UNWORDED.search(text), f"a value is not put into words: {text}"
    bare = re.sub(r"\\.", "\0", text)
    assert not any("\0" in code for code in CODE.findall(bare)), f"a name is inside code: {text}"
    assert bare.count("**") % 2 == 0, text


def plain(text: str, room: int) -> None:
    """One line that Discord shows as it is, where an escape would be seen."""
    assert size(text) <= room, f"too long for its room: {text}"
    assert not ESCAPED.search(text), f"plain text takes `names.plain[seat]`: {text}"
    assert not UNWORDED.search(text), f"a value is not put into words: {text}"
    assert "\n" not in text
    assert "**" not in text


def nameless(text: str, room: int) -> None:
    assert text.strip()
    plain(text, room)
    assert not UNESCAPED.search(text), f"no player may be named here: {text}"


def sections(parts: Sequence[Section], room: int) -> None:
    for section in parts:
        markdown(section.title, 256)
        markdown(section.text, room)
    assert sum(size(part.title) + size(part.text) for part in parts) <= room, parts


def prompt(shown: Prompt, offer: Offer) -> None:
    """Each part that is offered has a choice, in the prompt or in its other way."""
    ways = [shown, shown.other_way[1]] if shown.other_way else [shown]
    if shown.top_menu:
        nameless(shown.top_menu[0], 150)
        ways.append(Prompt(shown.question, shown.top_menu[1], menu=True))
    if shown.shortcuts:
        assert len(shown.shortcuts) <= 5
        _one_way(Prompt(shown.question, [*shown.shortcuts, *shown.choices]))
    assert {choice.part.split()[0] for way in ways for choice in way.choices} == set(offer.parts)
    if shown.other_way:
        nameless(shown.other_way[0], 80)
    for way in ways:
        _one_way(way)


def _one_way(shown: Prompt) -> None:
    assert 0 < len(shown.choices) == len({choice.part for choice in shown.choices}) <= 25
    for choice in shown.choices:
        assert choice.label.strip()
        plain(choice.label, 80)
        plain(choice.detail, 100)
        assert choice.emoji is None or not choice.emoji.isascii()
    looks = {(choice.emoji, choice.label, choice.detail) for choice in shown.choices}
    assert len(looks) == len(shown.choices), shown
    buttons = not shown.menu and len(shown.choices) <= 15
    listed = [c.label + c.detail for c in shown.choices if buttons and c.detail]
    markdown(shown.question, rooms.ROOM_FOR_PROMPT - sum(map(size, listed)))
