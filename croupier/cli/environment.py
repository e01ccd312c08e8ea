"""Finds the settings that would otherwise be passed over in silence."""

import difflib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.parser import parse_stream

FILE = Path(".env")
ENCODING = "utf-8-sig"
PREFIX = "CROUPIER_"


def at_home(path: Path) -> Path:
    """No shell reads .env, so `~` is still to be expanded."""
    try:
        return path.expanduser()
    except RuntimeError as error:
        raise ValueError("there is no such home folder") from error


def slips(known: Collection[str]) -> Iterator[str]:
    """Lines of .env that cannot be read, and misspelt names. Any value could be the token."""
    for name in os.environ:
        if name.upper() not in known and (meant := _meant(name, known)):
            yield f"{name} in the environment is not a setting. Did you mean {meant}?"
    if not FILE.is_file():
        return
    try:
        with FILE.open(encoding=ENCODING) as opened:
            lines = list(parse_stream(opened))
    except OSError as error:
        yield f"{FILE} cannot be read: {error.strerror}."
        return
    except UnicodeError:
        yield f"{FILE} is not UTF-8 text. Save it as UTF-8."
        return
    seen: dict[str, str] = {}
    for line in lines:
        text, name = line.original.string, (line.key or "").upper()
        where = f"{FILE}, line {line.original.line + text[: -len(text.lstrip())].count(chr(10))}"
        if line.error or (name and not (name.isidentifier() and line.value is not None)):
            yield f"{where}: write each setting as NAME=value, and close any quotes."
        elif name in known and line.value and seen.setdefault(name, line.value) != line.value:
            yield f"{where}: {name} is set twice. Remove one."
        elif name not in known and (meant := _meant(name, known)):
            yield f"{where}: {line.key} is not a setting. Did you mean {meant}?"
        elif name not in known and name.startswith(PREFIX):
            yield f"{where}: {line.key} is not a setting. The settings are {', '.join(known)}."


def _meant(name: str, known: Collection[str]) -> str | None:
    """Other programs' variables may share our prefix, so only a near miss counts."""
    short = {each.removeprefix(PREFIX): each for each in known}
    if not name.upper().startswith((PREFIX, "DISCORD")):
        return None
    close = difflib.get_close_matches(name.upper().removeprefix(PREFIX), short, 1, 0.85)
    return short[close[0]] if close else None
