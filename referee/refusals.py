"""Why the referee says no. The words belong to the cogs."""

from enum import Enum, auto

from engines.errors import Refusal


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
    OUT_OF_SIGHT = auto()
    NOT_A_PLAYER = auto()
    BEING_ERASED = auto()
    LEFT_THE_SERVER = auto()
    CANNOT_DEAL = auto()
    # Leagues
    NO_SUCH_LEAGUE = auto()
    LEAGUE_NAME_TAKEN = auto()
    TOO_MANY_LEAGUES = auto()
    SEASON_BACKWARDS = auto()
    SEASON_TOO_LONG = auto()
    TOO_MANY_PLACES = auto()
    POINTS_OUT_OF_RANGE = auto()
    POINTS_OUT_OF_ORDER = auto()
    SEASON_OVER = auto()
    ALREADY_SIGNED_UP = auto()
    NOT_SIGNED_UP = auto()
    LEAGUE_FULL = auto()
    ROUND_BEFORE_SEASON = auto()
    ROUND_AFTER_SEASON = auto()
    GAME_NOT_IN_LEAGUE = auto()
    COOPERATIVE_ROUND = auto()
    TABLE_SIZE = auto()
    TOO_FEW_SIGNED_UP = auto()
    ROUND_JUST_DRAWN = auto()
    ROUND_UNFINISHED = auto()


class RefereeRefusal(Refusal):
    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why)
        self.why = why
        self.facts = facts
