"""Dates as people type them. Every part is read, or refused by name.

dateparser reads the day. It guesses at zones, and drops times and weekdays, so those are taken
out first. It is slow to load, so read dates on a thread.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date, get_date_format
from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, MONTHLY, rrule

from cogs.language import zones
from cogs.language.errors import WordedRefusal
from cogs.language.hours import split_time
from cogs.language.spellings import (
    DATE_WORDS,
    DAYS,
    LANGUAGES,
    LONGEST_TYPED,
    WEEKDAY,
    folded,
    respelt,
)
from cogs.language.text import listed, quote, sentences
from cogs.language.translation import _, current_language

_YEARS = range(2000, 2201)
_MOST_WORDS = 5
_LAST_MINUTE = timedelta(hours=23, minutes=59)
# Keeps a zone's place while the other words are swapped.
_ZONE = "\ue000"


class _Day(NamedTuple):
    """A day, month or year, with those of its parts that were typed."""

    start: datetime
    parts: tuple[str, ...]


def read_date(
    typed: str,
    now: datetime,
    *,
    latest: datetime | None = None,
    end_of_day: bool = False,
    earliest: datetime | None = None,
    whole_months: bool = False,
) -> datetime:
    """A moment in the zone of `now`. Without a year or a date, it is the next such moment.

    A day with no time is its start, or its end, and so with `whole_months` is a month or a year.
    `3/4` must have only one reading: `latest` rules out those that are past or after it. What is
    left out is counted from `earliest`, though only a year is ever sought in the past.
    """
    if len(typed.strip()) > LONGEST_TYPED:
        raise WordedRefusal(
            _("I can't read more than {limit} characters as a date.").format(limit=LONGEST_TYPED)
        )
    refusals = []
    for english in _in_english(typed):
        if exact := _exact(english.strip(), now):
            return exact.astimezone(now.tzinfo)
        try:
            text, zone_name, zone = zones.split_zone(folded(english), now)
            here, since = (
                at.astimezone(zone).replace(tzinfo=None) for at in (now, earliest or now)
            )
            found = _Calendar(here, since, end_of_day, whole_months).readings(typed, text)
            break
        except WordedRefusal as refusal:
            refusals.append(refusal)
    else:
        raise refusals[0]
    readings = [when.replace(tzinfo=zone) for when in sorted(found)]
    if latest:
        readings = [when for when in readings if now < when <= latest] or readings[:1]
    if len(readings) > 1:
        days = listed((_spelt(when, "d MMMM") for when in readings), "or")
        raise WordedRefusal(
            _("{typed} could be {dates}. Spell the month.").format(typed=quote(typed), dates=days)
        )
    zones.check_season(zone_name, readings[0])
    return readings[0].astimezone(now.tzinfo)


def _in_english(typed: str) -> Iterator[str]:
    """Its zone is left as it was typed: to French, `CET` and `LA` are words that mean nothing."""
    text = " ".join(typed.split())
    if zone := zones.unmistakable_zone(text):
        before, _zone, after = text.rpartition(zone)
        text = before + _ZONE + after
    return (english.replace(_ZONE, zone or _ZONE) for english in DATE_WORDS.readings(text))


def _exact(typed: str, now: datetime) -> datetime | None:
    if folded(typed) == "now":
        return now
    if stamp := re.fullmatch(r"<t:(\d{1,10})(:\w)?>", typed):
        return datetime.fromtimestamp(int(stamp[1]), now.tzinfo)
    with suppress(ValueError):
        if (exact := datetime.fromisoformat(typed)).tzinfo and exact.year in _YEARS:
            return exact
    return None


@dataclass(frozen=True, slots=True)
class _Calendar:
    """Times are as the clocks show them in the date's zone."""

    now: datetime
    earliest: datetime
    end_of_day: bool
    whole_months: bool

    def readings(self, typed: str, text: str) -> set[datetime]:
        text = respelt(text, end_of_day=self.end_of_day)
        named = WEEKDAY.search(text)
        weekday = DAYS.index(named[1]) if named else None
        text = WEEKDAY.sub(" ", text, count=1)
        rest, clock = split_time(text, end_of_day=self.end_of_day)
        days = dict(self._moments(rest, weekday, clock))
        if clock is None and (named or not days):
            shorter, clock = split_time(_with_colon(text, bare=not days), end_of_day=False)
            if clock is not None and (timed := dict(self._moments(shorter, weekday, clock))):
                days = timed | {at: d for at, d in days.items() if d.date() >= self.now.date()}
        if not days:
            raise _unread(typed, _words(rest))
        if fitting := {when for when, day in days.items() if weekday in (None, day.weekday())}:
            return fitting
        wrong = min(days.values())
        raise WordedRefusal(
            _("{typed} doesn't fit: {date} is a {weekday}.").format(
                typed=quote(typed), date=_spelt(wrong, "d MMMM y"), weekday=_spelt(wrong, "EEEE")
            )
        )

    def _moments(
        self, text: str, weekday: int | None, clock: timedelta | None
    ) -> Iterator[tuple[datetime, datetime]]:
        """Each reading, with its day: midnight may belong to the day before."""
        gone = _LAST_MINUTE if clock is None else clock
        for days, since in self._recurrences(_words(text), weekday, clock is not None):
            day = next((each for each in days if each + gone > since), days[-1])
            yield day + (_LAST_MINUTE * self.end_of_day if clock is None else clock), day

    def _recurrences(
        self, words: list[str], weekday: int | None, timed: bool
    ) -> Iterator[tuple[list[datetime], datetime]]:
        """For each reading, the days on which it comes round, and from when to look among them."""
        ahead, today = max(self.now, self.earliest), datetime.combine(self.now, time())
        monday = -today.weekday()
        shifts = {"next": 1, "week after": 7, "last": -7}
        shifts |= {"this week": monday, "next week": monday + 7, "last week": monday - 7}
        if not words and (timed or weekday is not None):
            yield list(rrule(DAILY, ahead.date(), byweekday=weekday, count=2)), ahead
            return
        if weekday is not None and (shift := shifts.get(" ".join(words))) is not None:
            yield [today + relativedelta(days=shift, weekday=weekday)], ahead
            return
        edge = words.pop(0) if words[:1] in (["end"], ["start"], ["beginning"]) else ""
        last = edge == "end" if edge else self.end_of_day
        for start, parts in _days(words, today):
            month, day = start.month if "month" in parts else None, start.day
            if "day" not in parts and (edge or (self.whole_months and not timed)):
                start += relativedelta(month=month or (12 if last else 1), day=31 if last else 1)
                day = -1 if last else 1
            elif "day" not in parts or last != self.end_of_day:
                continue
            since = self.earliest if month else ahead
            coming = rrule(MONTHLY, since.date(), bymonth=month, bymonthday=day, count=2)
            yield [start] if "year" in parts else list(coming), since


def _with_colon(text: str, *, bare: bool) -> str:
    """`10.10` as a time, or else the 17 of `tomorrow 17`. But `29 Feb 2027` is not at 20:27."""
    timed = re.sub(r"(?<![\d./-])(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", text, count=1)
    if (
        timed != text
        or not bare
        or re.fullmatch(r"\D*\d+\D+\d+\s*|(start|beginning|end) of .*", text)
    ):
        return timed
    return re.sub(r"(?<=\w) +(\d\d?)(\d\d)?$", lambda at: f" {at[1]}:{at[2] or '00'}", text)


def _words(text: str) -> list[str]:
    """Figures that are joined, as in `5.1.2027`, stay together."""
    text = re.sub(
        r"\b(from( now)?|in(?= +\w)|on|of|at|and|next(?= (?!week|month|year)\w))\b", " ", text
    )
    return re.findall(r"\d+(?:[./-]\d+)*|[^\W\d]+|[^\w\s./'’–-]", text)


def _days(words: list[str], today: datetime) -> set[_Day]:
    """What the library makes of the words, if it used every one of them."""
    text = " ".join(words)
    # It would take `in 2 months` for a whole month.
    counted = re.search(r"(?<!next |this |last )\b(month|year)", text)
    if len(words) > _MOST_WORDS or counted or WEEKDAY.search(text) or _dropped(words):
        return set()
    if not re.fullmatch(r"\d+( \d+)+|\d+([./-]\d+)+( \d{4})?", text):
        day = None if re.search(r"\d[./-]\d", text) else _parse(text, today)
        return {day} if day else set()
    figures = re.findall(r"\d+", text)
    # Dots are only ever day first, and only English is written both ways.
    language = current_language()
    day_first = "." in text or (
        language.code and get_date_format("short", language.locale).pattern[0] == "d"
    )
    orders = ["YMD"] if len(figures[0]) == 4 else ["DMY"] if day_first else ["DMY", "MDY"]
    return {
        day
        for order in orders
        if (day := _parse("/".join(figures), today, order)) and _in_order(day, figures, order)
    }


def _in_order(day: _Day, figures: list[str], order: str) -> bool:
    """Given a thirteenth month, the library swaps the figures, or makes a year of it."""
    if "day" not in day.parts:
        return any(len(figure) == 4 for figure in figures)
    return "month" in day.parts and int(figures[order.index("M")]) == day.start.month


def _dropped(words: list[str]) -> list[str]:
    """The words that make no difference to the library, or without which it finds a day."""
    if not 1 < len(words) <= _MOST_WORDS:
        return []
    whole, dropped = _parse(" ".join(words)), []
    for index, word in enumerate(words):
        without = _parse(" ".join(words[:index] + words[index + 1 :]))
        if without and (without == whole or (not whole and word.isalpha() and not _parse(word))):
            dropped.append(word)
    return dropped


@lru_cache(maxsize=256)
def _parse(text: str, today: datetime = datetime(2024, 1, 1), order: str = "DMY") -> _Day | None:
    from dateparser.date import DateDataParser

    # Every day of a month, and every date, can be counted from the January of a leap year.
    for parser, base in ("relative-time", today), ("absolute-time", datetime(2000, 1, 1)):
        settings = {"PARSERS": [parser], "RELATIVE_BASE": base, "DATE_ORDER": order}
        settings |= {"PREFER_DATES_FROM": "future", "TIMEZONE": "UTC"}
        with suppress(ValueError, OverflowError):
            found = DateDataParser(languages=LANGUAGES, settings=settings).get_date_data(text)
            day = found.date_obj
            if day and day.year in _YEARS and not day.tzinfo and "time" not in found.parts:
                return _Day(day, found.parts)
    return None


def _unread(typed: str, words: list[str]) -> WordedRefusal:
    stray = _dropped(words)[-1:]
    return WordedRefusal(
        sentences(
            _("I can't read {typed} as a date.").format(typed=quote(typed, LONGEST_TYPED)),
            *(_("The trouble is {word}.").format(word=quote(word)) for word in stray),
            _("Try `Monday`, `5 Jan` or `2027-01-05`."),
        )
    )


def _spelt(day: datetime, pattern: str) -> str:
    return format_date(day, pattern, current_language().locale)
