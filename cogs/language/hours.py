"""Times of day. dateparser reads no range, and drops the time from `tomorrow at 5`."""

import re
from datetime import timedelta

from cogs.language.errors import WordedRefusal
from cogs.language.spellings import LONGEST_TYPED, PARTS_OF_DAY, folded
from cogs.language.text import quote
from cogs.language.translation import _
from cogs.language.vocabulary import Vocabulary

_TIME = r"(\d\d?)(?:[:.h]?(\d\d))?h? ?(?:([ap])\.?m?\.?)?"
_CLOCK = re.compile(
    r"(?P<at>\bat |@ ?)?(?<![\d:./])(?P<hour>\d\d?)(?:(?P<mark>[:.h]?)(?P<minute>\d\d)m?)?"
    r"(?::(?P<second>\d\d(?:\.\d+)?))? ?(?:(?P<half>[ap])\.?m?\.?|(?P<h>h|hrs?|hours?))?(?![\w:])"
)
_PART = re.compile(rf"\b(to)?({'|'.join(PARTS_OF_DAY)})\b")
_HALF_DAY = 12 * 60
_WORDS = Vocabulary("quiet hours", "from, between, to, and, hours, noon, midnight")


def split_time(text: str, *, end_of_day: bool) -> tuple[str, timedelta | None]:
    """The text without its time of day, and that time. One that cannot be stays in the text."""
    part = _PART.search(text)
    rest = _PART.sub(lambda found: "today" if found[1] else "", text, count=1)
    rest = re.sub(r"\b(\d\d?) h(?:ours)? ([0-5]\d)$", r"\1h\2", rest)
    marked = (
        found
        for found in _CLOCK.finditer(rest)
        if found["at"] or found["half"] or found["h"] or found["mark"] in (":", "h")
    )
    if not (clock := next(marked, None)):
        # Tonight lasts for the rest of today.
        whole = not part or (part[1] and end_of_day)
        return rest, timedelta(hours=PARTS_OF_DAY[part[2]]) if part and not whole else None
    hour, half = clock["hour"], clock["half"]
    if half == "p" and int(hour) > 12:
        half = None
    elif _either_half(hour, half) and part:
        small_hours = part[2] == "night" and int(hour) % 12 < 6
        half = "a" if part[2] == "morning" or small_hours else "p"
    elif _either_half(hour, half) and clock["at"] and not clock["minute"] and int(hour) <= 6:
        # Nobody who says `at 5` means before dawn.
        half = None if clock["h"] else "p"
    minutes, seconds = _minutes(hour, clock["minute"], half), float(clock["second"] or 0)
    if minutes is None or seconds >= 60:
        return text, None
    if int(hour) == 24 or (part and part[2] == "night" and minutes < 6 * 60):
        minutes += 24 * 60
    elif part and (part[2] == "morning") != (minutes < _HALF_DAY):
        return text, None
    rest = f"{rest[: clock.start()]} {rest[clock.end() :]}"
    return rest, timedelta(minutes=minutes, seconds=int(seconds))


def read_hours(typed: str) -> tuple[int, int]:
    """`22-8`, `10pm to 7:30am`: from and until, in minutes after midnight."""
    if hours := next(filter(None, map(_hours_in, _WORDS.readings(folded(typed)))), None):
        return hours
    raise WordedRefusal(
        _("I can't read {typed} as hours. Try `22-8` or `10pm to 7:30am`.").format(
            typed=quote(typed, LONGEST_TYPED)
        )
    )


def _hours_in(english: str) -> tuple[int, int] | None:
    text = english.replace("midnight", "0:00").replace("noon", "12pm")
    text = re.sub(r"(?<=\d) hours", " h", text)
    # `22 h 30` is a time, where `22h 8h` is two.
    text = re.sub(r"(?<=\d) h(?: (?=[0-5]\d\b(?! ?[h:.])))?", "h", text)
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
    return None


def _either_half(hour: str, half: str | None) -> bool:
    return not half and not hour.startswith("0") and int(hour) <= 12


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if half else 24):
        return None
    if half:
        hours = hours % 12 + 12 * (half == "p")
    return (60 * hours + minutes) % 1440
