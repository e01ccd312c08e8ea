"""The words that every game's table shares."""

from functools import lru_cache

from cogs.language.text import LONGEST_PLAYER_NAME, Names, counted, escape, tidy
from cogs.presenter import AnyPresenter
from cogs.registry import presenter_for, title_of
from referee.tables import votes
from referee.tables.notes import Note, NoteKind
from referee.tables.visibility import Happened, Look
from referee.timing import DAY, HOUR, MINUTE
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
    NoteKind.RESIGNED: "{who} resigned. A computer plays the seat until someone takes it.",
    NoteKind.LEFT: "{who} left the server. A computer plays the seat until someone takes it.",
    NoteKind.REPLACED: "A moderator replaced {who}.",
    NoteKind.TOOK_SEAT: "{who} took the free seat.",
    NoteKind.MISSED: "{who} ran out of time, so a stand-in played the turn.",
    NoteKind.SEAT_KEPT: "{who} ran out of time again. The computer keeps the seat for them.",
    NoteKind.CAME_BACK: "{who} is back.",
    NoteKind.UNDID: "↩️ {who} took back their last move.",
    NoteKind.STOOD_IN: "Your time ran out, so a stand-in played **{detail}** for you.",
    NoteKind.ORDER_PLAYED: "Your standing order played **{detail}**.",
    NoteKind.ORDER_LAPSED: "Your queued move could no longer be played, so it was dropped.",
    NoteKind.MOVED: "A moderator moved this table from another channel.",
    NoteKind.CLOSED: CLOSED[Cause.MODERATOR],
    NoteKind.OFFER_DECLINED: "The offer of the seat of {who} was declined.",
    NoteKind.OFFER_WITHDRAWN: "A moderator withdrew the offer of the seat of {who}.",
    NoteKind.VOIDED: "A moderator voided this game's result.",
    NoteKind.RESTORED: "I was restored from a backup, so any later moves are lost. "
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
    return f"{title_of(table.game)} · {escape(table.name)}"


def plain_heading(table: Table) -> str:
    return f"{title_of(table.game)} · {table.name}"


def unavailable(game: str) -> str:
    return f"{title_of(game)} is unavailable on this bot. Its tables go on when it is back."


def address(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"


# A turn asks for them half a dozen times.
_names = lru_cache(maxsize=128)(Names)


def names_at(table: Table) -> Names:
    return _names(tuple(seat.name for seat in table.seats))


def presenter_at(look: Look) -> AnyPresenter:
    return presenter_for(look.table.game)(look.options, names_at(look.table))


def stay_name(table: Table, stay: int) -> str:
    person = table.stays[stay]
    if person.parting is None:
        return names_at(table)[person.seat]
    return escape(tidy(person.name, LONGEST_PLAYER_NAME)) or "A player"


def motion(name: str) -> str:
    """What a motion would do, as it follows `to`."""
    fixed = {
        votes.CLOSE: "close the game with no result",
        votes.PAUSE: "pause the game",
        votes.RESUME: "resume the game",
    }
    return fixed.get(name) or f"change the pace to {PACES[Pace(name)]}"


def note(table: Table, note: Note) -> str:
    who = "" if note.stay is None else stay_name(table, note.stay)
    match note.what:
        case NoteKind.PROPOSED:
            return f"{who} proposes to {motion(note.detail)}."
        case NoteKind.PAUSED:
            return f"⏸️ {PAUSED[Cause(note.detail)]}"
        case NoteKind.RESUMED:
            return f"▶️ {_RESUMED[Cause(note.detail)]}"
        case NoteKind.PACE_CHANGED:
            return f"The pace is now {PACES[Pace(note.detail)]}."
        case NoteKind.EXTENDED:
            return f"A moderator gave those who are awaited {length(float(note.detail))} more."
        case NoteKind.SEAT_KEPT if note.detail:
            return (
                f"Your time ran out twice in a row, so a stand-in played **{escape(note.detail)}**"
                " and the computer keeps your seat until you take it back."
            )
    return _NOTES[note.what].format(who=who, detail=escape(note.detail))


def told(table: Table, presenter: AnyPresenter, happened: Happened) -> str | None:
    return note(table, happened) if isinstance(happened, Note) else presenter.tell(happened)
