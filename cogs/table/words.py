"""The words that every game's table shares."""

from collections.abc import Mapping
from functools import lru_cache

from cogs.drawing import lettering
from cogs.language.stored_names import name_of, nobodys_name
from cogs.language.text import Names, decimal, escape
from cogs.language.translation import N_, Language, _, current_language, ngettext
from cogs.presenter import AnyPresenter
from cogs.registry import presenter_for, title_of
from engines.events import Event
from engines.registry import engine_for
from referee.competitions.standings import WHOLE
from referee.tables import votes
from referee.tables.notes import Note, NoteKind
from referee.tables.visibility import Happened, Look
from referee.timing import DAY, HOUR, MINUTE
from storage.models import Cause, Pace, Seat, Stay, Table

PACES = {
    Pace.LIVE: N_("live (5 minutes a turn)"),
    Pace.DAILY: N_("daily (a day a turn)"),
    Pace.RELAXED: N_("relaxed (three days a turn)"),
    Pace.NONE: N_("no clock"),
}
CLOSED = {
    Cause.AGREED: N_("The players agreed to close this table."),
    Cause.MODERATOR: N_("A moderator closed this table."),
    Cause.OWNER: N_("This table was cancelled."),
    Cause.DESERTED: N_("This table closed after 14 days with nobody playing."),
    Cause.EXPIRED: N_("This lobby expired without a game."),
    Cause.UNFINISHABLE: N_("This table closed, as stand-ins could not finish its game."),
    Cause.CHANNEL_GONE: N_("This table closed when its channel was deleted."),
    Cause.ALONE: N_("The only person still playing closed this table."),
    Cause.CONCEDED: N_("This game ended by resignation."),
    Cause.ABANDONED: N_("This table closed when its last player resigned."),
}
PAUSED = {
    Cause.AGREED: N_("The players agreed to pause the game."),
    Cause.ALONE: N_("The game is paused."),
    Cause.MODERATOR: N_("A moderator paused the game."),
    Cause.DESERTED: N_("Computers hold every seat, so the game is paused."),
    Cause.BOT_REMOVED: N_("I was removed from the server, so the game is paused until I am back."),
}
_RESUMED = {
    Cause.AGREED: N_("The players agreed to go on."),
    Cause.ALONE: N_("The game goes on."),
    Cause.MODERATOR: N_("A moderator resumed the game."),
    Cause.DESERTED: N_("A player is back, so the game goes on."),
    Cause.EXPIRED: N_("The pause has run out, so the game goes on."),
    Cause.BOT_REMOVED: N_("I am back on this server, so the game goes on."),
}
_NOTES = {
    NoteKind.RESIGNED: N_("{who} resigned. A computer plays the seat until someone takes it."),
    NoteKind.LEFT: N_("{who} left the server. A computer plays the seat until someone takes it."),
    NoteKind.REPLACED: N_("A moderator replaced {who}."),
    NoteKind.TOOK_SEAT: N_("{who} took the free seat."),
    NoteKind.MISSED: N_("{who} ran out of time, so a stand-in played the turn."),
    NoteKind.SEAT_KEPT: N_("{who} ran out of time again. The computer keeps the seat for them."),
    NoteKind.CAME_BACK: N_("{who} is back."),
    NoteKind.CONCEDED: N_("{who} resigned."),
    NoteKind.COVERED: N_("A stand-in took over from {who}, who is away."),
    NoteKind.UNCOVERED: N_("{who} has the seat back from the stand-in."),
    NoteKind.VOTED_IN: N_("After a long wait, a stand-in was voted in for {who}."),
    NoteKind.UNDID: N_("↩️ {who} took back their last move."),
    NoteKind.STOOD_IN: N_("Your time ran out, so a stand-in moved for you: **{move}**."),
    NoteKind.ORDER_PLAYED: N_("Your standing order moved for you: **{move}**."),
    NoteKind.ORDER_LAPSED: N_("Your queued move could no longer be played, so it was dropped."),
    NoteKind.MOVED: N_("A moderator moved this table from another channel."),
    NoteKind.CLOSED: CLOSED[Cause.MODERATOR],
    NoteKind.OFFER_DECLINED: N_("The offer of the seat of {who} was declined."),
    NoteKind.OFFER_WITHDRAWN: N_("A moderator withdrew the offer of the seat of {who}."),
    NoteKind.VOIDED: N_("A moderator voided this game's result."),
    NoteKind.OVERTIME: N_("The round's deadline has passed, so stand-ins finish this game."),
    NoteKind.RESTORED: N_(
        "I was restored from a backup, so any later moves are lost. "
        "The game goes on from the new board."
    ),
}
# Stands for every motion to change the pace, in a table of sentences by motion.
ANY_PACE = "pace"
ANY_STAND_IN = votes.STAND_IN
_PROPOSED = {
    votes.CLOSE: N_("{who} proposes to close the game with no result."),
    votes.PAUSE: N_("{who} proposes to pause the game."),
    votes.RESUME: N_("{who} proposes to resume the game."),
    ANY_PACE: N_("{who} proposes to change the pace to {pace}."),
    ANY_STAND_IN: N_("{who} proposes a stand-in for {player}."),
}
_TURNED_DOWN = {
    votes.CLOSE: N_("The proposal to close the game was turned down."),
    votes.PAUSE: N_("The proposal to pause the game was turned down."),
    votes.RESUME: N_("The proposal to resume the game was turned down."),
    ANY_PACE: N_("The proposal to change the pace to {pace} was turned down."),
    ANY_STAND_IN: N_("The table chose to go on waiting for {player}."),
}


def moment(time: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(time)}:{style}>"


def length(seconds: float) -> str:
    if seconds >= DAY and seconds % DAY == 0:
        days = int(seconds // DAY)
        return ngettext("{count} day", "{count} days", days).format(count=days)
    if seconds >= HOUR and seconds % HOUR == 0:
        hours = int(seconds // HOUR)
        return ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    minutes = round(seconds / MINUTE)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)


def league_points(sixtieths: int) -> str:
    return decimal(sixtieths / WHOLE)


def pace_name(pace: Pace) -> str:
    return _(PACES[pace])


def why_closed(cause: Cause) -> str:
    return _(CLOSED[cause])


def why_paused(cause: Cause) -> str:
    return _(PAUSED[cause])


def heading(table: Table) -> str:
    """`Libertalia · Friday Crew`, for Markdown."""
    return f"{title_of(table.game)} · {escape(name_of(table))}"


def plain_heading(table: Table) -> str:
    return f"{title_of(table.game)} · {name_of(table)}"


def unavailable(game: str) -> str:
    return _("{game} is unavailable on this bot. Its tables go on when it is back.").format(
        game=title_of(game)
    )


def address(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"


# A turn asks for them half a dozen times.
@lru_cache(maxsize=128)
def _names(names: tuple[str, ...], language: Language) -> Names:
    """The language is in the key because a name that cannot be drawn is shown as `Player 2`."""
    return lettering.labelled(names)


def _shown(named: Seat | Stay) -> str:
    return named.name if named.user_id else nobodys_name(named.name)


def _everyone(table: Table) -> dict[object, str]:
    """Each stay's name, by its person or else its index, and each computer's, by its `Seat.name`.

    Namesakes are numbered as they sat down, so that nobody's number changes when another leaves.
    """
    stays = [(stay.user_id or number, stay) for number, stay in enumerate(table.stays)]
    starters = {stay.seat: (key, _shown(stay)) for key, stay in reversed(stays)}
    names: dict[object, str] = dict(
        starters.get(number, (seat.name, _shown(seat))) for number, seat in enumerate(table.seats)
    )
    names |= {key: _shown(stay) for key, stay in stays}
    names |= {seat.name: _shown(seat) for seat in table.seats if seat.user_id is None}
    return dict(zip(names, Names([*names.values()]).plain, strict=True))


def names_at(table: Table) -> Names:
    names = tuple(map(_shown, table.seats))
    if any(stay.parting for stay in table.stays):
        everyone = _everyone(table)
        names = tuple(everyone.get(seat.user_id or seat.name, seat.name) for seat in table.seats)
    return _names(names, current_language())


def presenter_at(look: Look) -> AnyPresenter:
    presenter = presenter_for(look.table.game)(look.options, names_at(look.table))
    presenter.recent = [each for each in look.recent if isinstance(each, Event)]
    return presenter


def _presenter_of(table: Table) -> AnyPresenter:
    options = engine_for(table.game).options_type.model_validate(table.terms.options)
    return presenter_for(table.game)(options, names_at(table))


def caption(presenter: AnyPresenter, view: object) -> str:
    """What a screen reader says for the picture."""
    return _("The {game} board. {headline}. The Details button gives all of it as text.").format(
        game=presenter.title, headline=presenter.headline(view)
    )


def name_move(table: Table, notation: str) -> str:
    return _presenter_of(table).name_move(notation)


def _moves_in(table: Table, note: Note) -> str:
    """The moves that were made for someone, in the game's words."""
    return escape("; ".join(name_move(table, move) for move in note.detail.split("; ") if move))


def stay_name(table: Table, stay: int) -> str:
    person = table.stays[stay]
    if person.parting is None:
        return names_at(table)[person.seat]
    return escape(_everyone(table)[person.user_id or stay])


def about_motion(by_motion: Mapping[str, str], motion: str, **places: str) -> str:
    """A motion's sentence from a marked table. A pace's own name is the motion to change to it."""
    if motion in PACES:
        return _(by_motion[ANY_PACE]).format(pace=pace_name(Pace(motion)), **places)
    return _(by_motion[motion]).format(**places)


def motion_at(table: Table, by_motion: Mapping[str, str], motion: str, **places: str) -> str:
    """Like `about_motion`, for a motion that may name one of the table's seats."""
    if (seat := votes.stand_in_seat(motion)) is None:
        return about_motion(by_motion, motion, **places)
    return _(by_motion[ANY_STAND_IN]).format(player=names_at(table)[seat], **places)


def absence(table: Table, number: int) -> str:
    seat, who = table.seats[number], names_at(table)[number]
    back = moment(seat.rest.away_until, "f")
    if not seat.covered:
        return "🧳 " + _("{who} is away until {time}.").format(who=who, time=back)
    return "🧳 " + _("{who} is away until {time}, and a stand-in plays meanwhile.").format(
        who=who, time=back
    )


def absences(table: Table, now: float) -> list[str]:
    away = (n for n, seat in enumerate(table.seats) if seat.rest.away_until > now)
    return [absence(table, number) for number in away if not table.seats[number].forsaken]


def note(table: Table, note: Note) -> str:
    who = "" if note.stay is None else stay_name(table, note.stay)
    match note.what:
        case NoteKind.PROPOSED:
            return motion_at(table, _PROPOSED, note.detail, who=who)
        case NoteKind.TURNED_DOWN:
            return motion_at(table, _TURNED_DOWN, note.detail)
        case NoteKind.FORCED:
            return _presenter_of(table).tell_forced(note.detail) or ""
        case NoteKind.PAUSED:
            return f"⏸️ {why_paused(Cause(note.detail))}"
        case NoteKind.RESUMED:
            return "▶️ " + _(_RESUMED[Cause(note.detail)])
        case NoteKind.PACE_CHANGED:
            return _("The pace is now {pace}.").format(pace=pace_name(Pace(note.detail)))
        case NoteKind.EXTENDED:
            return _("A moderator gave those who are awaited {duration} more.").format(
                duration=length(float(note.detail))
            )
        case NoteKind.SEAT_KEPT if note.detail:
            return _(
                "Your time ran out twice in a row, so a stand-in moved for you: **{move}**. The "
                "computer keeps your seat until you take it back."
            ).format(move=_moves_in(table, note))
    return _(_NOTES[note.what]).format(who=who, move=_moves_in(table, note))


def told(table: Table, presenter: AnyPresenter, happened: Happened) -> str | None:
    return note(table, happened) if isinstance(happened, Note) else presenter.tell(happened)
