"""Dates, lengths and hours, read as people type them. What cannot be read is refused."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil import parser

from cogs.language.errors import WordedRefusal
from cogs.language.text import listed, quote, tidy
from referee.timing import DAY, HOUR, MINUTE

LONGEST_TYPED = 100

_UNITS = {
    r"m|mins?|minutes?": MINUTE,
    r"h|hrs?|hours?": HOUR,
    r"d|days?|nights?": DAY,
    r"w|wks?|weeks?": 7 * DAY,
    r"fortnights?": 14 * DAY,
    r"months?": 30 * DAY,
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
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:day|s|sday|nesday|rs?|rsday|urday)?\b")
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)(?:\2(\d{4}|\d\d)?)?(?![\d:./-]| ?[ap]m)")
_TIME = r"(\d\d?)(?:[:.h]?(\d\d))?h? ?(?:([ap])\.?m?\.?)?"
_HALF_DAY = 12 * 60
_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PARTS_OF_DAY = {"morning": 9, "afternoon": 15, "evening": 20, "night": 20}
_SAME = {
    r"tmrw?|tomm?orr?ow": "tomorrow",
    r"midday|noon": "12pm",
    r"midnight": "23:59",
    r"end of (the |this )?week": "sunday",
    r"(\d\d?) o['’]?clock": r"at \2",
}


def folded(typed: str) -> str:
    return tidy(typed, LONGEST_TYPED).casefold().strip(" .!\"'“”")


def length_in(typed: str) -> float | None:
    """`3 days`, `a week`, `1w 2d`, `1,5 h`, in seconds. None if it is not a length."""
    padding = (
        r"^(for|in) (the next )?|\b(about|around|roughly|more) |~|(['’]? time| from now| or so)$"
    )
    text = re.sub(padding, "", folded(typed))
    text = re.sub(r"^(\d+ ?h)(\d\d)$", r"\1 \2m", text)
    text = re.sub(r"^(\S+) and a half (\w+)$", r"\1 \2 and a half", text)
    text = re.sub(r"([a-z]+) and a half$", r"\1 0.5 \1", text)
    if not text or _SPAN.sub("", text):
        return None
    return sum(
        (_AMOUNTS.get(amount) or float(amount.replace(",", ".")))
        * next(seconds for names, seconds in _UNITS.items() if re.fullmatch(names, unit))
        for amount, unit in _SPAN.findall(text)
    )


def read_date(
    typed: str, now: datetime, *, latest: datetime | None = None, end_of_day: bool = False
) -> datetime:
    """A moment in the zone of `now`. Without a year or a date, it is the next such moment.

    A day with no time is its start, or its end. `3/4` must have only one reading: `latest`
    rules out those that are past or after it.
    """
    if stamp := re.fullmatch(r"<t:(\d{1,10})(:\w)?>", typed.strip()):
        return datetime.fromtimestamp(int(stamp[1]), now.tzinfo)
    with suppress(ValueError, OverflowError):
        if (exact := datetime.fromisoformat(typed.strip())).tzinfo and 2000 <= exact.year <= 2200:
            return exact.astimezone(now.tzinfo)
    text = _with_dates(_with_time(folded(typed)), now, end_of_day)
    readings = sorted({w for each in _spellings(text) if (w := _parsed(each, now, end_of_day))})
    if weekday := _WEEKDAY.search(text):
        fitting = [when for when in readings if _DAYS[when.weekday()] == weekday[1]]
        if readings and not fitting:
            day = readings[0]
            raise WordedRefusal(f"{quote(typed)} doesn't fit: {day.day} {day:%B %Y} is a {day:%A}.")
        readings = fitting
    if latest:
        readings = [when for when in readings if now < when <= latest] or readings[:1]
    if not readings:
        raise WordedRefusal(
            f"I can't read {quote(typed)} as a date. Try `Monday`, `5 Jan` or `2027-01-05`."
        )
    if len(readings) > 1:
        dates = (f"{when.day} {when:%B}" for when in readings)
        raise WordedRefusal(f"{quote(typed)} could be {listed(dates, 'or')}. Spell the month.")
    return readings[0]


def _with_time(text: str) -> str:
    """With the time of day in figures that cannot be taken for a date."""
    for pattern, same in _SAME.items():
        text = re.sub(rf"\b({pattern})\b", same, text)
    text, bare = re.subn(r"\bat (\d\d?)\b(?![:.]\d| ?[ap]\.?m)", r"\1:00", text)
    part = re.search(rf"\b(?:in the |at )?(to)?({'|'.join(_PARTS_OF_DAY)})\b", text)
    if part is None:
        # Nobody who says `at 5` means before dawn.
        return re.sub(r"\b[1-6]:00", r"\g<0>pm", text) if bare else text
    text, hour = text.replace(part[0], "today" if part[1] else ""), _PARTS_OF_DAY[part[2]]
    if re.search(r"\d ?[ap]\.?m", text):
        return text
    if ":" not in text:
        # Tonight is the rest of today.
        return text if part[1] else f"{text} {hour}:00"
    return re.sub(r"\b([1-9]|1[01]):\d\d", r"\g<0>pm" if hour > 12 else r"\g<0>", text)


def _with_dates(text: str, now: datetime, end_of_day: bool) -> str:
    """With a date in place of the words that count from today."""
    text = re.sub(r"\b(until|till?|back|the|this)\b", " ", text)
    text = " ".join(text.split()).replace("next weekend", "weekend next week")
    text = re.sub(r"\bweekend\b", "sunday" if end_of_day else "saturday", text)
    days = {
        "day after tomorrow": 2,
        "tomorrow": 1,
        "today": 0,
        "end of month": monthrange(now.year, now.month)[1] - now.day,
    }
    if weekday := _WEEKDAY.search(text):
        ahead = _DAYS.index(weekday[1]) - now.weekday()
        days |= {
            f"next week,? (on )?{weekday[0]}|{weekday[0]},? (of )?next week": ahead + 7,
            f"(a|one|1) week (from|on) {weekday[0]}": ahead % 7 + 7,
            f"next {weekday[0]}": ahead % 7 or 7,
        }
    for words, later in (days | {"next week": 7}).items():
        text = re.sub(rf"\b({words})\b", f"{now + timedelta(later):%Y-%m-%d}", text)
    return re.sub(r"\b(from|on|next)\b", " ", text)


def _spellings(text: str) -> list[str]:
    """Each thing that `3/4` or `10.10` could be."""
    if not (found := _NUMERIC.search(text)):
        return [text]
    first, mark, second, year = found.groups("")
    dotted = mark == "." and re.fullmatch(r"\d+\.\d\d", found[0])
    as_time = text.replace(found[0], f"{first}:{second}")
    if re.search(r"\d{4}-\d\d-", text):
        return [as_time] if dotted else []
    # Dots are only ever day first.
    orders = [(first, second)] + [(second, first)] * (mark != ".")
    dates = [
        text.replace(found[0], f"{int(day)} {datetime(2000, int(month), 1):%b} {year}")
        for day, month in orders
        if 1 <= int(month) <= 12
    ]
    return [*dates, as_time] if dotted and (_WEEKDAY.search(text) or not dates) else dates


def _parsed(text: str, now: datetime, end_of_day: bool) -> datetime | None:
    if not re.search(r"\d", text) and not _WEEKDAY.search(text):
        return None
    text = _WEEKDAY.sub(r"\1", text)
    # What the text leaves out comes from the first day, from today on, that keeps it ahead.
    for days in (0, 1, 7, 31, 366):
        day = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days)
        with suppress(ValueError, OverflowError):
            when = parser.parse(text, default=day, ignoretz=True).replace(tzinfo=now.tzinfo)
            timed = parser.parse(text, default=day.replace(hour=1), ignoretz=True).hour == when.hour
            last = when if timed else when.replace(hour=23, minute=59)
            if 2000 <= when.year <= 2200 and (last > now or days == 366):
                return last if end_of_day else when
    return None


def read_hours(typed: str) -> tuple[int, int]:
    """`22-8`, `10pm to 7:30am`: from and until, in minutes after midnight."""
    text = folded(typed).replace("midnight", "0:00").replace("noon", "12pm")
    joint = r" ?(?:->|[-–—~→/ ]|to|till?|until|and|through) ?"
    if found := re.fullmatch(rf"(?:from |between )?{_TIME}{joint}{_TIME}", text):
        begins, ends = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
        if begins is not None and ends is not None:
            if 0 < (ends - begins) % 1440 <= _HALF_DAY:
                return begins, ends
            # `11-7` is a night and not twenty hours, and `9-11pm` is an evening.
            if _either_half(found[1], found[3]) and (ends <= begins or found[6] == "p"):
                return (begins + _HALF_DAY) % 1440, ends
            if _either_half(found[4], found[6]) and (found[3] == "a" or found[4] == "12"):
                return begins, (ends + _HALF_DAY) % 1440
            return begins, ends
    raise WordedRefusal(f"I can't read {quote(typed)} as hours. Try `22-8` or `10pm to 7:30am`.")


def _either_half(hour: str, half: str | None) -> bool:
    return not half and not hour.startswith("0") and int(hour) <= 12


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if half else 24):
        return None
    if half:
        hours = hours % 12 + 12 * (half == "p")
    return (60 * hours + minutes) % 1440
