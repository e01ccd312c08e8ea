"""Lines said at a table and a seat's own note, as its turn shows them, and their buttons."""

from cogs.language.text import clip, escape
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, control_id
from cogs.presenter import Section
from cogs.table import words
from referee.tables.company import LONGEST_LINE, Said
from referee.tables.visibility import Look
from storage.models import Table

# About two lines of a phone.
_NOTE_AT_A_GLANCE = 70
_LINES_IN_FULL = 6


def spoken(table: Table, said: Said) -> str:
    line = _("**{who}:** {words}").format(
        who=words.stay_name(table, said.stay), words=escape(said.text)
    )
    return f"💬 {line}"


def at_a_glance(look: Look) -> list[str]:
    """The newest line, with the one before if both are short, and the start of the note."""
    shown = look.said[-2:]
    if sum(len(each.text) for each in shown) > LONGEST_LINE * 0.6:
        shown = shown[-1:]
    lines = [spoken(look.table, each) for each in shown]
    if more := len(look.said[-_LINES_IN_FULL:]) - len(shown):
        rest = ngettext("({count} more in Details)", "({count} more in Details)", more).format(
            count=more
        )
        lines[-1] += f" *{rest}*"
    if look.note:
        lines.append(f"📝 {escape(clip(' '.join(look.note.split()), _NOTE_AT_A_GLANCE))}")
    return lines


def in_full(look: Look) -> list[Section]:
    said = "\n".join(spoken(look.table, each) for each in look.said[-_LINES_IN_FULL:])
    note = "\n".join(map(escape, look.note.splitlines()))
    sections = (Section(_("Said at the table"), said), Section(_("Your note"), note))
    return [section for section in sections if section.text]


def say_button(table: Table) -> Button:
    return Button(_("Say"), control_id("say", table.id))


def follow_button(table: Table, user_id: int) -> Button:
    if user_id in table.followers:
        return Button(_("Stop following"), control_id("follow", table.id, "off"))
    return Button(_("Follow"), control_id("follow", table.id, "on"))


def seat_buttons(table: Table, number: int, *, talk: bool) -> list[Button]:
    notes = Button(_("Notes"), control_id("notes", table.id))
    if not talk or table.channel_gone or sum(seat.user_id is not None for seat in table.seats) < 2:
        return [notes]
    if table.seats[number].muted:
        return [say_button(table), Button(_("Unmute"), control_id("mute", table.id, "off")), notes]
    return [say_button(table), Button(_("Mute"), control_id("mute", table.id, "on")), notes]
