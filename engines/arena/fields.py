"""One table of a scenario's file, read field by field, so that each fault has its place."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from engines.arena.pack import BadPack, checked_name
from engines.arena.reasons import ScenarioFault
from engines.arena.terrain import BASE, Point
from engines.errors import BrokenRule

_TYPED_POINT = re.compile(r"\s*\(?\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*\)?\s*")
_LONGEST_SHOWN = 40


class Place(NamedTuple):
    # The table's heading, and which of those it is, from 1. Both are empty at the file's top.
    table: str = ""
    number: int = 0
    field: str = ""


class BadScenario(BrokenRule):
    def __init__(self, reason: ScenarioFault, place: Place, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.place = place
        self.line: int | None = None


def keyword(text: str) -> str:
    """Case, hyphens and underscores do not count in the format's own words."""
    return " ".join(re.split(r"[\s_-]+", text.strip().lower()))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    try:
        return str(value)[:_LONGEST_SHOWN]
    except ValueError:
        # It is, or holds, a number with too many digits to write.
        return "…"


def _whole(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,4}\s*", value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _point(value: object) -> Point | None:
    """`[12, 20]`, or `"12,20"` as the bot writes it."""
    if isinstance(value, str) and (typed := _TYPED_POINT.fullmatch(value)):
        return int(typed[1]), int(typed[2])
    if isinstance(value, list) and len(value) == 2:
        x, y = map(_whole, value)
        return None if x is None or y is None else (x, y)
    return None


class Fields:
    def __init__(self, table: dict[str, Any], known: Sequence[str], place: Place) -> None:
        self.place = place
        self._values: dict[str, Any] = {}
        for written, value in table.items():
            field = keyword(written).replace(" ", "_")
            if field in self._values:
                raise self.fault(ScenarioFault.TWICE, field)
            if field not in known:
                close = tuple(get_close_matches(field[:_LONGEST_SHOWN], known, n=1))
                raise self.fault(
                    ScenarioFault.UNKNOWN_FIELD, written[:_LONGEST_SHOWN], fields=close or known
                )
            self._values[field] = value

    def __contains__(self, field: str) -> bool:
        return field in self._values

    def fault(self, reason: ScenarioFault, field: str, **facts: object) -> BadScenario:
        if field in self._values:
            facts.setdefault("value", _shown(self._values[field]))
        return BadScenario(reason, self.place._replace(field=field), **facts)

    def _get(self, field: str, default: object = None) -> Any:
        if field not in self._values and default is None:
            raise self.fault(ScenarioFault.MISSING, field)
        return self._values.get(field, default)

    def name(self, default: str | None = None) -> str:
        try:
            return checked_name(self._get("name", default), None)
        except BadPack as error:
            raise self.fault(ScenarioFault.BAD_NAME, "name", **error.facts) from None

    def text(self, field: str, limit: int) -> str:
        text = self._get(field, "")
        if not isinstance(text, str) or len(text := " ".join(text.split())) > limit:
            raise self.fault(ScenarioFault.NOT_TEXT, field, limit=limit)
        return text

    def number(self, field: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and field not in self:
            return default
        number = _whole(self._get(field))
        if number is None or not least <= number <= most:
            raise self.fault(ScenarioFault.NOT_A_NUMBER, field, least=least, most=most)
        return number

    def flag(self, field: str, default: bool) -> bool:
        return self.word(field, ("true", "false"), _shown(default)) == "true"

    def word(self, field: str, choices: Sequence[str], default: str | None = None) -> str:
        word = keyword(_shown(self._get(field, default)))
        if word not in choices:
            raise self.fault(ScenarioFault.NOT_A_CHOICE, field, choices=choices)
        return word

    def has_point(self, field: str) -> bool:
        return _point(self._values.get(field)) is not None

    def _within(self, field: str, value: object, size: int, margin: int) -> Point:
        point = _point(value)
        if point is None or not all(margin <= each <= size - margin for each in point):
            facts = {"value": _shown(value), "least": margin, "most": size - margin}
            raise self.fault(ScenarioFault.NOT_A_POINT, field, **facts)
        return point

    def point(self, field: str, size: int, margin: int = BASE) -> Point:
        return self._within(field, self._get(field), size, margin)

    def points(self, field: str, size: int, needed: bool = True) -> list[Point]:
        """One point, or a list of them."""
        value = self._get(field, None if needed else [])
        several = isinstance(value, list) and all(isinstance(each, list | str) for each in value)
        listed = value if several and not _point(value) else [value]
        if needed and not listed:
            raise self.fault(ScenarioFault.MISSING, field)
        return [self._within(field, each, size, BASE) for each in listed]

    def tables(self, heading: str, known: Sequence[str]) -> Iterator["Fields"]:
        """Those under `[[heading]]`, or the one under `[heading]`."""
        found = self._get(heading, [])
        for number, table in enumerate(found if isinstance(found, list) else [found], 1):
            if not isinstance(table, dict):
                raise self.fault(ScenarioFault.NOT_A_TABLE, heading, heading=heading)
            yield Fields(table, known, Place(heading, number if isinstance(found, list) else 0))

    def table(self, heading: str, known: Sequence[str]) -> "Fields":
        first, *more = [*self.tables(heading, known)] or [Fields({}, known, Place(heading))]
        if more:
            raise more[0].fault(ScenarioFault.TOO_MANY, "", limit=1)
        return first


def line_of(text: str, place: Place) -> int | None:
    """The line of the field, or else of its table's heading, where they are written plainly."""
    if not place.number and not place.field:
        return None
    table, found, seen = "", None, 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if heading := re.match(r"\s*\[+\s*([^\W\d][\w.-]*)\s*\]", line):
            table = keyword(heading[1])
            seen += table == place.table
            if not place.table and table.partition(".")[0] == keyword(place.field):
                return number
        if table == place.table and seen == (place.number or bool(place.table)):
            key, equals, _ = line.partition("=")
            if equals and keyword(key.strip("\"' \t")) == keyword(place.field):
                return number
            found = number if heading else found
    return found
