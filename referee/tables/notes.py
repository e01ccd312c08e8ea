"""The referee's own entries in a table's log, beside the engine's events."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field


class NoteKind(StrEnum):
    RESIGNED = "resigned"
    LEFT = "left"
    REPLACED = "replaced"
    TOOK_SEAT = "took_seat"
    MISSED = "missed"
    SEAT_KEPT = "seat_kept"
    CAME_BACK = "came_back"
    CONCEDED = "conceded"
    COVERED = "covered"
    UNCOVERED = "uncovered"
    VOTED_IN = "voted_in"
    UNDID = "undid"
    # The detail of these three is the move, and only their seat sees them.
    FORCED = "forced"
    STOOD_IN = "stood_in"
    ORDER_PLAYED = "order_played"
    ORDER_LAPSED = "order_lapsed"
    # The detail of these two is a motion.
    PROPOSED = "proposed"
    TURNED_DOWN = "turned_down"
    # The detail of these two is a `Cause`.
    PAUSED = "paused"
    RESUMED = "resumed"
    # The detail is the pace.
    PACE_CHANGED = "pace_changed"
    # The detail is a number of seconds.
    EXTENDED = "extended"
    MOVED = "moved"
    VOIDED = "voided"
    CLOSED = "closed"
    OFFER_DECLINED = "offer_declined"
    OFFER_WITHDRAWN = "offer_withdrawn"
    RESTORED = "restored"
    OVERTIME = "overtime"


@dataclass(frozen=True, slots=True)
class Note:
    what: NoteKind
    # An index into the table's stays, so that a name can be deleted in one place.
    stay: Annotated[int | None, Field(alias="sitter")] = None
    detail: str = ""
