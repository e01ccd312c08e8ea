"""What happened. Events name seats, never people, and carry every fact needed to tell them."""

from dataclasses import dataclass
from typing import ClassVar


class Event:
    """Something that everyone sees. It is stored under its class name, so names must last.

    Each kind of event is a dataclass. Freeze any whose instances are cached or used twice.
    """

    # Not a dataclass itself, since one cannot have both frozen and unfrozen subclasses.
    __slots__ = ()

    # The channel gets one story for the public events up to and including this one.
    ends_story: ClassVar[bool] = False
    # Its audience holds a new hand, which is worth a silent DM.
    deals_hand: ClassVar[bool] = False

    def seen_by(self, viewer: int | None) -> bool:
        """Whether a seat, or a spectator (None), is in the audience."""
        return True

    def reveals_to(self, seat: int) -> bool:
        """Whether the seat learns something hidden or random from it. No undo passes that."""
        return False


@dataclass(slots=True)
class PrivateEvent(Event):
    """Something that one seat sees. It cannot be frozen, so make a new one each time."""

    seat: int

    def seen_by(self, viewer: int | None) -> bool:
        return viewer == self.seat
