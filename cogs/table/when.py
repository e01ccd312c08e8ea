"""Dates, lengths, hours and time zones, read as people type them. What cannot be read is Sorry."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from cogs.table.refusals import Sorry
from cogs.table.text import listed, quote, tidy
from referee.clocks import DAY, HOUR, MINUTE

LONGEST_TYPED = 100

_UNITS = {
    r"m|mins?|minutes?": MINUTE,
    r"h|hrs?|hours?": HOUR,
    r"d|days?|nights?": DAY,
    r"w|wks?|weeks?": 7 * DAY,
    r"fortnights?": 14 * DAY,
    r"months?": 30 * DAY,
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_AMOUNTS = {"a couple of": 2, "a couple": 2, "half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_NUMBERS.split(), 1)
}
_AMOUNT = rf"(\d{{1,6}}(?:[.,]\d+)?|(?:{'|'.join(_AMOUNTS)})\b)"
_SPAN = re.compile(rf"{_AMOUNT} ?({'|'.join(_UNITS)})(?![a-z])(?:,| and| )*")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b")
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)(?:\2(\d{4}|\d\d)?)?(?![\d:./-]| ?[ap]m)")
_TIME = r"(\d\d?)(?:[:.h]?(\d\d))?h? ?(?:([ap])\.?m?\.?)?"
# People mean the region, whose clocks change in summer, and not the fixed offset.
_REGIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "india",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt z",
}


def _folded(typed: str) -> str:
    return tidy(typed, LONGEST_TYPED).casefold().strip(" .!\"'“”")


def length_in(typed: str) -> float | None:
    """`3 days`, `a week`, `1w 2d`, `1,5 h`, in seconds. None if it is not a length."""
    text = re.sub(r"^(for|in) (the next )?", "", _folded(typed))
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
    text = re.sub(r"\b(until|till?|back|from|on|the|this|next(?! week))\b", " ", _folded(typed))
    for word, days in (("today|tonight", 0), ("tomorrow", 1), ("next week", 7)):
        text = re.sub(rf"\b({word})\b", f"{now + timedelta(days):%Y-%m-%d}", text)
    for word, hour in (("morning", 9), ("noon", 12), ("afternoon", 15), ("evening|night", 20)):
        text = re.sub(rf"\b({word})\b", f"{hour}:00", text)
    spellings = [text]
    if found := _NUMERIC.search(text):
        first, mark, second, year = found.groups("")
        # Dots are only ever day first.
        orders = [(first, second)] + [(second, first)] * (mark != ".")
        spellings = [
            text.replace(found[0], f"{int(day)} {datetime(2000, int(month), 1):%b} {year}")
            for day, month in orders
            if 1 <= int(month) <= 12
        ]
    readings = sorted({when for each in spellings if (when := _parsed(each, now, end_of_day))})
    if latest:
        readings = [when for when in readings if now < when <= latest] or readings[:1]
    if not readings:
        raise Sorry(
            f"I can't read {quote(typed)} as a date. Try `Monday`, `5 Jan` or `2027-01-05`."
        )
    if len(readings) > 1:
        dates = (f"{when.day} {when:%B}" for when in readings)
        raise Sorry(f"{quote(typed)} could be {listed(dates, 'or')}. Spell the month.")
    return readings[0]


def _parsed(text: str, now: datetime, end_of_day: bool) -> datetime | None:
    if not re.search(r"\d", text) and not _WEEKDAY.search(text):
        return None
    text = _WEEKDAY.sub(r"\1", text) if "month" not in text else text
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
    text = _folded(typed).replace("midnight", "0:00").replace("noon", "12pm")
    found = re.fullmatch(rf"(?:from )?{_TIME} ?(?:[-–—~]|to|till?|until) ?{_TIME}", text)
    if found:
        begins, ends = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
        if begins is not None and ends is not None:
            # `11-7` is a night, not twenty hours.
            evening = not found[3] and 60 <= begins <= 720 and (ends - begins) % 1440 > 720
            if evening and not found[1].startswith("0") and ends < begins:
                begins = (begins + 720) % 1440
            return begins, ends
    raise Sorry(f"I can't read {quote(typed)} as hours. Try `22-8` or `10pm to 7:30am`.")


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if half else 24):
        return None
    if half:
        hours = hours % 12 + 12 * (half == "p")
    return (60 * hours + minutes) % 1440


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name as typed."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {name.casefold().replace("_", " "): name for name in names if "Etc/" not in name}


def zones_like(typed: str) -> list[str]:
    """The zones that a city, an abbreviation or an offset could mean."""
    text = _folded(typed).replace("_", " ").removesuffix(" time").replace("−", "-")
    if not text:
        return list(_REGIONS)
    if regions := [zone for zone, names in _REGIONS.items() if text in names.split()]:
        return regions
    if found := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?", text):
        return _zones_at(int(found[1] + "1") * (60 * int(found[2]) + int(found[3] or 0)))
    named = [zone for name, zone in _zones().items() if text in (name, name.rpartition("/")[2])]
    return named[:1] or [zone for name, zone in _zones().items() if text in name]


def _zones_at(minutes: int) -> list[str]:
    if minutes % 60 == 0 and -12 <= minutes // 60 <= 14:
        # These names have their sign the other way round.
        return [f"Etc/GMT{-minutes // 60:+}"]
    now, offset = datetime.now(UTC), timedelta(minutes=minutes)
    zones = dict.fromkeys([*_REGIONS, *_zones().values()])
    return [zone for zone in zones if now.astimezone(ZoneInfo(zone)).utcoffset() == offset][:1]


def read_zone(typed: str) -> str:
    zones = [typed] if typed in {f"Etc/GMT{n:+}" for n in range(-14, 13)} else zones_like(typed)
    if len(zones) != 1:
        raise Sorry(
            f"I can't tell which time zone {quote(typed)} is. Type a large city near you and pick "
            "it from the list, or give an offset such as `UTC+2`."
        )
    return zones[0]


def zone_name(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.replace("_", " ")
