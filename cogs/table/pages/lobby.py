"""The lobby, and the owner's controls behind it."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.language.text import sentences
from cogs.language.translation import N_, _, ngettext, pgettext
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import AnyPresenter, Choice, Section
from cogs.table import words
from cogs.table.pages.length import length_at_pace
from cogs.table.pages.rules import teach_me
from cogs.table.refusals import player_counts
from engines.levels import Level
from referee.tables.lobby import seat_key
from referee.tables.visibility import Look
from storage.models import Phase, Table

LEVELS = {
    Level.EASY: N_("Makes a beginner's mistakes"),
    Level.NORMAL: N_("Plays a sound game"),
    Level.HARD: N_("Thinks longest"),
}
_LEVEL_NAMES: dict[str, str] = {
    Level.RANDOM: N_("random"),
    Level.EASY: N_("easy"),
    Level.NORMAL: N_("normal"),
    Level.HARD: N_("hard"),
}
_COMPUTERS: dict[str, str] = {
    Level.RANDOM: N_("random computer"),
    Level.EASY: N_("easy computer"),
    Level.NORMAL: N_("normal computer"),
    Level.HARD: N_("hard computer"),
}


def lobby_page(look: Look, extras: Sequence[Button] = ()) -> Page:
    """Once the game has begun it stays, without controls, to keep the hash in the channel."""
    table, presenter = look.table, words.presenter_at(look)
    sheet = Sheet(words.heading(table), colour=presenter.colour)
    # With an ordinary space, a phone would give the label a line of its own.
    sheet.footer = _("Hash:\u00a0{hash}").format(hash=table.secret_hash)
    players = Section(
        _("Players ({count})").format(count=len(table.seats)), _seats(table, presenter)
    )
    sheet.sections = [
        Section(_("This table"), terms_of(table, presenter)),
        players,
    ]
    if table.phase is not Phase.LOBBY:
        cancelled = table.closed if table.started_at is None else None
        sheet.text = words.why_closed(cancelled) if cancelled else _("The game has started.")
        return Page(sheets=[sheet])
    counts = look.engine.player_counts(look.options)
    size = ngettext("{counts} player", "{counts} players", counts[-1]).format(
        counts=player_counts(counts)
    )
    sheet.text, joining = f"**{size}** · {length_at_pace(look, presenter)}", ""
    # What is said to a newcomer gives way to a full list of players.
    if len(table.seats) < counts[-1] and not table.private:
        sheet.text = _(presenter.tagline) + f"\n{sheet.text}"
        joining = _("If you join, I send you DMs with your hand and your turns.")
    # What to do next goes last, beside the buttons.
    advice = sentences(_next_step(table, presenter, counts), _expiry(table), joining)
    sheet.sections = [sheet.sections[0], Section(players.title, f"{players.text}\n\n{advice}")]
    sides = [
        Button(_(presenter.side_names[side]), control_id("side", table.id, side))
        for side in range(look.engine.sides(look.options))
    ]
    seating = [
        Button(_("Join"), control_id("join", table.id), ButtonStyle.success),
        Button(_("Leave"), control_id("leave", table.id)),
    ]
    rows: list[Row] = [
        [
            *([] if table.private else seating),
            Button(_("Add computer"), control_id("computer", table.id)),
            Button(_("Start"), control_id("start", table.id), ButtonStyle.primary),
        ],
        [*sides, *extras],
        [
            *teach_me(table.game),
            Button(_("Rules"), control_id("rules", 0, table.game)),
            Button(_("Options"), control_id("options", table.id)),
            Button(_("Manage"), control_id("manage", table.id)),
        ],
    ]
    return Page(sheets=[sheet], rows=rows)


def starts_by_itself(at: float) -> str:
    return _("The table is full, so the game starts by itself {when}.").format(
        when=words.moment(at)
    )


def _expiry(table: Table) -> str:
    if not (table.countdown.warned and table.expires_at):
        return ""
    return _("This lobby expires {when}.").format(when=words.moment(table.expires_at))


def _next_step(table: Table, presenter: AnyPresenter, counts: tuple[int, ...]) -> str:
    if table.countdown.starts_at:
        return starts_by_itself(table.countdown.starts_at)
    if table.terms.start_at and not table.countdown.anyone_starts:
        return ngettext(
            "The game starts by itself with {count} player.",
            "The game starts by itself with {count} players.",
            table.terms.start_at,
        ).format(count=table.terms.start_at)
    if len(table.seats) not in counts:
        needed = next(count for count in counts if count > len(table.seats)) - len(table.seats)
        # Translators: the game needs {count} more players.
        return ngettext(
            "It needs {count} more. A computer can fill a seat.",
            "It needs {count} more. A computer can fill a seat.",
            needed,
        ).format(count=needed)
    if table.countdown.anyone_starts or table.countdown.warned:
        return _("Anyone seated can press **Start**.")
    owner = table.seat_of(table.owner_id or 0)
    if owner is None:
        return _("The owner can press **Start**.")
    return _("{who} can press **Start**.").format(who=presenter.names[owner])


def _seats(table: Table, presenter: AnyPresenter) -> str:
    lines = []
    for number, seat in enumerate(table.seats):
        tags = [
            pgettext("beside a name", "owner")
            if seat.user_id and seat.user_id == table.owner_id
            else "",
            _(_COMPUTERS[seat.level]) if seat.user_id is None else "",
            "" if seat.side is None else _(presenter.side_names[seat.side]),
        ]
        lines.append(" · ".join(filter(None, [presenter.names[number], *tags])))
    return "\n".join(lines) or _("Nobody")


def terms_of(table: Table, presenter: AnyPresenter) -> str:
    terms = table.terms
    pace = _("Pace: {pace}.").format(pace=words.pace_name(terms.pace))
    lines = [*presenter.describe_options(), pace]
    if terms.hints:
        lines.append(_("Hints are on, so the game is not rated."))
    guests = [f"<@{user_id}>" for user_id in terms.invited if user_id]
    if terms.role_id:
        guests.append(f"<@&{terms.role_id}>")
    if guests:
        lines.append(_("Only for {guests}.").format(guests=", ".join(guests)))
    if table.owner_id and table.seat_of(table.owner_id) is None:
        lines.append(_("{owner} owns it, and has no seat.").format(owner=f"<@{table.owner_id}>"))
    return "\n".join(lines)


def back_to_lobby(table: Table) -> list[Button]:
    """A private lobby's other pages take its place."""
    back = Button(_("Back"), control_id("setup", table.id, "back"), emoji="⬅️")
    return [back] if table.private else []


def moderate_button(table: Table) -> Button:
    return Button(_("Moderate"), control_id("mod", 0, table.id))


def manage_page(table: Table, *, owner: bool) -> Page:
    """A moderator who is not the owner gets a moderator's controls."""
    if not owner:
        close = Button(_("Close this table"), control_id("shut", 0, table.id), ButtonStyle.danger)
        return Page(f"**{words.heading(table)}**", rows=[[moderate_button(table), close]])
    seats = list(zip(table.seats, words.names_at(table).plain, strict=True))
    others = [Choice(seat_key(s), name) for s, name in seats if s.user_id != table.owner_id]
    levels = [
        Choice(
            f"{seat_key(seat)} {level}",
            _("{who}: {level}").format(who=name, level=_(_LEVEL_NAMES[level])),
            _(detail),
        )
        for seat, name in seats
        for level, detail in LEVELS.items()
        if seat.user_id is None and seat.level != level
    ]
    rows: list[Row] = [
        Menu(_("Remove a seat"), control_id("remove", table.id), others) if others else [],
        Menu(_("Change a computer's level"), control_id("level", table.id), levels)
        if levels
        else [],
        [Button(_("Cancel this table"), control_id("cancel", table.id), ButtonStyle.danger)],
        back_to_lobby(table),
    ]
    return Page(f"**{words.heading(table)}**\n" + _("You own this table."), rows=rows)
