"""Time zones, as people name them: by city, country, abbreviation or offset."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from cogs.language.dates import folded
from cogs.language.errors import WordedRefusal
from cogs.language.text import quote

# What the zone database has no name for. An abbreviation means its region, whose clocks change
# in summer, and not the fixed offset.
_ALIASES = {
    "America/New_York": "et, est, edt, eastern, us eastern, nyc, boston, atlanta, miami",
    "America/Chicago": "ct, cst, cdt, central, us central, dallas, houston",
    "America/Denver": "mt, mst, mdt, mountain, us mountain",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, la, san francisco, seattle",
    "Europe/London": "uk, bst, british, britain, united kingdom, england, scotland, wales",
    "Europe/Berlin": "cet, cest, central european, germany",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Lisbon": "portugal",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Shanghai": "china, beijing",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst, korea, south korea",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "nz, nzst, nzdt, new zealand",
    "UTC": "utc, gmt, z",
}
_SHARED = {
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "georgia": ["America/New_York", "Asia/Tbilisi"],
}


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(name).replace("_", " "))
    return "".join(char for char in letters if not unicodedata.combining(char))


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
    for code, _, zone, *_ in _rows("zone.tab"):
        by_country.setdefault(countries[code], []).append(zone)
    by_city = {name.rpartition("/")[2]: [zone] for name, zone in reversed(_zones().items())}
    by_alias = {name: [zone] for zone, names in _ALIASES.items() for name in names.split(", ")}
    by_name = {name: [zone] for name, zone in _zones().items()}
    return by_name | by_city | by_country | by_alias | _SHARED


def _meant(typed: str) -> list[str]:
    text = re.sub(r"( standard| daylight| summer)? time( ?zone)?$", "", _plain(typed))
    offset = r"(?:utc|gmt)? ?([+−–-]) ?(\d\d?)(?:[:.]?(\d\d)|[.,](5))?"
    if found := re.fullmatch(offset, text):
        minutes = 60 * int(found[2]) + (30 if found[4] else int(found[3] or 0))
        return _zones_at(minutes if found[1] == "+" else -minutes)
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
    return [zone for zone in zones if now.astimezone(ZoneInfo(zone)).utcoffset() == offset][:1]


def zones_like(typed: str) -> list[str]:
    """The zones to suggest for what has been typed so far."""
    if not (text := _plain(typed)):
        return list(_ALIASES)
    begun = (zones for name, zones in _places().items() if re.search(rf"\b{re.escape(text)}", name))
    return list(dict.fromkeys(zone for zones in (_meant(typed), *begun) for zone in zones))


def read_zone(typed: str) -> str:
    """Only a whole name will do: a part of one, such as `Spain`, can be an ocean away."""
    zones = [typed] if typed in {f"Etc/GMT{n:+}" for n in range(-14, 13)} else _meant(typed)
    if len(zones) != 1:
        raise WordedRefusal(
            f"I can't tell which time zone {quote(typed)} is. Type a large city near you and pick "
            "it from the list, or give an offset such as `UTC+2`."
        )
    return zones[0]


def zone_name(zone: str) -> str:
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone.replace("_", " ")
