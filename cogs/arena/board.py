"""The battle in words: the lines beside the map, the whole board as text, and the last post."""

from collections.abc import Callable, Iterable, Iterator

from cogs.arena import objective_words, words
from cogs.arena.words import COMPASS, fitted, span, tag
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, clip, counted, escape, listed, ordinal
from cogs.language.translation import _
from cogs.presenter import ROOM_FOR_BOARD_TEXT, ROOM_FOR_FINALE, ROOM_FOR_SUMMARY, Section
from engines.arena.cards import DeviceKind
from engines.arena.ground import ground_of
from engines.arena.moves import point_name
from engines.arena.objectives import scenario_of
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Crux, Device, Phase
from engines.arena.terrain import Map, Piece, Point, Terrain
from engines.result import Result

_ROOM_FOR_OBJECTIVE = 300
_ROOM_FOR_CRUX = 140
_AWAITED = {
    Phase.PLACE: "to place terrain",
    Phase.DEPLOY: "to deploy",
    Phase.ACT: "",
    Phase.REACT: "to say whether they react to {attacker}'s attack",
    Phase.SPEND: "to evade or return {attacker}'s fire",
    Phase.LOOT: "to sort new cards",
}


def headline(battle: Battle) -> str:
    options = battle.options
    limit = f" of {options.rounds}" if options.rounds else ""
    last = ", the last" if battle.time_called and not battle.ending else ""
    when = f"Over after round {battle.round}" if battle.ending else f"Round {battle.round}{limit}"
    scenario = scenario_of(battle)
    place = escape(scenario.map.name) if scenario.map else f"{battle.map.name.capitalize()} map"
    return " · ".join(dict.fromkeys([when + last, objective_words.named(scenario.name), place]))


def awaited_for(battle: Battle, names: Names) -> str:
    if not battle.decisions:
        return ""
    return _AWAITED[battle.decision.phase].format(attacker=names[battle.decision.attacker or 0])


def _title(battle: Battle, crux: Crux, names: Names) -> str:
    team = f" ({words.team(crux.side)})" if battle.options.teams else ""
    return f"{SEAT_MARKS[crux.seat]} {tag(crux.seat)} **{names[crux.seat]}**{team}"


def _condition(crux: Crux) -> str:
    if not crux.alive:
        return "destroyed"
    arrival = [] if crux.at else ["not deployed"]
    facts = [f"Health {crux.health}", f"Shields {crux.shields}", *arrival, *words.conditions(crux)]
    return ", ".join(facts)


def objective(battle: Battle, names: Names, room_for_rules: int = 0) -> str:
    """How it stands, and its aims or, given room for them, its rules in full."""
    scenario = scenario_of(battle)
    rules = objective_words.rules(scenario) if room_for_rules else objective_words.aims(scenario)
    lines = list(dict.fromkeys([*objective_words.standing(battle, names), *rules]))
    return fitted(lines, room_for_rules or _ROOM_FOR_OBJECTIVE)


def summary(battle: Battle, names: Names) -> list[Section]:
    aim = [Section("Objective", text)] if (text := objective(battle, names)) else []
    cruxes = [battle.cruxes[seat] for seat in battle.order]
    lines = [f"{_title(battle, crux, names)}: {_condition(crux)}" for crux in cruxes]
    if battle.rules_version == 1:
        older = _("This game keeps the first rules. `/arena rules` says where they differ.")
        aim.append(Section(_("Rules"), older))
    room = ROOM_FOR_SUMMARY - words.size(aim) - 20
    return [Section("In turn order", fitted(lines, room)), *aim]


# The whole board


def _crux(battle: Battle, crux: Crux, names: Names, longest: int) -> str:
    """`longest` is the room for a card's name."""
    head = f"{_title(battle, crux, names)}, {escape(clip(crux.card, max(longest, 8)))}"
    if crux.at is None:
        return f"{head}: {_condition(crux)}."
    height = ground_of(battle.map).height(crux.at)
    place = point_name(crux.at) + (f", {height:.0f} up" if height else "")
    worn = [name for name in (*crux.equipped, crux.deployment) if name]
    kit = ", ".join(escape(clip(name, longest)) for name in worn) if longest else ""
    return (
        f"{head}, at {place}, facing {COMPASS[crux.facing]}. {_condition(crux)}. "
        f"Has {kit or counted(len(worn), 'card')}; holds {crux.held}."
    )


def _device(device: Device, battle: Battle) -> str:
    kit = pack_of(battle).cards[device.card].deploys
    facts = [f"{tag(device.id)}: {tag(device.owner)}'s {device.kind} at {point_name(device.at)}"]
    if kit and device.kind is not DeviceKind.TURRET:
        facts.append(f"radius {kit.radius}")
    facts += [f"Health {device.health}"] * bool(device.health)
    facts += [f"{counted(device.turns or 0, 'turn')} left"] * bool(device.turns)
    return ", ".join(facts)


def _points(points: Iterable[Point]) -> str:
    return "; ".join(map(point_name, points))


def _landmarks(battle: Battle) -> Iterator[str]:
    arena = battle.map
    by_waking: dict[int, list[Point]] = {}
    for at, wakes in zip(arena.nodes, battle.wakes, strict=True):
        by_waking.setdefault(max(wakes, battle.round), []).append(at)
    for wakes, nodes in sorted(by_waking.items()):
        state = "awake" if wakes == battle.round else f"asleep until round {wakes}"
        yield f"Nodes {state}: {_points(sorted(nodes))}"
    if arena.repair_stations:
        yield f"Repair Stations: {_points(arena.repair_stations)}"
    if arena.shield_generators:
        yield f"Shield Generators: {_points(arena.shield_generators)}"
    if twins := list(zip(arena.gates[::2], arena.gates[1::2], strict=True)):
        yield "Jump Gates: " + "; ".join(f"{point_name(a)} with {point_name(b)}" for a, b in twins)


def _crater(piece: Piece) -> str:
    return point_name(((piece.left + piece.right) // 2, (piece.top + piece.bottom) // 2))


def _ramp(piece: Piece) -> str:
    return f"{span(piece)} {COMPASS[piece.rises] if piece.rises else ''}"


_PIECES: dict[Terrain, tuple[str, Callable[[Piece], str]]] = {
    Terrain.WALL: ("Walls", span),
    Terrain.LOW_WALL: ("Low walls", span),
    Terrain.STRUCTURE: ("Structures, {height} high", span),
    Terrain.RAMP: ("Ramps to {height}, rising", _ramp),
    Terrain.DIFFICULT: ("Difficult ground", span),
    Terrain.CRATER: ("Craters, radius {radius}", _crater),
}


def _terrain(arena: Map) -> Iterator[str]:
    for kind, (heading, place) in _PIECES.items():
        groups: dict[str, list[str]] = {}
        for piece in arena.pieces:
            if piece.kind is kind:
                title = heading.format(height=piece.height, radius=(piece.right - piece.left) // 2)
                groups.setdefault(title, []).append(place(piece))
        yield from (f"{title}: {'; '.join(places)}" for title, places in groups.items())


def map_section(battle: Battle) -> Section:
    intro = f"{battle.map.size} inches square. A point is inches east, then south, of the top left."
    return Section("Map", "\n".join([intro, *_landmarks(battle), *_terrain(battle.map)]))


def board_text(battle: Battle, names: Names) -> list[Section]:
    """When it is too long, cards' names are shortened. Positions and terrain never give way."""
    ground = [map_section(battle)]
    spare = ROOM_FOR_BOARD_TEXT - words.size(ground) - _ROOM_FOR_CRUX * len(battle.cruxes)
    text = objective(battle, names, min(spare, 2 * _ROOM_FOR_OBJECTIVE))
    aim = [Section("Objective", text)] if text else []
    devices = [_device(device, battle) for device in battle.devices]
    room = ROOM_FOR_BOARD_TEXT - words.size([*aim, *ground]) - 30
    for longest in (28, 12, 7, 0):
        lines = [_crux(battle, battle.cruxes[seat], names, longest) for seat in battle.order]
        if (text := fitted(lines + devices, room)) == "\n".join(lines + devices):
            break
    return [Section("Cruxes, in turn order", text), *aim, *ground]


def finale(battle: Battle, result: Result, names: Names) -> list[Section]:
    lines = []
    for crux in sorted(battle.cruxes, key=lambda crux: result.places[crux.seat]):
        facts = [counted(crux.kills, "kill")]
        if scenario_of(battle).points:
            facts.insert(0, counted(crux.victory_points, "Victory Point"))
        facts.append(f"Health {crux.health}, Shields {crux.shields}" if crux.alive else "destroyed")
        kit = listed(escape(name) for name in crux.equipped if name) or "nothing equipped"
        lines.append(
            f"{ordinal(result.places[crux.seat])} · {_title(battle, crux, names)}: "
            f"{', '.join(facts)}\n{escape(crux.card)} with {kit}"
        )
    how = words.ENDINGS[battle.ending] if battle.ending else ""
    return [
        Section(f"After {counted(battle.round, 'round')}", how),
        Section("Standings", fitted(lines, ROOM_FOR_FINALE - 200)),
    ]
