"""Lengths of time. dateparser reads `1,5 h` as five hours, and `1w` or `1.5 months` not at all."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from cogs.language.spellings import folded
from cogs.language.vocabulary import Vocabulary
from referee.timing import DAY, HOUR, MINUTE

_UNITS = {
    r"m|mins?|minutes?": ("seconds", MINUTE),
    r"h|hrs?|hours?": ("seconds", HOUR),
    r"d|days?|nights?": ("days", 1),
    r"w|wks?|weeks?": ("days", 7),
    r"fortnights?": ("days", 14),
    r"mos?|months?": ("months", 1),
    r"y|yrs?|years?": ("months", 12),
}
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_AMOUNTS = {"a couple of": 2, "a couple": 2, "half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_NUMBERS.split(), 1)
}
_AMOUNT = rf"(\d{{1,6}}(?:[.,]\d+)?|(?:{'|'.join(_AMOUNTS)})\b)"
_SPAN = re.compile(rf"{_AMOUNT} ?({'|'.join(_UNITS)})(?![a-z])(?:,| and| )*")
_PADDING = (
    r"^(for|in) (the next )?|^\+|\b(about|around|roughly|more) |~"
    r"|(['’]? time| from now| or so)$"
)
_WORDS = Vocabulary(
    "a length of time",
    "in, for, ago, about, and, and a half, half a, minutes, hours, days, weeks, fortnights, "
    "months, "
    f"years, {', '.join(_NUMBERS.split())}",
)


@dataclass(frozen=True, slots=True)
class Length:
    from_now: bool
    months: float = 0
    days: float = 0
    seconds: float = 0

    @property
    def roughly(self) -> float:
        """In seconds, for where there is no calendar."""
        return (30 * self.months + self.days) * DAY + self.seconds

    def after(self, start: datetime) -> datetime:
        """Months and days are the calendar's. Hours are those that pass, though clocks change."""
        months = int(self.months)
        days = timedelta(self.days + 30 * (self.months - months))
        moved = start + relativedelta(months=months) + days if self.months or self.days else start
        return datetime.fromtimestamp(moved.timestamp() + self.seconds, start.tzinfo)


def read_length(typed: str) -> Length | None:
    """`3 days`, `a week`, `1w 2d`, `1,5 h`, `2 months ago`. None if it is not a length."""
    return next(filter(None, map(_read_english, _WORDS.readings(folded(typed)))), None)


def _read_english(typed: str) -> Length | None:
    text, ago = re.subn(r"^ago | ago$", "", typed)
    from_now = bool(ago or re.search(r"^in | (from now|time)$", text))
    text = re.sub(_PADDING, "", text)
    text = re.sub(r"^(\d+ ?h)(\d\d)$", r"\1 \2m", text)
    text = re.sub(r"^(\S+) and a half (\w+)$", r"\1 \2 and a half", text)
    text = re.sub(r"([a-z]+) and a half$", r"\1 0.5 \1", text)
    if not text or _SPAN.sub("", text):
        return None
    sums = dict.fromkeys(("months", "days", "seconds"), 0.0)
    for amount, unit in _SPAN.findall(text):
        field, size = next(each for names, each in _UNITS.items() if re.fullmatch(names, unit))
        count = _AMOUNTS.get(amount) or float(amount.replace(",", "."))
        sums[field] += -count * size if ago else count * size
    return Length(from_now, **sums)


def length_in(typed: str) -> float | None:
    """In seconds. None if it is not a length, or counts backwards."""
    length = read_length(typed)
    return length.roughly if length and length.roughly >= 0 else None
