"""The kinds of errand that the referee files, and that delivery runs."""

from enum import StrEnum


class Kind(StrEnum):
    # In the table's channel
    BOARD = "board"
    LOBBY_OVER = "lobby_over"
    STORY = "story"
    ANNOUNCEMENT = "announcement"
    SIGNPOST = "signpost"
    ROLL_CALL = "roll_call"
    # To one person
    NOTICE = "notice"
    LATE_HAND = "late_hand"
    REMINDER = "reminder"
    NUDGE = "nudge"
    WORD = "word"
    CANVASS = "canvass"
    WITHDRAWAL = "withdrawal"
    PANEL = "panel"
    INVITATION = "invitation"
    SEAT_OFFER = "seat_offer"
    MEMBER_CHECK = "member_check"


def key_of(kind: Kind, user_id: int | None = None, detail: object = "") -> str:
    return f"{kind}:{user_id or ''}:{detail}"
