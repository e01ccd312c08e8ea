"""The battle in words: the lines beside the map, the whole board as text, and the last post."""

from collections.abc import Callable, Iterable, Iterator

from cogs.arena import objective_words, words
from cogs.arena.card_names import card_name
from cogs.arena.words import compass, fitted, plain_card, span, tag
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, clip, escape, labelled, listed, ordinal
from cogs.language.translation import N_, _, ngettext, pgettext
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
    Phase.PLACE: N_("to place terrain"),
    Phase.DEPLOY: N_("to deploy"),
    Phase.REACT: N_("to say whether they react to {attacker}'s attack"),
    Phase.SPEND: N_("to evade or return {attacker}'s fire"),
    Phase.LOOT: N_("to sort new cards"),
}


def headline(battle: Battle) -> str:
    options = battle.options
    when = N_("Round {number} of {rounds}") if options.rounds else N_("Round {number}")
    if battle.ending:
        when = N_("Over after round {number}")
    elif battle.time_called:
        when = N_("Round {number}, the last")
    when = _(when).format(number=battle.round, rounds=options.rounds)
    scenario = scenario_of(battle)
    place = escape(scenario.map.name) if scenario.map else words.map_name(battle.map.name)
    return " · ".join(dict.fromkeys([when, objective_words.named(scenario.name), place]))


def awaited_for(battle: Battle, names: Names) -> str:
    if not battle.decisions or battle.decision.phase is Phase.ACT:
        return ""
    return _(_AWAITED[battle.decision.phase]).format(attacker=names[battle.decision.attacker or 0])


def _title(battle: Battle, crux: Crux, names: Names) -> str:
    team = f" ({words.team(crux.side)})" if battle.options.teams else ""
    return f"{SEAT_MARKS[crux.seat]} {tag(crux.seat)} **{names[crux.seat]}**{team}"


def _gauges(crux: Crux) -> str:
    return _("Health {health}, Shields {shields}").format(health=crux.health, shields=crux.shields)


def _condition(crux: Crux) -> str:
    if not crux.alive:
        return _("destroyed")
    arrival = [] if crux.at else [_("not deployed")]
    return ", ".join([_gauges(crux), *arrival, *words.conditions(crux)])


def objective(battle: Battle, names: Names, room_for_rules: int = 0) -> str:
    """How it stands, and its aims or, given room for them, its rules in full."""
    scenario = scenario_of(battle)
    rules = objective_words.rules(scenario) if room_for_rules else objective_words.aims(scenario)
    lines = list(dict.fromkeys([*objective_words.standing(battle, names), *rules]))
    return fitted(lines, room_for_rules or _ROOM_FOR_OBJECTIVE)


def summary(battle: Battle, names: Names) -> list[Section]:
    aim = [Section(_("Objective"), text)] if (text := objective(battle, names)) else []
    cruxes = [battle.cruxes[seat] for seat in battle.order]
    lines = [labelled(_title(battle, crux, names), _condition(crux)) for crux in cruxes]
    if battle.rules_version == 1:
        older = _("This game keeps the first rules. `/arena rules` says where they differ.")
        aim.append(Section(_("Rules"), older))
    room = ROOM_FOR_SUMMARY - words.size(aim) - 20
    return [Section(_("In turn order"), fitted(lines, room)), *aim]


# The whole board


def _crux(battle: Battle, crux: Crux, names: Names, longest: int) -> str:
    """`longest` is the room for a card's name."""
    head = f"{_title(battle, crux, names)}, {escape(clip(card_name(crux.card), max(longest, 8)))}"
    if crux.at is None:
        return labelled(head, _condition(crux)) + "."
    height = ground_of(battle.map).height(crux.at)
    place = point_name(crux.at)
    if height:
        place = _("{point}, {height} up").format(point=place, height=round(height))
    worn = [name for name in (*crux.equipped, crux.deployment) if name]
    kit = ", ".join(escape(clip(card_name(name), longest)) for name in worn) if longest else ""
    return _("{crux}, at {point}, facing {way}. {condition}. Has {cards}; holds {count}.").format(
        crux=head,
        point=place,
        way=compass(crux.facing),
        condition=_condition(crux),
        cards=kit or ngettext("{count} card", "{count} cards", len(worn)).format(count=len(worn)),
        count=crux.held,
    )


def _device(device: Device, battle: Battle) -> str:
    kit = pack_of(battle).cards[device.card].deploys
    facts = [
        _("{tag}: {owner}'s {device} at {point}").format(
            tag=tag(device.id),
            owner=tag(device.owner),
            device=_(words.DEVICES[device.kind]).lower(),
            point=point_name(device.at),
        )
    ]
    if kit and device.kind is not DeviceKind.TURRET:
        facts.append(_("radius {radius}").format(radius=kit.radius))
    if device.health:
        facts.append(_("Health {health}").format(health=device.health))
    if turns := device.turns:
        facts.append(ngettext("{count} turn left", "{count} turns left", turns).format(count=turns))
    return ", ".join(facts)


def _points(points: Iterable[Point]) -> str:
    return "; ".join(map(point_name, points))


def _landmarks(battle: Battle) -> Iterator[str]:
    arena = battle.map
    by_waking: dict[int, list[Point]] = {}
    for at, wakes in zip(arena.nodes, battle.wakes, strict=True):
        by_waking.setdefault(max(wakes, battle.round), []).append(at)
    for wakes, nodes in sorted(by_waking.items()):
        asleep = _("Nodes asleep until round {round}").format(round=wakes)
        yield labelled(
            _("Nodes awake") if wakes == battle.round else asleep, _points(sorted(nodes))
        )
    if arena.repair_stations:
        yield labelled(_("Repair Stations"), _points(arena.repair_stations))
    if arena.shield_generators:
        yield labelled(_("Shield Generators"), _points(arena.shield_generators))
    if twins := list(zip(arena.gates[::2], arena.gates[1::2], strict=True)):
        pairs = (
            _("{gate} with {twin}").format(gate=point_name(a), twin=point_name(b)) for a, b in twins
        )
        yield labelled(_("Jump Gates"), "; ".join(pairs))


def _crater(piece: Piece) -> str:
    return point_name(((piece.left + piece.right) // 2, (piece.top + piece.bottom) // 2))


def _ramp(piece: Piece) -> str:
    return f"{span(piece)} {compass(piece.rises) if piece.rises else ''}"


_PIECES: dict[Terrain, tuple[str, Callable[[Piece], str]]] = {
    Terrain.WALL: (N_("Walls"), span),
    Terrain.LOW_WALL: (N_("Low walls"), span),
    Terrain.STRUCTURE: (N_("Structures, {height} high"), span),
    Terrain.RAMP: (N_("Ramps to {height}, rising"), _ramp),
    Terrain.DIFFICULT: (N_("Difficult ground"), span),
    Terrain.CRATER: (N_("Craters, radius {radius}"), _crater),
}


def _terrain(arena: Map) -> Iterator[str]:
    for kind, (heading, place) in _PIECES.items():
        groups: dict[str, list[str]] = {}
        for piece in arena.pieces:
            if piece.kind is kind:
                title = _(heading).format(
                    height=piece.height, radius=(piece.right - piece.left) // 2
                )
                groups.setdefault(title, []).append(place(piece))
        yield from (labelled(title, "; ".join(places)) for title, places in groups.items())


def map_section(battle: Battle) -> Section:
    intro = _("{size} inches square. A point is inches east, then south, of the top left.").format(
        size=battle.map.size
    )
    return Section(
        pgettext("of the arena", "Map"),
        "\n".join([intro, *_landmarks(battle), *_terrain(battle.map)]),
    )


def board_text(battle: Battle, names: Names) -> list[Section]:
    """When it is too long, cards' names are shortened. Positions and terrain never give way."""
    ground = [map_section(battle)]
    spare = ROOM_FOR_BOARD_TEXT - words.size(ground) - _ROOM_FOR_CRUX * len(battle.cruxes)
    text = objective(battle, names, min(spare, 2 * _ROOM_FOR_OBJECTIVE))
    aim = [Section(_("Objective"), text)] if text else []
    devices = [_device(device, battle) for device in battle.devices]
    room = ROOM_FOR_BOARD_TEXT - words.size([*aim, *ground]) - 30
    for longest in (28, 12, 7, 0):
        lines = [_crux(battle, battle.cruxes[seat], names, longest) for seat in battle.order]
        if (text := fitted(lines + devices, room)) == "\n".join(lines + devices):
            break
    return [Section(_("Cruxes, in turn order"), text), *aim, *ground]


def finale(battle: Battle, result: Result, names: Names) -> list[Section]:
    lines = []
    for crux in sorted(battle.cruxes, key=lambda crux: result.places[crux.seat]):
        facts = [ngettext("{count} kill", "{count} kills", crux.kills).format(count=crux.kills)]
        if scenario_of(battle).points:
            won = crux.victory_points
            facts.insert(
                0,
                ngettext("{count} Victory Point", "{count} Victory Points", won).format(count=won),
            )
        facts.append(_gauges(crux) if crux.alive else _("destroyed"))
        kit = listed(plain_card(name) for name in crux.equipped if name)
        machine = N_("{crux} with {cards}") if kit else N_("{crux} with nothing equipped")
        head = f"{ordinal(result.places[crux.seat])} · {_title(battle, crux, names)}"
        machine = _(machine).format(crux=plain_card(crux.card), cards=kit)
        lines.append(labelled(head, ", ".join(facts)) + f"\n{machine}")
    how = _(words.ENDINGS[battle.ending]) if battle.ending else ""
    after = ngettext("After {count} round", "After {count} rounds", battle.round).format(
        count=battle.round
    )
    return [
        Section(after, how),
        Section(_("Standings"), fitted(lines, ROOM_FOR_FINALE - 200)),
    ]
