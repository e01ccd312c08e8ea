"""Why the referee says no. The words belong to the cogs."""

from enum import Enum, auto


class Why(Enum):
    NO_SUCH_TABLE = auto()
    CHANNEL_TAKEN = auto()
    CHANNEL_NOT_ALLOWED = auto()
    GAME_NOT_ALLOWED = auto()
    TOO_MANY_OF_YOURS = auto()
    TOO_MANY_HERE = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    OVER = auto()
    PAUSED = auto()
    DAMAGED = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    NOT_INVITED = auto()
    NOT_OWNER = auto()
    NOT_MODERATOR = auto()
    FULL = auto()
    SIDE_FULL = auto()
    PLAYER_COUNT = auto()
    SEAT_CHANGED = auto()
    SEAT_KEPT = auto()
    SEEN_A_HAND = auto()
    REPLACED = auto()
    STALE = auto()
    NOT_OFFERED = auto()
    NO_UNDO = auto()
    NO_ORDERS = auto()
    NO_HINTS = auto()
    ALREADY_SO = auto()
    MODERATOR_PAUSED = auto()
    DESERTED = auto()
    NO_CLOCK = auto()
    NO_OFFER = auto()
    PROPOSAL_GONE = auto()
    NOT_FINISHED = auto()
    NO_RESULT = auto()
    ALREADY_VOID = auto()
    SHUTTING_DOWN = auto()


class Refused(Exception):
    """Nothing was changed."""

    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why)
        self.why = why
        self.facts = facts
