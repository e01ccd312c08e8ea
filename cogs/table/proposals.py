"""A proposal's words: on the menu, on the board, on its button, and to whoever votes."""

from discord import ButtonStyle

from cogs.language.text import sentences
from cogs.language.translation import N_, _, ngettext
from cogs.messages.page import Button, control_id
from cogs.table import words
from referee.tables import votes as voting
from referee.tables.votes import CLOSE, PAUSE, RESUME
from storage.models import Pace, Proposal, Table

_LABELS = {
    CLOSE: N_("Close the game with no result"),
    PAUSE: N_("Pause the game"),
    RESUME: N_("Resume the game"),
    words.ANY_PACE: N_("Change the pace to {pace}"),
}
_WANTED = {
    CLOSE: N_("You want to close the game with no result."),
    PAUSE: N_("You want to pause the game."),
    RESUME: N_("You want to resume the game."),
    words.ANY_PACE: N_("You want to change the pace to {pace}."),
    words.ANY_STAND_IN: N_("You want a stand-in to play."),
}
_STANDING = {
    CLOSE: N_("Proposed: close the game with no result ({tally})."),
    PAUSE: N_("Proposed: pause the game ({tally})."),
    RESUME: N_("Proposed: resume the game ({tally})."),
    words.ANY_PACE: N_("Proposed: change the pace to {pace} ({tally})."),
}
_AGREED = {
    CLOSE: N_("Agreed: close the game with no result."),
    PAUSE: N_("Agreed: pause the game."),
    RESUME: N_("Agreed: resume the game."),
    words.ANY_PACE: N_("Agreed: change the pace to {pace}."),
    words.ANY_STAND_IN: N_("A stand-in takes over, and the game goes on."),
}
_DONE = {
    CLOSE: N_("The game is closed."),
    PAUSE: N_("The game is paused."),
    RESUME: N_("The game goes on."),
    words.ANY_PACE: N_("The pace is now {pace}."),
    words.ANY_STAND_IN: _AGREED[words.ANY_STAND_IN],
}
_BUTTONS = {
    CLOSE: N_("Agree to close"),
    PAUSE: N_("Agree to pause"),
    RESUME: N_("Agree to resume"),
    Pace.LIVE: N_("Agree to live pace"),
    Pace.DAILY: N_("Agree to daily pace"),
    Pace.RELAXED: N_("Agree to relaxed pace"),
    Pace.NONE: N_("Agree to no clock"),
}


def menu_label(motion: str) -> str:
    return words.about_motion(_LABELS, motion)


def button_label(motion: str) -> str:
    return _(_BUTTONS[motion])


def stand_in_button(table: Table, motion: str, seat: int) -> Button:
    label = _("Stand-in for {player}").format(player=words.names_at(table).plain[seat])
    return Button(label, control_id("standin", table.id, motion), ButtonStyle.success)


def decline_button(table: Table, motion: str) -> Button:
    waiting = voting.stand_in_seat(motion) is not None
    label = _("Keep waiting") if waiting else _("Decline")
    return Button(label, control_id("decline-vote", table.id, motion))


def after_vote(motion: str, missing: int, *, alone: bool = False) -> str:
    if voting.stand_in_seat(motion) is not None:
        motion = words.ANY_STAND_IN
    if not missing:
        return words.about_motion(_DONE if alone else _AGREED, motion)
    needs = ngettext(
        "That needs {count} more player to agree.",
        "That needs {count} more players to agree.",
        missing,
    ).format(count=missing)
    return sentences(words.about_motion(_WANTED, motion), needs)


def standing(table: Table, proposal: Proposal, now: float) -> str:
    if (seat := voting.stand_in_seat(proposal.motion)) is None:
        needed = voting.votes_needed(table, proposal, now)
        return tally(proposal.motion, len(proposal.seats), needed)
    return _("Proposed: a stand-in for {player}. The votes are counted {when}.").format(
        player=words.names_at(table)[seat], when=words.moment(proposal.expires_at)
    )


def tally(motion: str, votes: int, needed: int) -> str:
    count = ngettext(
        "{votes} of the {needed} votes needed", "{votes} of the {needed} votes needed", needed
    ).format(votes=votes, needed=needed)
    return words.about_motion(_STANDING, motion, tally=count)
