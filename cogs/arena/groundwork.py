"""The words for placing terrain: the questions, what was placed, and why something may not be."""

from collections.abc import Sequence
from functools import partial

from cogs.arena.adjusting import arrows_among
from cogs.arena.objective_words import named
from cogs.arena.words import LETTERS
from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import Adjustment, Choice, Prompt, Story
from engines.arena import events as ev
from engines.arena import groundwork_moves as moves
from engines.arena.groundwork import NODES, left_of, site_of
from engines.arena.moves import Move, Verb, point_name
from engines.arena.objectives import scenario_of
from engines.arena.reasons import Misplaced
from engines.arena.scenery import FIXTURES, OBSTACLES, Scenery, points_of
from engines.arena.state import Battle
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event

_WALL = N_("Blocks the way and the view.")
_LOW_WALL = N_("Blocks the way, and gives partial cover.")
_STRUCTURE = N_("High ground, which is reached by its ramp.")
# The name, what it does, and its sign in a menu.
_SCENERY = {
    Scenery.WALL_EW: (N_("Wall, east to west"), _WALL, "🧱"),
    Scenery.WALL_NS: (N_("Wall, north to south"), _WALL, "🧱"),
    Scenery.LOW_WALL_EW: (N_("Low wall, east to west"), _LOW_WALL, "🚧"),
    Scenery.LOW_WALL_NS: (N_("Low wall, north to south"), _LOW_WALL, "🚧"),
    Scenery.DIFFICULT: (N_("Difficult ground"), N_("Each inch in it counts double."), "🟫"),
    Scenery.CRATER: (N_("Crater"), N_("Gives partial cover to whoever stands in it."), "🕳️"),
    Scenery.STRUCTURE_N: (N_("Structure, ramp on the north"), _STRUCTURE, "🏢"),
    Scenery.STRUCTURE_E: (N_("Structure, ramp on the east"), _STRUCTURE, "🏢"),
    Scenery.STRUCTURE_S: (N_("Structure, ramp on the south"), _STRUCTURE, "🏢"),
    Scenery.STRUCTURE_W: (N_("Structure, ramp on the west"), _STRUCTURE, "🏢"),
    Scenery.NODE: (N_("Loadout Node"), N_("Anyone who reaches it draws two cards."), "🟡"),
    Scenery.REPAIR: (N_("Repair Station"), N_("Gives Health to whoever stands on it."), "🔧"),
    Scenery.GENERATOR: (N_("Shield Generator"), N_("Gives Shields to whoever is near."), "🛡️"),
    Scenery.GATE: (N_("Jump Gates"), N_("A pair, on opposite sides of the middle."), "🌀"),
}
_NINTHS = (
    N_("In the north-west"), N_("In the north"), N_("In the north-east"),
    N_("In the west"), N_("In the middle"), N_("In the east"),
    N_("In the south-west"), N_("In the south"), N_("In the south-east"),
)  # fmt: skip
_ENDINGS = {Verb.SCATTER: (N_("Place the rest for me"), "🎲"), Verb.END: (N_("End turn"), "✅")}
_REFUSALS = {
    Misplaced.NONE_LEFT: N_("You have placed all that you may of that sort."),
    Misplaced.TURNED_OFF: N_("That is turned off at this table."),
    Misplaced.OVER_THE_EDGE: N_("It would stick out of the arena."),
    Misplaced.NEAR_EDGE: N_("It must leave a lane of {limit}″ along every edge."),
    Misplaced.NODE_NEAR_EDGE: N_("A node must be more than {limit}″ from every edge."),
    Misplaced.OVERLAPS: N_("It would overlap an obstacle."),
    Misplaced.NEAR_OBSTACLE: N_("It must leave a lane of {limit}″ to every wall and structure."),
    Misplaced.NEAR_NODE: N_("A node must be more than {limit}″ from every other node."),
    Misplaced.NEAR_LANDMARK: N_(
        "Stations and gates must be more than {limit}″ from each other and from nodes."
    ),
    Misplaced.NEAR_OBJECTIVE: N_("It must leave {limit}″ clear round the objective."),
    Misplaced.COVERS_LANDMARK: N_("It would cover a node, a station or a gate."),
    Misplaced.TWIN_BLOCKED: N_("Its twin would stand at {point}, where there is no room."),
    Misplaced.NO_ROOM_LEFT: N_("That could leave too little room for the nodes still to come."),
}


def headline(battle: Battle) -> str:
    return " · ".join([_("Building the arena"), named(scenario_of(battle).name)])


def name_of(scenery: Scenery) -> str:
    return _(_SCENERY[scenery][0])


def _choice(scenery: Scenery) -> Choice:
    name, use, sign = _SCENERY[scenery]
    return Choice(scenery.value, _(name), _(use), sign)


def _nodes_owed(count: int) -> str:
    return ngettext(
        "You must place {count} more node.", "You must place {count} more nodes.", count
    ).format(count=count)


def _first_step(battle: Battle, offer: Offer) -> Prompt:
    optional = [each for each in (*OBSTACLES, *FIXTURES) if each in offer.parts]
    lines, buttons = [_("**Build the arena.**")], []
    if nodes := left_of(battle, NODES):
        lines.append(_nodes_owed(nodes))
        buttons.append(Choice(Scenery.NODE.value, _("Place a node"), emoji="🟡"))
    if any(each in OBSTACLES for each in optional):
        count = left_of(battle, OBSTACLES)
        lines.append(
            ngettext(
                "You may add {count} obstacle.", "You may add {count} obstacles.", count
            ).format(count=count)
        )
    if any(each in FIXTURES for each in optional):
        lines.append(_("You may add one station or pair of gates."))
    buttons += [
        Choice(verb.value, _(label), emoji=sign)
        for verb, (label, sign) in _ENDINGS.items()
        if verb in offer.parts
    ]
    menu = (_("Add to the arena…"), [*map(_choice, optional)]) if optional else None
    return Prompt(sentences(*lines), buttons, top_menu=menu)


def prompt(battle: Battle, chosen: Parts, offer: Offer) -> Prompt:
    if not chosen:
        return _first_step(battle, offer)
    scenery = Scenery(chosen[0])
    points = {point_name(at): at for at in moves.suggested(site_of(battle), scenery)}
    ninths = [_(_NINTHS[moves.ninth_of(battle.map.size, points[part])]) for part in offer.parts]
    choices = [
        Choice(part, f"{letter} · {ninth}", part)
        for letter, part, ninth in zip(LETTERS, offer.parts, ninths, strict=False)
    ]
    question = _("**{piece}: where?** Pick a place, and then adjust it with the arrows.").format(
        piece=name_of(scenery)
    )
    return Prompt(question, choices, menu=True, adjusts=True)


def reasons(battle: Battle, move: Move) -> list[str]:
    if move.scenery is None or move.point is None:
        chance = _("All that you have left is placed at random, under the rules for spacing.")
        return [chance if move.verb is Verb.SCATTER else _("You leave the arena as it is.")]
    _own, *twins = points_of(battle.map, move.scenery, move.point)
    twin = [_("Its twin stands at {point}.").format(point=point_name(at)) for at in twins]
    return twin or [_(_SCENERY[move.scenery][1])]


def adjustment(battle: Battle, parts: Parts) -> Adjustment | None:
    move = moves.read(parts)
    if move is None or move.scenery is None or move.point is None:
        return None
    scenery, at = move.scenery, move.point
    legal = moves.places(site_of(battle), scenery)
    asked = _("**{piece}: at {point}?**").format(piece=name_of(scenery), point=point_name(at))
    rows = arrows_among(legal, at, partial(moves.parts_for, scenery))
    return Adjustment(sentences(asked, *reasons(battle, move)), _("Place it here"), rows)


def name_move(notation: str) -> str | None:
    """None for any other sort of move."""
    verb, *parts = notation.split()
    if verb == Verb.PLACE:
        return _("{piece}, at {point}").format(piece=name_of(Scenery(parts[0])), point=parts[1])
    return _(_ENDINGS[Verb.SCATTER][0]) if verb == Verb.SCATTER else None


def refusal(error: BrokenRule) -> str | None:
    """None for any other sort of refusal."""
    facts = error.facts
    if error.reason is Misplaced.NODES_OWED and isinstance(count := facts["count"], int):
        return _nodes_owed(count)
    if not isinstance(error.reason, Misplaced):
        return None
    point = point_name(at) if isinstance(at := facts.get("point"), tuple) else ""
    return _(_REFUSALS[error.reason]).format(limit=facts.get("limit"), point=point)


def tell(event: Event, names: Names) -> str | None:
    match event:
        case ev.PlacingBegan(seat):
            return _("__{player} builds the arena__").format(player=names[seat])
        case ev.Scattered(seat):
            return "🎲 " + _("{player} leaves the rest to chance.").format(player=names[seat])
        case ev.Placed(seat, scenery, at):
            return _("{player} places at {point}: {piece}.").format(
                player=names[seat], piece=name_of(scenery), point=point_name(at)
            )
    return None


def brief(event: Event, names: Names) -> str | None:
    """The picture has the rest."""
    if isinstance(event, ev.PlacingEnded):
        return _("{player} has placed their terrain.").format(player=names[event.seat])
    return None


def story(events: Sequence[Event], names: Names) -> Story | None:
    if not isinstance(end := events[-1], ev.PlacingEnded):
        return None
    points: dict[Scenery, list[str]] = {}
    for event in events:
        if isinstance(event, ev.Placed):
            points.setdefault(event.scenery, []).append(point_name(event.at))
    lines = [
        f"{_SCENERY[scenery][2]} "
        + _("{piece}, at {point}").format(piece=name_of(scenery), point="; ".join(places))
        for scenery, places in points.items()
    ]
    head = f"{SEAT_MARKS[end.seat]} {brief(end, names)}"
    return Story(_("Building the arena"), "\n".join([head, *lines]))
