"""Why a move, a deck or a pack is refused. Each comment names the refusal's facts."""

from enum import Enum, auto


class Reason(Enum):
    """For `IllegalMove`. Inches are floats, and `card` is a name."""

    WRONG_PHASE = auto()  # verb, phase
    INCOMPLETE = auto()  # verb, missing: "card", "target", "point" or "slot"
    NO_POINTS = auto()  # needed, left
    CANNOT_DELAY = auto()
    OUTSIDE_ZONE = auto()  # zone, edges
    OFF_THE_MAP = auto()  # point, size
    ON_TERRAIN = auto()  # point, terrain
    OCCUPIED = auto()  # point, seat
    ALREADY_THERE = auto()
    NO_PATH = auto()  # point
    # `around` is what lengthens the way: a Terrain, a seat, or None if it is straight.
    TOO_FAR = auto()  # cost, movement, over, around
    HINDERED = auto()  # condition
    NOT_GRAPPLED = auto()
    NOT_HELD = auto()  # card
    NOT_EQUIPPED = auto()  # card: it is not one of the seat's equipped weapons
    ALREADY_FIRED = auto()  # card
    NOT_A_COMPONENT = auto()  # card
    NOT_A_UTILITY = auto()  # card
    WRONG_SLOT = auto()  # card, slot, fits
    SLOT_TAKEN = auto()  # slot, card: the one that is there
    SLOT_EMPTY = auto()  # slot
    NOTHING_TO_EQUIP = auto()
    TOO_MANY_PLAYS = auto()  # limit: cards played or swapped in one turn
    TOO_MANY_DEVICES = auto()  # limit: one Crux's, in the arena at once
    OVER_THE_LIMIT = auto()  # held, limit
    NO_SUCH_TARGET = auto()  # unit
    FRIENDLY_TARGET = auto()  # unit
    NOT_THE_ATTACKER = auto()  # attacker
    NOT_AIMED = auto()  # card: it is played on oneself
    OUT_OF_RANGE = auto()  # card, distance, limit, over
    OTHER_LEVEL = auto()  # card
    NO_SIGHT = auto()  # piece: the Piece that hides most of the target
    NOBODY_UNDER = auto()  # card
    NO_NODE = auto()  # point
    NO_NODE_TOUCHED = auto()
    NODES_NEED_A_MOVE = auto()
    NO_CORE = auto()
    CORE_TOO_FAR = auto()  # over
    LOCKED = auto()  # round
    TOO_MANY_TURNINGS = auto()  # limit


class Misplaced(Enum):
    """For an `IllegalMove` while the terrain is placed. A `limit` is in inches."""

    NONE_LEFT = auto()
    TURNED_OFF = auto()
    NODES_OWED = auto()  # count
    OVER_THE_EDGE = auto()
    NEAR_EDGE = auto()  # limit
    NODE_NEAR_EDGE = auto()  # limit
    OVERLAPS = auto()
    NEAR_OBSTACLE = auto()  # limit
    NEAR_NODE = auto()  # limit
    NEAR_LANDMARK = auto()  # limit
    NEAR_OBJECTIVE = auto()  # limit
    COVERS_LANDMARK = auto()
    TWIN_BLOCKED = auto()  # point
    NO_ROOM_LEFT = auto()


class DeckFault(Enum):
    """For `IllegalSetup`."""

    LIST_TOO_LONG = auto()  # limit: characters
    UNKNOWN_CARD = auto()  # name, suggestions
    TOO_FEW_CARDS = auto()  # count, limit
    TOO_MANY_CARDS = auto()  # count, limit
    TOO_MANY_POINTS = auto()  # points, limit
    NO_CRUX = auto()
    SEVERAL_CRUXES = auto()  # cards
    SEVERAL_DEPLOYMENTS = auto()  # cards
    UNIQUE = auto()  # card, count
    BAD_PACK = auto()  # error: the BadPack, where: its card and field


class PackFault(Enum):
    """For `pack.BadPack`, whose `card` and `field` say where, if there is a where."""

    TOO_LARGE = auto()  # limit: bytes
    TOO_DEEP = auto()  # limit
    TOO_MANY = auto()  # limit
    NOT_TEXT = auto()
    NOT_TOML = auto()  # detail: the parser's message, with line and column
    NO_CARDS = auto()
    MISSING = auto()
    UNKNOWN_FIELD = auto()  # suggestions
    BAD_VALUE = auto()  # value, detail: the validator's message
    BAD_NAME = auto()  # limit: characters
    DUPLICATE = auto()
    NOT_FOR_TYPE = auto()  # card_type: the field means nothing on this type of card
    CONFLICT = auto()  # other: the field that it cannot go with
    UNKNOWN_LINK = auto()  # value: it names no card that could be in an inventory
    DOES_NOTHING = auto()
    BAD_DECK = auto()  # error: the IllegalSetup. `card` is the deck's name


class ScenarioFault(Enum):
    """For `fields.BadScenario`, whose `place` says where. `value` is what the field holds."""

    CARD_PACK = auto()
    NO_GOAL = auto()
    NOTHING_SCORES = auto()
    MISSING = auto()
    TWICE = auto()
    UNKNOWN_FIELD = auto()  # fields: the likeliest, or else all
    NOT_FOR_KIND = auto()  # kind
    NOT_A_TABLE = auto()  # heading
    NOT_TEXT = auto()  # limit
    BAD_NAME = auto()  # limit
    NOT_A_NUMBER = auto()  # least, most
    NOT_A_CHOICE = auto()  # choices
    NOT_A_POINT = auto()  # least, most
    NO_DESTINATION = auto()
    TOO_MANY = auto()  # limit
    TOO_MANY_OBJECTIVES = auto()  # limit
    TOO_THIN = auto()  # least
    OVERLAP = auto()  # number: the other piece's, point
    RAMP_TO_NOWHERE = auto()  # height
    EDGE_BLOCKED = auto()  # edge
    CUT_OFF = auto()  # point
    BLOCKED = auto()  # point
    CROWDED = auto()  # point, other
    LONE_GATE = auto()
    # These two are for `IllegalSetup`.
    UNKNOWN_SCENARIO = auto()  # name, known
    BAD_SCENARIO = auto()  # error: the BadScenario or BadPack
