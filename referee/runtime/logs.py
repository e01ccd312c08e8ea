"""The log, which a host may paste anywhere: it never holds a hand, a secret or a token."""

import logging
import re
import sqlite3
import sys
import traceback
from types import TracebackType

from storage.errors import StorageError, UnusableData

# The text of any other error may quote a value, as `KeyError: 'Monkey'` does.
_QUOTABLE = (
    AttributeError,
    ImportError,
    NameError,
    OSError,
    StorageError,
    UnusableData,
    sqlite3.Error,
)
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
# sqlite3 quotes a cell that it cannot decode, which may be a table's vault.
_DAMAGED_CELL = re.compile(r"(Could not decode to UTF-8 column '[^']*').*", re.DOTALL)
# Python's own reports go on to show a callback's arguments, a task's error or a warning's values.
_VALUES_FOLLOW = {"asyncio": re.compile(r"[\n(]"), "py.warnings": re.compile(r"(?<=Warning):|\n")}


def bare_traceback(error: BaseException) -> str:
    """Where an error and its causes were raised, and their kinds, without the values in them."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    return "\nwhich led to:\n".join(map(_one_traceback, reversed(chain)))


def _one_traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    text = _DAMAGED_CELL.sub(r"\1", f": {error}") if isinstance(error, _QUOTABLE) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{text}"


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        message = _DAMAGED_CELL.sub(r"\1", record.getMessage())
        if values := _VALUES_FOLLOW.get(record.name):
            message = values.split(message)[0]
        text = f"{self.formatTime(record)} {record.levelname} {message}"
        if record.exc_info and record.exc_info[1]:
            text += f"\n{bare_traceback(record.exc_info[1])}"
        return _INTERACTION_TOKEN.sub(r"\1[token]", text).replace(self._token, "[token]")


def start_logging(token: str) -> None:
    """Send everything to standard error, a crash and Python's warnings included."""

    def crashed(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        logging.critical("Croupier has crashed", exc_info=error)

    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)
    sys.excepthook = crashed
