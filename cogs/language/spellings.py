"""The words of typed dates: what dateparser does not know, or would pass over."""

import re

from babel.dates import get_day_names, get_month_names

from cogs.language.text import tidy
from cogs.language.translation import current_language
from cogs.language.vocabulary import Vocabulary

LANGUAGES = ["en"]
LONGEST_TYPED = 100
WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:day|s|sday|nesday|rs?|rsday|urday)?\b")
DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
PARTS_OF_DAY = {"morning": 9, "afternoon": 15, "evening": 20, "night": 20}


def _calendar_names() -> list[str]:
    locale = current_language().locale
    return [*get_month_names(locale=locale).values(), *get_day_names(locale=locale).values()]


DATE_WORDS = Vocabulary(
    "a date",
    "now, today, tonight, tomorrow, in 2 days, yesterday, next, last, this week, next week, "
    "last week, this month, next month, this year, next year, weekend, end of, start of, "
    "end of week, end of month, end of year, at, of, until, noon, midnight, morning, afternoon, "
    "evening, night, hours, jan, feb, apr, jul, sep, oct, nov, dec, mon, wed, thu, fri, sat, sun",
    _calendar_names,
)

# Where a number is an hour, as it is not in `Jan 12 noon`.
_NO_MONTH = r"(^|at |day |tomorrow |\d |\b\d\d?[a-z]* (?:of )?[a-z]+ )"
_SAME = {
    r"[,;()]|\b(until|till?|back|by|about|around|ad)\b": " ",
    r"\b(tmrw?|tomm?orr?ow)\b": "tomorrow",
    rf"{_NO_MONTH}12(:00)? ?(?=noon|midday|midnight)": r"\1",
    r"\b(midday|noon)\b": "12pm",
    r"\bmidnight\b": "23:59",
    r"\b(\d\d?) ?o['’]?clock\b": r"at \1",
    rf"{_NO_MONTH}(1[012]|\d) (in the|at) (?=morning|afternoon|evening|night)": r"\1at \2 ",
    r"\bthis (?=morning|afternoon|evening)": "today ",
    r"\b(in the|the|this(?! (week|month|year)\b))\b": " ",
    r"\bend of (this )?week\b": "sunday",
    r"\bend of (?=next week)": "sunday ",
    r"\bend of (?=month|year)": "end this ",
    r"\b(start|beginning) of (?=next week)": "monday ",
    r"\bnext weekend\b": "weekend next week",
    r"\b(a|one|1) week (from|on) (?=mon|tue|wed|thu|fri|sat|sun|weekend)": "week after ",
    r"\b(20\d{6})t?(\d\d)(\d\d)(\d\d)\b": r"\1 \2:\3:\4",
    r"\b(20\d{6})(\d\d)(\d\d)\b": r"\1 \2:\3",
    r"(?<=\d\.) (?=\d\d?\.(?!\d))": "",
    r"\b(20\d\d)(\d\d)(\d\d)(?=t|\b)": r"\1-\2-\3",
    r"(?<=\d)t(?=\d)": " at ",
    r"(?<=\d)(st|nd|rd|th)\b": "",
}


def folded(typed: str) -> str:
    return tidy(typed, LONGEST_TYPED).casefold().strip(" .!\"'“”")


def respelt(text: str, *, end_of_day: bool) -> str:
    for pattern, same in _SAME.items():
        text = " ".join(re.sub(pattern, same, text).split())
    text = re.sub(r"^this week$", "sunday" if end_of_day else "monday this week", text)
    return re.sub(r"\bweekend\b", "sunday" if end_of_day else "saturday", text)
