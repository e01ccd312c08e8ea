"""Time zones, as people name them: by city, country, abbreviation or offset."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from cogs.language.errors import WordedRefusal
from cogs.language.spellings import folded
from cogs.language.text import quote
from cogs.language.translation import _, languages
from cogs.language.vocabulary import Vocabulary, plain

# What the zone database has no name for. An abbreviation means its region, whose clocks change
# in summer, and not the fixed offset.
_ALIASES = {
    "America/New_York": "et, est, edt, eastern, us eastern, nyc, boston, atlanta, miami",
    "America/Toronto": "quebec, quebec city, montreal, ottawa, ontario",
    "America/Chicago": "ct, cst, cdt, central, us central, dallas, houston",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, la, san francisco, seattle",
    "America/Anchorage": "akst, akdt",
    "America/Sao_Paulo": "brt",
    "Europe/London": "uk, bst, british, britain, united kingdom, england, scotland, wales",
    "Europe/Berlin": "cet, cest, central european, germany",
    "Europe/Paris": "lyon, marseille, toulouse, bordeaux, lille, nantes, strasbourg, rennes",
    "Europe/Brussels": "antwerp, liege",
    "Europe/Zurich": "geneva, lausanne, bern",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Lisbon": "portugal, wet, west",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Shanghai": "china, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst, korea, south korea",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nz, nzst, nzdt, new zealand",
    "UTC": "utc, gmt, z",
}
_SHARED = {
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "georgia": ["America/New_York", "Asia/Tbilisi"],
}
_OFFSET = r"(?:utc|gmt)? ?([+−–-]) ?(\d\d?)(?:[:.]?([0-5]\d)|[.,](5))?"
# In a date a dash is a minus only after UTC, after a time, or hard against its figures.
_OFFSET_IN_DATE = re.compile(
    r"(?<![a-z/])(?:utc|gmt) ?[+−–-] ?\d[\d:.]*"
    r"|(?:(?<!/gmt)\+ ?|(?:(?<=[ (])|(?<=:\d\d)|(?<=[ap]m))[−–-])(?:\d\d:?\d\d\b|\d[\d:.]*(?=\)?$))"
)
# Babel has the countries and the zones' own cities in every language.
_WORDS = Vocabulary(
    "a time zone", "geneva, bern, antwerp, england, scotland, wales, barcelona, beijing"
)
# In a date these are not islands.
_FEASTS = ("christmas", "easter")
_MOST_WORDS = 5


def _plain(name: str) -> str:
    return re.sub(r"(?<=[a-z])-(?=[a-z])|_", " ", plain(folded(name)))


def _rows(name: str) -> list[list[str]]:
    text = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text("utf-8")
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name as typed."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {_plain(name): name for name in names if "Etc/" not in name}


@cache
def _places() -> dict[str, list[str]]:
    """The zones that each whole name could mean."""
    countries = {code: _plain(name) for code, name in _rows("iso3166.tab")}
    by_country: dict[str, list[str]] = {}
    for code, _position, zone, *_comment in _rows("zone.tab"):
        by_country.setdefault(countries[code], []).append(zone)
    by_city = {name.rpartition("/")[2]: [zone] for name, zone in reversed(_zones().items())}
    by_alias = {name: [zone] for zone, names in _ALIASES.items() for name in names.split(", ")}
    by_name = {name: [zone] for name, zone in _zones().items()}
    english = by_name | by_city | by_country | by_alias | _SHARED
    foreign: dict[str, list[str]] = {}
    for locale in (each.locale for each in languages() if each.code):
        for zone, facts in locale.time_zones.items():
            if "city" in facts and _plain(zone) in english:
                foreign[_plain(facts["city"])] = english[_plain(zone)]
        for code, name in countries.items():
            if code in locale.territories and name in english:
                foreign[_plain(locale.territories[code])] = english[name]
    return foreign | english


def _offset(text: str) -> int | None:
    if not (found := re.fullmatch(_OFFSET, text)):
        return None
    minutes = 60 * int(found[2]) + (30 if found[4] else int(found[3] or 0))
    return minutes if found[1] == "+" else -minutes


def _meant(typed: str) -> list[str]:
    return next(filter(None, map(_meant_in_english, _WORDS.readings(typed))), [])


def _meant_in_english(typed: str) -> list[str]:
    text = re.sub(r"( standard| daylight| summer)? time( ?zone)?$", "", _plain(typed))
    if (minutes := _offset(text)) is not None:
        return _zones_at(minutes)
    if fixed := re.fullmatch(r"etc/(?:utc|gmt([+-]\d\d?)?)", text):
        return _zones_at(-60 * int(fixed[1] or 0))
    # In `Munich, Germany` the country will do, but `Paris, United States` is not in France.
    city, _, country = text.partition(", ")
    in_city, in_country = _places().get(city, []), _places().get(country, [])
    return [zone for zone in in_city if zone in in_country] or (in_country if country else in_city)


def _zones_at(minutes: int) -> list[str]:
    if minutes % 60 == 0 and -12 <= minutes // 60 <= 14:
        # These names have their sign the other way round.
        return [f"Etc/GMT{-minutes // 60:+}"]
    now, offset = datetime.now(UTC), timedelta(minutes=minutes)
    zones = dict.fromkeys([*_ALIASES, *_zones().values()])
    fitting = [zone for zone in zones if now.astimezone(ZoneInfo(zone)).utcoffset() == offset]
    # An offset is meant all year, so a place whose clocks never change comes first.
    return sorted(fitting, key=lambda zone: len(_abbreviations(ZoneInfo(zone), now.year)))[:1]


def _abbreviations(zone: tzinfo | None, year: int) -> set[str]:
    return {str(datetime(year, month, 1, tzinfo=zone).tzname()).casefold() for month in (1, 7)}


def zones_like(typed: str) -> list[str]:
    """The zones to suggest for what has been typed so far."""
    if not (text := _plain(typed)):
        return list(_ALIASES)
    begun = (zones for name, zones in _places().items() if re.search(rf"\b{re.escape(text)}", name))
    return list(dict.fromkeys(zone for zones in (_meant(typed), *begun) for zone in zones))


def read_zone(typed: str) -> str:
    """Only a whole name will do: a part of one, such as `Spain`, can be an ocean away."""
    zones = _meant(typed)
    if len(zones) != 1:
        raise WordedRefusal(
            _(
                "I can't tell which time zone {zone} is. Type a large city near you and pick "
                "it from the list, or give an offset such as `UTC+2`."
            ).format(zone=quote(typed))
        )
    return zones[0]


def unmistakable_zone(date: str) -> str:
    """The words, if any, that name a zone and either end a date or are in capitals."""
    words = date.split()
    endings = (" ".join(words[first:]) for first in range(1, len(words))[-_MOST_WORDS:])
    capitals = [] if date.isupper() else re.findall(r"\b[A-Z]{2,4}\b", date)
    return next((name for name in (*endings, *capitals) if _named(folded(name).strip("()"))), "")


def split_zone(text: str, now: datetime) -> tuple[str, str, tzinfo | None]:
    """A folded date without its zone, the name of a zone that is not `now`'s, and the zone."""
    if found := _OFFSET_IN_DATE.search(text):
        minutes = _offset(found[0])
        # `10:00-11:00` is more likely an hour than a time in Samoa.
        hours = re.search(r"(?<![t\d:])(\d\d?)(?::\d\d|[ap]m)[–-](\d\d?)(?!\d)", text)
        if (
            minutes is None
            or not -720 <= minutes <= 840
            or (hours and int(hours[1]) < int(hours[2]))
        ):
            raise _unclear(found[0])
        return text.replace(found[0], " ", 1), found[0], timezone(timedelta(minutes=minutes))
    words = re.sub(r"[()\[\]]|(?<=\d)(?=z$|utc|gmt)", " ", text).split()
    for size in range(_MOST_WORDS, 0, -1):
        for first in range(len(words) - size + 1):
            name = " ".join(words[first : first + size]).strip(",")
            before = " ".join(["", *words[:first]]).removesuffix(" in")
            rest = " ".join([before, *words[first + size :]])
            # To someone in India IST has one meaning, and in Berlin CET is the clock on the wall.
            if name.isalpha() and name in _abbreviations(now.tzinfo, now.year) - {"gmt"}:
                return rest, "", now.tzinfo
            if name[:1].isalpha() and name not in _FEASTS and (zones := _named(name)):
                if len(zones) > 1:
                    raise _unclear(name)
                return rest, name, ZoneInfo(zones[0])
    return text, "", now.tzinfo


def _named(name: str) -> list[str]:
    """As `_meant`, but what stands before a comma must be a place too: it may be the date."""
    return _meant(name) if _meant(name.partition(", ")[0]) else []


def _unclear(name: str) -> WordedRefusal:
    return WordedRefusal(
        _(
            "I can't tell which time zone {zone} is. Give a city, or an offset such as `UTC+2`."
        ).format(zone=quote(name.upper()))
    )


def check_season(name: str, when: datetime) -> None:
    """`EST` in July is either of two times, an hour apart."""
    if name in _abbreviations(when.tzinfo, when.year) - {str(when.tzname()).casefold()}:
        raise WordedRefusal(
            _(
                "On that day those clocks are on {right}, not {zone}. Say {right}, or give an "
                "offset such as `UTC+2`."
            ).format(right=when.tzname(), zone=name.upper())
        )


def zone_name(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.replace("_", " ")
