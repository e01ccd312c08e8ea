"""Dates as people type them. Every part is read, or refused by name.

dateparser reads the day. It guesses at zones, and drops times and weekdays, so those are taken
out first. It is slow to load, so read dates on a thread.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from babel.dates import format_date
from dateutil.relativedelta import relativedelta

from cogs.language import zones
from cogs.language.errors import WordedRefusal
from cogs.language.hours import split_time
from cogs.language.lengths import read_length
from cogs.language.spellings import DAYS, LANGUAGES, LONGEST_TYPED, WEEKDAY, folded, respelt
from cogs.language.text import listed, quote, sentences
from cogs.language.translation import _, current_language

_YEARS = range(2000, 2201)
_MOST_WORDS = 5
# Every day of a month, and every date, can be counted from the January of a leap year.
_ANY_DAY = datetime(2024, 1, 1)
_LAST_MINUTE = timedelta(hours=23, minutes=59)


class _Day(NamedTuple):
    """A day, month or year, with those of its parts that were typed."""

    start: datetime
    parts: tuple[str, ...] = ("year", "month", "day")


class _Moment(NamedTuple):
    when: datetime
    day: datetime
    gone: datetime


@dataclass(frozen=True, slots=True)
class _Asked:
    """Times are as the clocks show them in the date's zone."""

    now: datetime
    earliest: datetime
    end_of_day: bool
    whole_months: bool
    clock: timedelta | None = None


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
    if exact := _exact(typed.strip(), now):
        return exact.astimezone(now.tzinfo)
    text, zone_name, zone = zones.split_zone(folded(typed), now)
    here, since = (each.astimezone(zone).replace(tzinfo=None) for each in (now, earliest or now))
    text = respelt(text, end_of_day=end_of_day)
    found = _readings(typed, text, _Asked(here, since, end_of_day, whole_months))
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


def _exact(typed: str, now: datetime) -> datetime | None:
    if folded(typed) == "now":
        return now
    if stamp := re.fullmatch(r"<t:(\d{1,10})(:\w)?>", typed):
        return datetime.fromtimestamp(int(stamp[1]), now.tzinfo)
    with suppress(ValueError):
        if (exact := datetime.fromisoformat(typed)).tzinfo and exact.year in _YEARS:
            return exact
    return None


def _readings(typed: str, text: str, asked: _Asked) -> set[datetime]:
    named = WEEKDAY.search(text)
    weekday = DAYS.index(named[1]) if named else None
    text = WEEKDAY.sub(" ", text, count=1)
    rest, clock = split_time(text, end_of_day=asked.end_of_day)
    readings = set(_moments(rest, weekday, replace(asked, clock=clock)))
    # `10.10` is a time where it is no date or follows a weekday, and so is the 17 of `tomorrow 17`.
    timed = re.sub(r"(?<![\d./-])(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", text, count=1)
    # But `29 Feb 2027` is not at 20:27.
    if timed == text and not readings and not re.fullmatch(r"\D*\d+\D+\d+\s*", text):
        timed = re.sub(r"(?<=\w) +(\d\d?)(\d\d)?$", lambda at: f" {at[1]}:{at[2] or '00'}", text)
    if clock is None and timed != text and (named or not readings):
        day, clock = split_time(timed, end_of_day=asked.end_of_day)
        if clock is not None and (times := {*_moments(day, weekday, replace(asked, clock=clock))}):
            readings = times | {each for each in readings if each.gone > asked.now}
    if not readings:
        raise _unread(typed, _words(rest))
    if fitting := {each.when for each in readings if weekday in (None, each.day.weekday())}:
        return fitting
    wrong = min(readings).day
    raise WordedRefusal(
        _("{typed} doesn't fit: {date} is a {weekday}.").format(
            typed=quote(typed), date=_spelt(wrong, "d MMMM y"), weekday=_spelt(wrong, "EEEE")
        )
    )


def _words(text: str) -> list[str]:
    """Figures that are joined, as in `5.1.2027`, stay together."""
    text = re.sub(r"\b(from(?! now)|on|of|at|and|next(?= (?!week|month|year)\w))\b", " ", text)
    return re.findall(r"\d+(?:[./-]\d+)*|[^\W\d]+|[^\w\s./'’–-]", text)


def _moments(text: str, weekday: int | None, asked: _Asked) -> Iterator[_Moment]:
    words = _words(text)
    ahead = max(asked.now, asked.earliest)
    today = datetime.combine(ahead, time())
    edge = words.pop(0) if words[:1] in (["end"], ["start"], ["beginning"]) else ""
    # For each reading, the days on which it comes round, and from when to look among them.
    rows: list[tuple[list[_Day], datetime]]
    if edge and words in (["month"], ["year"]):
        rows = [([_Day(today, ("year", "month") if words == ["month"] else ("year",))], ahead)]
    elif weekday is not None and (days := _weekdays(" ".join(words), weekday, today, asked.now)):
        rows = [([_Day(day) for day in days], ahead)]
    elif not words and asked.clock is not None:
        rows = [([_Day(today), _Day(today + timedelta(1))], ahead)]
    else:
        rows = []
        for day in _days(words, asked.now):
            since = asked.earliest if "month" in day.parts else ahead
            rows.append(([*_recurring(day, since)], since))
    for row, since in rows:
        if choices := [each for day in row if (each := _moment(day, edge, weekday, asked))]:
            yield next((each for each in choices if each.gone > since), choices[-1])


def _weekdays(words: str, weekday: int, today: datetime, now: datetime) -> list[datetime]:
    coming = today + relativedelta(weekday=weekday)
    this_week = datetime.combine(now, time()) + timedelta(weekday - now.weekday())
    week = timedelta(7)
    return {
        "": [coming, coming + week],
        "next": [coming + week if coming == today else coming],
        "week after": [coming + week],
        "last": [this_week if weekday < now.weekday() else this_week - week],
        "last week": [this_week - week],
        "this week": [this_week],
        "next week": [this_week + week],
    }.get(words, [])


def _recurring(day: _Day, since: datetime) -> Iterator[_Day]:
    """The next few of `the 31st` or `29 Feb`."""
    if "year" in day.parts:
        yield day
        return
    for later in range(9):
        step = relativedelta(years=later, month=day.start.month)
        month = since + (step if "month" in day.parts else relativedelta(months=later))
        with suppress(ValueError):
            yield _Day(datetime(month.year, month.month, day.start.day), day.parts)


def _moment(day: _Day, edge: str, weekday: int | None, asked: _Asked) -> _Moment | None:
    start = day.start
    if "day" not in day.parts:
        if not edge and not (asked.whole_months and asked.clock is None and weekday is None):
            return None
        last = edge == "end" if edge else asked.end_of_day
        month = start.month if "month" in day.parts else 12 if last else 1
        start += relativedelta(month=month, day=31 if last else 1)
    if asked.clock is not None:
        return _Moment(start + asked.clock, start, gone=start + asked.clock)
    to_end = edge == "end" if edge and "day" in day.parts else asked.end_of_day
    return _Moment(start + _LAST_MINUTE * to_end, start, gone=start + _LAST_MINUTE)


def _days(words: list[str], now: datetime) -> set[_Day]:
    """What the library makes of the words, if it used every one of them."""
    today, text = datetime.combine(now, time()), " ".join(words)
    if length := read_length(text):
        counted = length.from_now and not length.seconds and abs(length.roughly) < 1e9
        return {_Day(length.after(today))} if counted else set()
    words = words[1:] if words[:1] == ["in"] else words
    if len(words) > _MOST_WORDS or WEEKDAY.search(text) or _dropped(words):
        return set()
    text, orders = " ".join(words), ["DMY"]
    figures = re.findall(r"\d+", text) if re.fullmatch(r"[\d ]+|[\d./-]+( \d{4})?", text) else []
    if figures:
        # Dots are only ever day first.
        orders = ["YMD"] if len(figures[0]) == 4 else ["DMY"] if "." in text else ["DMY", "MDY"]
        text = "/".join(figures)
    elif re.search(r"\d[./-]\d", text):
        return set()
    days = set()
    for order in orders:
        day = _parse(text, order, _ANY_DAY)
        if day and "year" in day.parts:
            day = _parse(text, order, today)
        if day and day.start.year in _YEARS and (not figures or _in_order(day, figures, order)):
            days.add(day)
    return days


def _in_order(day: _Day, figures: list[str], order: str) -> bool:
    """Given a thirteenth month, the library swaps the figures, or makes a year of it."""
    if "day" not in day.parts:
        return any(len(figure) == 4 for figure in figures)
    if len(figures) == 1:
        return day.parts == ("day",)
    return "month" in day.parts and int(figures[order.index("M")]) == day.start.month


def _dropped(words: list[str]) -> list[str]:
    """The words that make no difference to the library, or without which it finds a day."""
    if not 1 < len(words) <= _MOST_WORDS:
        return []
    whole = _parse(" ".join(words), "DMY", _ANY_DAY)
    dropped = []
    for index, word in enumerate(words):
        without = _parse(" ".join(words[:index] + words[index + 1 :]), "DMY", _ANY_DAY)
        unknown = not whole and word.isalpha() and not _parse(word, "DMY", _ANY_DAY)
        if without and (without == whole or unknown):
            dropped.append(word)
    return dropped


@lru_cache(maxsize=256)
def _parse(text: str, order: str, today: datetime) -> _Day | None:
    from dateparser.date import DateDataParser

    settings = {
        "DATE_ORDER": order,
        "PARSERS": ["relative-time", "absolute-time"],
        "RELATIVE_BASE": today,
        "TIMEZONE": "UTC",
    }
    with suppress(ValueError, OverflowError):
        found = DateDataParser(languages=LANGUAGES, settings=settings).get_date_data(text)
        plain = found.date_obj and not found.date_obj.tzinfo and "time" not in found.parts
        if plain and found.period in ("day", "week", "month", "year"):
            return _Day(found.date_obj, found.parts)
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
