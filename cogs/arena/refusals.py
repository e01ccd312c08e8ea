"""Why a move, a deck or a pack is refused: by how much, blocked by what, in which field."""

from collections.abc import Callable, Iterable
from typing import Any

from cogs.arena import scenario_refusals
from cogs.arena.prompts import TASKS
from cogs.arena.words import (
    AILMENTS,
    TERRAIN,
    bold,
    bold_card,
    compass,
    excess,
    inches,
    slot_name,
    span,
    tag,
    who,
)
from cogs.language.text import Names, escape, grouped, labelled, listed, quote, tidy
from cogs.language.translation import N_, _, ngettext
from engines.arena.cards import CardType
from engines.arena.moves import point_name
from engines.arena.pack import BadPack
from engines.arena.reasons import DeckFault, PackFault, Reason
from engines.arena.terrain import Piece, Terrain
from engines.errors import BrokenRule

# A template's blanks are the refusal's facts, as `_SHOWN` shows them.
MOVES = {
    Reason.WRONG_PHASE: N_("You cannot do that now. You must {phase}."),
    Reason.INCOMPLETE: "{missing}",
    Reason.NO_POINTS: N_("That costs {needed}, and you have {left} left to spend."),
    Reason.CANNOT_DELAY: N_("Only the first round can be sat out. You must deploy now."),
    Reason.OUTSIDE_ZONE: N_("You must deploy within {zone}″ of the {edges} edge."),
    Reason.OFF_THE_MAP: N_("{point} is off the map. Both numbers must be from 1 to {size}."),
    Reason.ON_TERRAIN: N_("{point} is blocked by {terrain}."),
    Reason.OCCUPIED: N_("At {point} your base would overlap {seat}'s."),
    Reason.ALREADY_THERE: N_("You are already there."),
    Reason.NO_PATH: N_("No way leads to {point} from where you are."),
    Reason.TOO_FAR: N_(
        "That is **{over} too far**: the way costs {cost}, and your Movement is {movement}."
    ),
    Reason.HINDERED: N_("You cannot do that while you are {condition}."),
    Reason.NOT_GRAPPLED: N_("Nothing is holding you."),
    Reason.NOT_HELD: N_("{card} is not in your inventory."),
    Reason.NOT_EQUIPPED: N_("{card} is not one of your equipped weapons."),
    Reason.ALREADY_FIRED: N_(
        "{card} has already fired. Each weapon fires once a turn or reaction."
    ),
    Reason.NOT_A_COMPONENT: N_("{card} fits no hardpoint. It is a card to play."),
    Reason.NOT_A_UTILITY: N_("{card} is not played. It is a component to equip."),
    Reason.WRONG_SLOT: N_("{card} does not fit your {slot} hardpoint, only the {fits}."),
    Reason.SLOT_TAKEN: N_("Your {slot} hardpoint holds {card}. A swap replaces it, for 1 AP."),
    Reason.SLOT_EMPTY: N_("Your {slot} hardpoint is empty, so equip the card instead, for free."),
    Reason.NOTHING_TO_EQUIP: N_("Nothing in your inventory fits an empty hardpoint."),
    Reason.TOO_MANY_PLAYS: N_("At most {limit} cards can be played or swapped in one turn."),
    Reason.TOO_MANY_DEVICES: N_(
        "You already have {limit} devices in the arena, which is the limit."
    ),
    Reason.OVER_THE_LIMIT: N_(
        "You hold {held} cards, and may keep {limit}. Equip or discard first."
    ),
    Reason.NO_SUCH_TARGET: N_("There is no {tag} in the arena to aim at."),
    Reason.FRIENDLY_TARGET: N_("You cannot aim at {unit}, who is on your side."),
    Reason.NOT_THE_ATTACKER: N_("Return Fire can be aimed only at your attacker, {attacker}."),
    Reason.NOT_AIMED: N_("{card} works on your own Crux, so it takes no target."),
    Reason.OUT_OF_RANGE: N_(
        "That is **{over} too far** for {card}: it is {distance} away, and the limit is {limit}″."
    ),
    Reason.OTHER_LEVEL: N_("{card} is a melee weapon, and the target is on another level."),
    Reason.NO_SIGHT: N_("You have no line of sight: it is **blocked by {piece}**."),
    Reason.NOBODY_UNDER: N_("Aimed there, {card} would reach nobody."),
    Reason.NO_NODE: N_("There is no node at {point}."),
    Reason.NO_NODE_TOUCHED: N_("Your Crux touches no node that is awake."),
    Reason.NODES_NEED_A_MOVE: N_("In this game, a node draws only when a move ends touching it."),
    Reason.TOO_MANY_TURNINGS: N_("You can change your facing {limit} times in one turn."),
    Reason.NO_CORE: N_("There is nothing for you to take or claim."),
    Reason.CORE_TOO_FAR: N_(
        "That is **{over} too far**. Your base must touch what you take or claim."
    ),
    Reason.LOCKED: N_("The objective is locked until a turn in round {round}."),
}
_THROUGH_MUD = N_(
    "That is **{over} too far**: the way through difficult ground, where inches count double, "
    "costs {cost}, and your Movement is {movement}."
)
_ROUND_ABOUT = N_(
    "That is **{over} too far**: the way round {around} costs {cost}, and your Movement is "
    "{movement}."
)
_MISSING = {
    "card": N_("Say which card."),
    "target": N_("Say which target."),
    "point": N_("Say which point, such as 12,20."),
    "slot": N_("Say which hardpoint."),
    "piece": N_("Say which piece of terrain."),
}
DECKS = {
    DeckFault.LIST_TOO_LONG: N_("A list can be at most {limit} characters long."),
    DeckFault.UNKNOWN_CARD: N_("There is no card called {name}.{suggestions}"),
    DeckFault.TOO_FEW_CARDS: N_("A deck needs at least {limit} cards, and this one has {count}."),
    DeckFault.TOO_MANY_CARDS: N_("A deck holds at most {limit} cards, and this one has {count}."),
    DeckFault.TOO_MANY_POINTS: N_("The deck costs {points} points, and the limit is {limit}."),
    DeckFault.NO_CRUX: N_("A deck needs exactly one Crux, and this one has none."),
    DeckFault.SEVERAL_CRUXES: N_("A deck needs exactly one Crux, and this one has {cards}."),
    DeckFault.SEVERAL_DEPLOYMENTS: N_(
        "A deck holds at most one Deployment card, and this one has {cards}."
    ),
    DeckFault.UNIQUE: N_("{card} is Unique, so a deck holds one copy, not {count}."),
    DeckFault.BAD_PACK: N_("This table's card pack cannot be used. {error}"),
}
PACKS = {
    PackFault.TOO_LARGE: N_("The file is larger than the limit of {limit} bytes."),
    PackFault.TOO_DEEP: N_("The file nests more than {limit} levels deep."),
    PackFault.TOO_MANY: N_("A pack holds at most {limit} of these."),
    PackFault.NOT_TEXT: N_("The file is not text. Save it as UTF-8."),
    PackFault.NOT_TOML: N_("The file is not valid TOML: {detail}."),
    PackFault.NO_CARDS: N_("The file has no cards. Each begins with `[[card]]`."),
    PackFault.MISSING: N_("It is needed, and is missing."),
    PackFault.UNKNOWN_FIELD: N_("There is no such field.{suggestions}"),
    PackFault.BAD_VALUE: N_("It cannot be {value}. {detail}."),
    PackFault.BAD_NAME: N_(
        "A name is 1 to {limit} characters, with a letter or digit and no comma "
        "or semicolon. It cannot begin like a list's bullet, end in a colon or in a target such as "
        "“p2” or “d1”, or be “all”."
    ),
    PackFault.DUPLICATE: N_("The pack uses this name twice."),
    PackFault.NOT_FOR_TYPE: N_("It means nothing on a card of type {card_type}."),
    PackFault.CONFLICT: N_("It cannot go with this card's {other}."),
    PackFault.UNKNOWN_LINK: N_("There is no card called {value} to link to."),
    PackFault.DOES_NOTHING: N_("Without it the card would do nothing."),
    PackFault.BAD_DECK: "{error}",
}


def _terrain(kind: Terrain) -> str:
    return _(TERRAIN[kind])


def _blocker(piece: Piece | None) -> str:
    return (
        _("{terrain} at {corners}").format(terrain=_terrain(piece.kind), corners=span(piece))
        if piece
        else _("terrain")
    )


def _suggestions(names: Iterable[str]) -> str:
    shown = listed(map(bold_card, names), "or")
    return " " + _("Did you mean {names}?").format(names=shown) if shown else ""


def _cards(names: tuple[str, ...]) -> str:
    return listed(map(bold_card, names)) if len(names) <= 4 else str(len(names))


def _around(obstacle: Terrain | int | None, names: Names) -> str:
    if obstacle is None:
        return ""
    return _terrain(obstacle) if isinstance(obstacle, Terrain) else who(obstacle, names)


_SHOWN: dict[str, Callable[[Any], object]] = {
    "card": bold_card,
    "condition": lambda condition: _(AILMENTS[condition]).lower(),
    "missing": lambda missing: _(_MISSING[missing]),
    "cards": _cards,
    "card_type": lambda kind: CardType(kind).value,
    "cost": excess,
    "detail": lambda text: escape(tidy(text, 300)).removesuffix("\\.").removesuffix("."),
    "distance": excess,
    "edges": lambda edges: listed((compass(edge) for edge in edges), "or"),
    "fits": lambda slots: listed(map(slot_name, slots), "or"),
    "movement": inches,
    "name": quote,
    "needed": lambda points: ngettext("{count} point", "{count} points", points).format(
        count=points
    ),
    "other": bold,
    "over": excess,
    "phase": lambda phase: _(TASKS[phase]),
    "piece": _blocker,
    "point": lambda point: tidy(point_name(point), 20),
    "size": lambda size: size - 1,
    "slot": slot_name,
    "suggestions": _suggestions,
    "terrain": _terrain,
    "value": quote,
}


def refusal(error: BrokenRule, names: Names | None = None) -> str:
    """`names` are needed only for a move."""
    if worded := scenario_refusals.refusal(error, refusal):
        return worded
    seated = names or Names([])
    shown: dict[str, Callable[[Any], object]] = _SHOWN | {
        "around": lambda obstacle: _around(obstacle, seated),
        "error": refusal,
        **dict.fromkeys(("seat", "unit", "attacker"), lambda unit: who(unit, seated)),
    }
    facts = {key: shown[key](fact) if key in shown else fact for key, fact in error.facts.items()}
    if isinstance(unit := error.facts.get("unit"), int):
        facts["tag"] = tag(unit)
    if error.reason is PackFault.TOO_LARGE:
        facts["limit"] = grouped(int(str(facts["limit"])))
    templates: dict[Any, str] = {**MOVES, **DECKS, **PACKS}
    template = templates[error.reason]
    if (obstacle := error.facts.get("around")) is not None:
        template = _THROUGH_MUD if obstacle is Terrain.DIFFICULT else _ROUND_ABOUT
    reason = _(template).format(**facts)
    return _placed(error, reason) if isinstance(error, BadPack) else reason


def _placed(error: BadPack, reason: str) -> str:
    name, field = bold(tidy(error.card or "", 40) or "?"), bold(tidy(error.field or "", 60) or "?")
    if not error.card:
        place = N_("Field {field}")
    elif error.field == "cards":
        place = N_("Deck {name}, field {field}")
    else:
        place = N_("Card {name}, field {field}") if error.field else N_("Card {name}")
    place = _(place).format(name=name, field=field)
    return labelled(place, reason) if error.card or error.field else reason
