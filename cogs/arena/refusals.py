"""Why a move, a deck or a pack is refused: by how much, blocked by what, in which field."""

from collections.abc import Callable, Iterable
from typing import Any

from cogs.arena import scenario_refusals
from cogs.arena.prompts import TASKS
from cogs.arena.words import COMPASS, TERRAIN, bold, excess, inches, slot_name, span, tag, who
from cogs.language.text import Names, counted, escape, listed, quote, tidy
from cogs.language.translation import N_, _
from engines.arena.cards import CardType
from engines.arena.moves import point_name
from engines.arena.pack import BadPack
from engines.arena.reasons import DeckFault, PackFault, Reason
from engines.arena.terrain import Piece, Terrain
from engines.errors import BrokenRule

# A template's blanks are the refusal's facts, as `_SHOWN` shows them.
MOVES = {
    Reason.WRONG_PHASE: "You cannot {verb} now. You must {phase}.",
    Reason.INCOMPLETE: "To {verb}, say which {missing}.",
    Reason.NO_POINTS: "That costs {needed}, and you have {left} left to spend.",
    Reason.CANNOT_DELAY: "Only the first round can be sat out. You must deploy now.",
    Reason.OUTSIDE_ZONE: "You must deploy within {zone}″ of the {edges} edge.",
    Reason.OFF_THE_MAP: "{point} is off the map. Both numbers must be from 1 to {size}.",
    Reason.ON_TERRAIN: "{point} is blocked by {terrain}.",
    Reason.OCCUPIED: "At {point} your base would overlap {seat}'s.",
    Reason.ALREADY_THERE: "You are already there.",
    Reason.NO_PATH: "No way leads to {point} from where you are.",
    Reason.TOO_FAR: "That is **{over} too far**: the way{around} costs {cost}, "
    "and your Movement is {movement}.",
    Reason.HINDERED: "You cannot do that while you are {condition}.",
    Reason.NOT_GRAPPLED: "Nothing is holding you.",
    Reason.NOT_HELD: "{card} is not in your inventory.",
    Reason.NOT_EQUIPPED: "{card} is not one of your equipped weapons.",
    Reason.ALREADY_FIRED: "{card} has already fired. Each weapon fires once a turn or reaction.",
    Reason.NOT_A_COMPONENT: "{card} fits no hardpoint. It is a card to play.",
    Reason.NOT_A_UTILITY: "{card} is not played. It is a component to equip.",
    Reason.WRONG_SLOT: "{card} does not fit your {slot} hardpoint, only the {fits}.",
    Reason.SLOT_TAKEN: "Your {slot} hardpoint holds {card}. A swap replaces it, for 1 AP.",
    Reason.SLOT_EMPTY: "Your {slot} hardpoint is empty, so equip the card instead, for free.",
    Reason.NOTHING_TO_EQUIP: "Nothing in your inventory fits an empty hardpoint.",
    Reason.TOO_MANY_PLAYS: "At most {limit} cards can be played or swapped in one turn.",
    Reason.TOO_MANY_DEVICES: "You already have {limit} devices in the arena, which is the limit.",
    Reason.OVER_THE_LIMIT: "You hold {held} cards, and may keep {limit}. Equip or discard first.",
    Reason.NO_SUCH_TARGET: "There is no {tag} in the arena to aim at.",
    Reason.FRIENDLY_TARGET: "You cannot aim at {unit}, who is on your side.",
    Reason.NOT_THE_ATTACKER: "Return Fire can be aimed only at your attacker, {attacker}.",
    Reason.NOT_AIMED: "{card} works on your own Crux, so it takes no target.",
    Reason.OUT_OF_RANGE: "That is **{over} too far** for {card}: it is {distance} away, "
    "and the limit is {limit}″.",
    Reason.OTHER_LEVEL: "{card} is a melee weapon, and the target is on another level.",
    Reason.NO_SIGHT: "You have no line of sight: it is **blocked by {piece}**.",
    Reason.NOBODY_UNDER: "Aimed there, {card} would reach nobody.",
    Reason.NO_NODE: "There is no node at {point}.",
    Reason.NO_NODE_TOUCHED: N_("Your Crux touches no node that is awake."),
    Reason.NODES_NEED_A_MOVE: N_("In this game, a node draws only when a move ends touching it."),
    Reason.NO_CORE: "There is nothing for you to take or claim.",
    Reason.CORE_TOO_FAR: "That is **{over} too far**. Your base must touch what you take or claim.",
    Reason.LOCKED: "The objective is locked until a turn in round {round}.",
}
DECKS = {
    DeckFault.LIST_TOO_LONG: "A list can be at most {limit} characters long.",
    DeckFault.UNKNOWN_CARD: "There is no card called {name}.{suggestions}",
    DeckFault.TOO_FEW_CARDS: "A deck needs at least {limit} cards, and this one has {count}.",
    DeckFault.TOO_MANY_CARDS: "A deck holds at most {limit} cards, and this one has {count}.",
    DeckFault.TOO_MANY_POINTS: "The deck costs {points} points, and the limit is {limit}.",
    DeckFault.NO_CRUX: "A deck needs exactly one Crux, and this one has none.",
    DeckFault.SEVERAL_CRUXES: "A deck needs exactly one Crux, and this one has {cards}.",
    DeckFault.SEVERAL_DEPLOYMENTS: "A deck holds at most one Deployment card, "
    "and this one has {cards}.",
    DeckFault.UNIQUE: "{card} is Unique, so a deck holds one copy, not {count}.",
    DeckFault.BAD_PACK: "This table's card pack cannot be used. {error}",
}
PACKS = {
    PackFault.TOO_LARGE: "The file is larger than the limit of {limit:,} bytes.",
    PackFault.TOO_DEEP: "The file nests more than {limit} levels deep.",
    PackFault.TOO_MANY: "A pack holds at most {limit} of these.",
    PackFault.NOT_TEXT: "The file is not text. Save it as UTF-8.",
    PackFault.NOT_TOML: "The file is not valid TOML: {detail}.",
    PackFault.NO_CARDS: "The file has no cards. Each begins with `[[card]]`.",
    PackFault.MISSING: "It is needed, and is missing.",
    PackFault.UNKNOWN_FIELD: "There is no such field.{suggestions}",
    PackFault.BAD_VALUE: "It cannot be {value}. {detail}.",
    PackFault.BAD_NAME: "A name is 1 to {limit} characters, with a letter or digit and no comma "
    "or semicolon. It cannot begin like a list's bullet, end in a colon or in a target such as "
    "“p2” or “d1”, or be “all”.",
    PackFault.DUPLICATE: "The pack uses this name twice.",
    PackFault.NOT_FOR_TYPE: "It means nothing on a card of type {card_type}.",
    PackFault.CONFLICT: "It cannot go with this card's {other}.",
    PackFault.UNKNOWN_LINK: "There is no card called {value} to link to.",
    PackFault.DOES_NOTHING: "Without it the card would do nothing.",
    PackFault.BAD_DECK: "{error}",
}


def _blocker(piece: Piece | None) -> str:
    return f"{TERRAIN[piece.kind]} at {span(piece)}" if piece else "terrain"


def _suggestions(names: Iterable[str]) -> str:
    shown = listed(map(bold, names), "or")
    return f" Did you mean {shown}?" if shown else ""


def _cards(names: tuple[str, ...]) -> str:
    return listed(map(bold, names)) if len(names) <= 4 else str(len(names))


def _around(obstacle: Terrain | int | None, names: Names) -> str:
    if obstacle is None:
        return ""
    if obstacle is Terrain.DIFFICULT:
        return " through difficult ground, where inches count double,"
    return f" round {TERRAIN[obstacle] if isinstance(obstacle, Terrain) else who(obstacle, names)}"


_SHOWN: dict[str, Callable[[Any], object]] = {
    "card": bold,
    "cards": _cards,
    "card_type": lambda kind: CardType(kind).value,
    "cost": excess,
    "detail": lambda text: escape(tidy(text, 300)).removesuffix("\\.").removesuffix("."),
    "distance": excess,
    "edges": lambda edges: listed((COMPASS[edge] for edge in edges), "or"),
    "fits": lambda slots: listed(map(slot_name, slots), "or"),
    "movement": inches,
    "name": quote,
    "needed": lambda points: counted(points, "point"),
    "other": bold,
    "over": excess,
    "phase": TASKS.get,
    "piece": _blocker,
    "point": lambda point: tidy(point_name(point), 20),
    "size": lambda size: size - 1,
    "slot": slot_name,
    "suggestions": _suggestions,
    "terrain": TERRAIN.get,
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
    templates: dict[Any, str] = {**MOVES, **DECKS, **PACKS}
    reason = _(templates[error.reason]).format(**facts)
    return _where(error) + reason if isinstance(error, BadPack) else reason


def _where(error: BadPack) -> str:
    kind = "Deck" if error.field == "cards" else "Card"
    place = [f"{kind} {bold(tidy(error.card, 40) or '?')}"] if error.card else []
    if error.field:
        place.append(f"{'field' if place else 'Field'} {bold(tidy(error.field, 60) or '?')}")
    return f"{', '.join(place)}: " if place else ""
