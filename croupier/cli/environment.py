"""Finds the settings that would otherwise be passed over in silence."""

import difflib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

FILE = Path(".env")
ENCODING = "utf-8-sig"
PREFIX = "CROUPIER_"
# The settings that take any text, so that nothing else would notice a part gone missing.
_CONTACT, _DATA = f"{PREFIX}CONTACT", f"{PREFIX}DATA"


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
        elif name in known and seen.get(name) and seen[name] != line.value:
            yield f"{where}: {name} is set twice. Remove one."
        elif name in known and (advice := _misread(name, line, {*os.environ, *seen})):
            yield f"{where}: {name} {advice}"
        elif name not in known and (meant := _meant(name, known)):
            yield f"{where}: {line.key} is not a setting. Did you mean {meant}?"
        elif name not in known and name.startswith(PREFIX):
            yield f"{where}: {line.key} is not a setting. The settings are {', '.join(known)}."
        seen[name] = line.value or ""


def _misread(name: str, line: Binding, defined: Collection[str]) -> str | None:
    """What to do about a value that would not be read as it was written."""
    written, value = line.original.string.partition("=")[2].strip(), line.value or ""
    quoted = written.startswith(("'", '"'))
    if re.search(r"[\r\n][\s#]*\w+=", written):
        return "runs on into the next setting. Close its quotes."
    for variable in re.findall(r"\$\{([^}:]*)\}", value):
        if variable not in defined and variable.upper() not in defined:
            return "uses a ${...} variable that is not set. Write the value out."
    if name not in (_CONTACT, _DATA):
        return None
    lost = "" if quoted else written.removeprefix(value).strip()
    # `# a remark` is a comment, unless it breaks into a sentence.
    if re.match(r"#+[^#\s]", lost) or (lost and name == _CONTACT and " " in value):
        return 'would be cut short at the #. Put the value in "quotes", and any comment after them.'
    if name == _DATA and not Path(value).exists():
        if quoted and not written.startswith(value, 1):
            return "would lose a backslash. Write the path with / instead."
        if re.match(r"[“”‘’]|\$\w|%\w+%", value):
            return "would be taken to the letter. Write the path out, without curly quotes."
    return None


def _meant(name: str, known: Collection[str]) -> str | None:
    """Other programs' variables may share our prefix, so only a near miss counts."""
    short = {each.removeprefix(PREFIX): each for each in known}
    if not name.upper().startswith((PREFIX, "DISCORD")):
        return None
    close = difflib.get_close_matches(name.upper().removeprefix(PREFIX), short, 1, 0.85)
    return short[close[0]] if close else None
