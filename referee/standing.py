"""Whether a table is running, paused or closed, and at what pace."""

from referee import aftermath, clocks
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Cause, Pace, Phase

# After this a deserted table closes, and any other pause ends.
LONGEST_PAUSE = 14 * clocks.DAY


def close(sitting: Sitting, cause: Cause) -> None:
    table = sitting.table
    if not table.open:
        raise Refused(Why.OVER)
    table.phase, table.closed, table.ended_at = Phase.CLOSED, cause, sitting.now
    table.paused, table.expires_at, table.proposals = None, None, []
    sitting.vault.undo, sitting.vault.orders = None, {}


def pause(sitting: Sitting, cause: Cause) -> None:
    sitting.need_game()
    aftermath.wind_clocks(sitting)
    sitting.table.paused, sitting.table.expires_at = cause, sitting.now + LONGEST_PAUSE
    sitting.announce(Happening.PAUSED, detail=cause)


def resume(sitting: Sitting, cause: Cause) -> None:
    sitting.need_game()
    table = sitting.table
    if not table.paused:
        raise Refused(Why.ALREADY_SO)
    table.expires_at = None
    aftermath.wind_clocks(sitting)
    table.paused = None
    sitting.announce(Happening.RESUMED, detail=cause)
    for number, seat in enumerate(table.seats):
        if seat.waiting:
            aftermath.begin_wait(sitting, number)
    follow_attendance(sitting)


def change_pace(sitting: Sitting, pace: Pace) -> None:
    """Everyone who is awaited starts afresh, so that a faster pace times nobody out at once."""
    aftermath.wind_clocks(sitting)
    sitting.table.terms.pace = pace
    sitting.announce(Happening.PACE_CHANGED, detail=pace)
    for number, seat in enumerate(sitting.table.seats):
        if seat.waiting:
            aftermath.begin_wait(sitting, number)


def follow_attendance(sitting: Sitting) -> None:
    """Pause when computers hold every seat, and go on when a person is back."""
    table = sitting.table
    attended = any(seat.attended for seat in table.seats)
    if table.phase is Phase.PLAYING and not attended and not table.paused:
        pause(sitting, Cause.DESERTED)
    elif attended and table.paused is Cause.DESERTED:
        resume(sitting, Cause.DESERTED)


def lose_channel(sitting: Sitting) -> None:
    """A game goes on by DM without its channel, but nobody could join a lobby."""
    table = sitting.table
    was_gone, table.channel_gone = table.channel_gone, True
    if table.phase is Phase.LOBBY:
        close(sitting, Cause.CHANNEL_GONE)
    # Whoever is awaited may have been told so only in the channel.
    for number, seat in enumerate(table.seats):
        if seat.waiting and not (was_gone or table.paused):
            aftermath.begin_wait(sitting, number)
