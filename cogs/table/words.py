"""The words that every game's table shares."""

from functools import lru_cache

from cogs.registry import presenter_for
from cogs.table.presenter import AnyPresenter
from cogs.table.text import LONGEST_PLAYER_NAME, Names, counted, escape, tidy
from referee import motions
from referee.clocks import DAY, HOUR, MINUTE
from referee.looks import Happened, Look
from referee.notes import Happening, Note
from storage.models import Cause, Pace, Table

PACES = {
    Pace.LIVE: "live (5 minutes a turn)",
    Pace.DAILY: "daily (a day a turn)",
    Pace.RELAXED: "relaxed (three days a turn)",
    Pace.NONE: "no clock",
}
CLOSED = {
    Cause.AGREED: "The players agreed to close this table.",
    Cause.MODERATOR: "A moderator closed this table.",
    Cause.OWNER: "This table was cancelled.",
    Cause.DESERTED: "This table closed after 14 days with nobody playing.",
    Cause.EXPIRED: "This lobby expired without a game.",
    Cause.CHANNEL_GONE: "This table closed when its channel was deleted.",
}
PAUSED = {
    Cause.AGREED: "The players agreed to pause the game.",
    Cause.MODERATOR: "A moderator paused the game.",
    Cause.DESERTED: "Computers hold every seat, so the game is paused.",
    Cause.BOT_REMOVED: "I was removed from the server, so the game is paused until I am back.",
}
_RESUMED = {
    Cause.AGREED: "The players agreed to go on.",
    Cause.MODERATOR: "A moderator resumed the game.",
    Cause.DESERTED: "A player is back, so the game goes on.",
    Cause.EXPIRED: "The pause has run out, so the game goes on.",
    Cause.BOT_REMOVED: "I am back on this server, so the game goes on.",
}
_NOTES = {
    Happening.RESIGNED: "{who} resigned. A computer plays the seat until someone takes it.",
    Happening.LEFT: "{who} left the server. A computer plays the seat until someone takes it.",
    Happening.REPLACED: "A moderator replaced {who}.",
    Happening.TOOK_SEAT: "{who} took the free seat.",
    Happening.MISSED: "{who} ran out of time, so a stand-in played the turn.",
    Happening.SEAT_KEPT: "{who} ran out of time again. The computer keeps the seat for them.",
    Happening.CAME_BACK: "{who} is back.",
    Happening.UNDID: "↩️ {who} took back their last move.",
    Happening.STOOD_IN: "Your time ran out, so a stand-in played **{detail}** for you.",
    Happening.ORDER_PLAYED: "Your standing order played **{detail}**.",
    Happening.ORDER_LAPSED: "Your queued move could no longer be played, so it was dropped.",
    Happening.MOVED: "A moderator moved this table from another channel.",
    Happening.CLOSED: CLOSED[Cause.MODERATOR],
    Happening.OFFER_DECLINED: "The offer of the seat of {who} was declined.",
    Happening.OFFER_WITHDRAWN: "A moderator withdrew the offer of the seat of {who}.",
    Happening.VOIDED: "A moderator voided this game's result.",
    Happening.RESTORED: "I was restored from a backup, so any later moves are lost. "
    "The game goes on from the new board.",
}


def moment(time: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(time)}:{style}>"


def length(seconds: float) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour")):
        if seconds >= unit and seconds % unit == 0:
            return counted(int(seconds // unit), name)
    return counted(round(seconds / MINUTE), "minute")


def heading(table: Table) -> str:
    """`Libertalia · Friday Crew`, for Markdown."""
    return f"{presenter_for(table.game).title} · {escape(table.name)}"


def plain_heading(table: Table) -> str:
    return f"{presenter_for(table.game).title} · {table.name}"


def address(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"


# A turn asks for them half a dozen times.
_names = lru_cache(maxsize=128)(Names)


def names_at(table: Table) -> Names:
    return _names(tuple(seat.name for seat in table.seats))


def presenter_at(look: Look) -> AnyPresenter:
    return presenter_for(look.table.game)(look.options, names_at(look.table))


def sitter_name(table: Table, sitter: int) -> str:
    person = table.sitters[sitter]
    if person.parting is None:
        return names_at(table)[person.seat]
    return escape(tidy(person.name, LONGEST_PLAYER_NAME)) or "A player"


def motion(name: str) -> str:
    """What a motion would do, as it follows `to`."""
    fixed = {
        motions.CLOSE: "close the game with no result",
        motions.PAUSE: "pause the game",
        motions.RESUME: "resume the game",
    }
    return fixed.get(name) or f"change the pace to {PACES[Pace(name)]}"


def note(table: Table, note: Note) -> str:
    who = "" if note.sitter is None else sitter_name(table, note.sitter)
    match note.what:
        case Happening.PROPOSED:
            return f"{who} proposes to {motion(note.detail)}."
        case Happening.PAUSED:
            return f"⏸️ {PAUSED[Cause(note.detail)]}"
        case Happening.RESUMED:
            return f"▶️ {_RESUMED[Cause(note.detail)]}"
        case Happening.PACE_CHANGED:
            return f"The pace is now {PACES[Pace(note.detail)]}."
        case Happening.EXTENDED:
            return f"A moderator gave those who are awaited {length(float(note.detail))} more."
        case Happening.SEAT_KEPT if note.detail:
            return (
                f"Your time ran out twice in a row, so a stand-in played **{escape(note.detail)}**"
                " and the computer keeps your seat until you take it back."
            )
    return _NOTES[note.what].format(who=who, detail=escape(note.detail))


def told(table: Table, presenter: AnyPresenter, happened: Happened) -> str | None:
    return note(table, happened) if isinstance(happened, Note) else presenter.tell(happened)
