"""Scenarios in TOML: Croupier's own, and those that a server keeps beside its cards."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from math import dist

from engines.arena.cards import LONGEST_NAME
from engines.arena.fields import BadScenario, Fields, Place, line_of
from engines.arena.map_file import check_footing, read_map
from engines.arena.naming import Index
from engines.arena.pack import SEPARATOR, BadPack, cards_of, read_toml
from engines.arena.reasons import ScenarioFault
from engines.arena.scenario import USUAL_SIZE, Delivery, Item, Scenario, Switch, Zone
from engines.arena.terrain import BASE, Map, Point
from engines.arena.versions import RULES, RULES_VERSION
from engines.errors import IllegalSetup

LARGEST_SCENARIO = 16 * 1024
MOST_SCENARIOS = 10
# Zones, items and switches together.
MOST_OBJECTIVES = 8
LONGEST_ABOUT = 300
MOST_POINTS = 99
LATEST_OPENING = 8
_TOP = ("name", "about", "win", "zone", "item", "switch", "map", "terrain")


def _damage(fields: Fields, field: str) -> int | None:
    return fields.number(field, 1, 99) if field in fields else None


class _Objectives:
    """Reads a file's zones, items and switches. One with several points is so many alike."""

    def __init__(self, top: Fields, arena: Map | None) -> None:
        self._top, self._arena = top, arena
        self._size = arena.size if arena else USUAL_SIZE
        self._count = 0
        self._touched: list[Point] = []

    def _places(self, fields: Fields, touched: bool = True) -> list[Point]:
        points = fields.points("at", self._size)
        self._count += len(points)
        if self._count > MOST_OBJECTIVES:
            raise fields.fault(ScenarioFault.TOO_MANY_OBJECTIVES, "at", limit=MOST_OBJECTIVES)
        for point in points:
            if self._arena:
                check_footing(fields, "at", self._arena, point)
            for other in self._touched if touched else ():
                if dist(point, other) < 2 * BASE:
                    raise fields.fault(ScenarioFault.CROWDED, "at", point=point, other=other)
            self._touched += [point] * touched
        return points

    def zones(self) -> Iterable[Zone]:
        for fields in self._top.tables("zone", Zone._fields):
            name, radius = fields.name("the zone"), fields.number("radius", 1, 12, 3)
            points, contested = fields.number("points", 1, 9, 1), fields.flag("contested", True)
            shields = fields.number("shields", 0, 50, 0)
            bonus_damage = _damage(fields, "bonus_damage")
            for at in self._places(fields, touched=False):
                yield Zone(name, at, radius, points, contested, shields, bonus_damage)

    def _destination(self, fields: Fields) -> Delivery | Point:
        if not fields.has_point("to"):
            try:
                return Delivery(fields.word("to", tuple(Delivery), Delivery.ENEMY_EDGE))
            except BadScenario:
                raise fields.fault(ScenarioFault.NO_DESTINATION, "to") from None
        to = fields.point("to", self._size)
        if self._arena:
            check_footing(fields, "to", self._arena, to)
        return to

    def items(self) -> Iterable[Item]:
        for fields in self._top.tables("item", Item._fields):
            name, to = fields.name("the item"), self._destination(fields)
            points = fields.number("points", 0, 9, 0)
            movement = fields.number("movement", 1, 12, 0) or None
            drop_damage = _damage(fields, "drop_damage")
            for at in self._places(fields):
                yield Item(name, at, to, points, movement, drop_damage)

    def switches(self) -> Iterable[Switch]:
        for fields in self._top.tables("switch", Switch._fields):
            name, points = fields.name("the switch"), fields.number("points", 1, 9, 1)
            drop_damage = _damage(fields, "drop_damage")
            yield from (Switch(name, at, points, drop_damage) for at in self._places(fields))


def _read(top: Fields) -> Scenario:
    name = top.name()
    # A lobby's menu would have two choices with this value.
    if name == str(None):
        raise top.fault(ScenarioFault.BAD_NAME, "name", limit=LONGEST_NAME)
    arena = read_map(top, name) if "map" in top or "terrain" in top else None
    listed = _Objectives(top, arena)
    zones, items, switches = tuple(listed.zones()), tuple(listed.items()), tuple(listed.switches())
    scenario = Scenario(name, top.text("about", LONGEST_ABOUT), arena, zones, items, switches)
    if not scenario.has_goal and ("win" in top or not arena):
        raise top.fault(ScenarioFault.NO_GOAL, "win" if "win" in top else "")
    win = top.table("win", ("points", "finish_round", "opens", "surprise"))
    scores = zones or switches or any(item.points for item in items)
    if "points" in win and not scores:
        raise win.fault(ScenarioFault.NOTHING_SCORES, "points")
    surprise = win.flag("surprise", False)
    return replace(
        scenario,
        points=win.number("points", 1, MOST_POINTS) if scores else 0,
        finish_round=win.flag("finish_round", True),
        opens=win.number("opens", 1 + surprise, LATEST_OPENING, None if surprise else 1),
        surprise=surprise,
        drawn_for=arena.size if arena else USUAL_SIZE,
    )


@lru_cache(maxsize=64)
def read_scenario(text: str) -> Scenario:
    """Raises `BadPack` for a file that is not TOML or too large, and otherwise `BadScenario`."""
    document = read_toml(text, LARGEST_SCENARIO)
    try:
        if "card" in document:
            raise BadScenario(ScenarioFault.CARD_PACK, Place())
        return _read(Fields(document, _TOP, Place()))
    except BadScenario as error:
        error.line = line_of(text, error.place)
        raise


@cache
def house_text(file: str) -> str:
    return files("engines.arena").joinpath("scenarios", f"{file}.toml").read_text("utf-8")


@cache
def house_scenario(mode: str, rules_version: int = RULES_VERSION) -> Scenario:
    if mode == "survival":
        return Scenario("Survival")
    first = mode in ("hill", "flag") and not RULES[rules_version].fair_scenarios
    return read_scenario(house_text(f"{mode}-1" if first else mode))


@lru_cache(maxsize=256)
def _name_in(text: str) -> str:
    """Without the checks of the rest, which only the one that is chosen needs."""
    return Fields(read_toml(text, LARGEST_SCENARIO), _TOP, Place()).name()


def scenarios_in(pack: str | None) -> dict[str, str]:
    """The text of each scenario that is stored with a server's or a table's cards, by name."""
    texts = (pack or "").split(SEPARATOR)[1 : MOST_SCENARIOS + 1]
    return {_name_in(text): text for text in texts}


def with_scenarios(pack: str | None, texts: Iterable[str]) -> str | None:
    """What to store for the same cards, with these scenarios."""
    return SEPARATOR.join([cards_of(pack), *texts]) or None


def with_cards(pack: str | None, cards: str | None) -> str | None:
    """What to store for the same scenarios, with these cards."""
    return with_scenarios(cards, (pack or "").split(SEPARATOR)[1:])


def chosen_text(pack: str | None, typed: str | None) -> str | None:
    """The scenario that a table's option names. Raises `IllegalSetup` if it has no such one."""
    if typed is None:
        return None
    try:
        texts = scenarios_in(pack)
        if (name := Index(texts).find(typed)) is None:
            raise IllegalSetup(ScenarioFault.UNKNOWN_SCENARIO, name=typed, known=tuple(texts))
        read_scenario(texts[name])
    except (BadPack, BadScenario) as error:
        raise IllegalSetup(ScenarioFault.BAD_SCENARIO, error=error) from None
    return texts[name]
